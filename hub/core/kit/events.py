"""What happens to the kit. The names of these classes and their fields are stored."""

from dataclasses import dataclass, field

from hub.core.kit.tags import Tag
from hub.core.ways import Way
from hub.messages import Phrase, Said

# Where a batch comes from. kit/batches.html has fuller sentences for each.
AT_TABLE = Phrase("batch_at_table", "Enrolled at %(table)s.")
FROM_FILE = Phrase("batch_from_file", "Enrolled from a file.")
WRITTEN_OFF = Phrase("batch_written_off", "Written off.")


@dataclass(frozen=True)
class BatchOpened:
    """In format 1, ``source`` is the end of a sentence such as "40 badges at t1"."""

    id: int
    source: Said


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
    """The kit turns to a new game, whose events are logged under this id.

    ``new_hub`` marks a data folder's first game. Format 1 marked none.
    """

    game: str
    new_hub: bool = False


@dataclass(frozen=True)
class WayChosen:
    """It is the kit's, so that it outlasts the game."""

    way: Way


@dataclass(frozen=True)
class LanguageChosen:
    """For the room's screens and printouts, as a tag such as "es" or "zh-CN"."""

    language: str


KitEvent = (
    BatchOpened
    | TagsEnrolled
    | TagsWrittenOff
    | BatchUndone
    | CountBegun
    | TagsCounted
    | GameOpened
    | WayChosen
    | LanguageChosen
)
