"""What happens to the kit. The names of these classes and their fields are stored."""

from dataclasses import dataclass, field

from hub.core.kit.tags import Tag


@dataclass(frozen=True)
class BatchOpened:
    """``source`` ends a sentence such as "40 badges at t1"."""

    id: int
    source: str


@dataclass(frozen=True)
class TagsEnrolled:
    """``numbers`` are those already written on badges. Any other badge gets the next."""

    tags: tuple[Tag, ...]
    batch: int | None = None
    numbers: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class TagsWrittenOff:
    uids: tuple[str, ...]
    batch: int


@dataclass(frozen=True)
class BatchUndone:
    id: int
    restored: tuple[Tag, ...]
    removed: tuple[str, ...]


@dataclass(frozen=True)
class CountBegun:
    """Every real tag is missing until it is counted."""


@dataclass(frozen=True)
class TagsCounted:
    uids: tuple[str, ...]


@dataclass(frozen=True)
class GameOpened:
    """The kit turns to a new game, whose events are logged under this id."""

    game: str


KitEvent = (
    BatchOpened
    | TagsEnrolled
    | TagsWrittenOff
    | BatchUndone
    | CountBegun
    | TagsCounted
    | GameOpened
)
