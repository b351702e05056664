"""What a game remembers of its past."""

from dataclasses import dataclass, field
from typing import Literal

from hub.games.rulecraft.rules.caused import Firing, Impact
from hub.games.rulecraft.rules.duel import Character, Outcome
from hub.messages import Said

Phase = Literal["setup", "running", "frozen", "ended"]


@dataclass(frozen=True, slots=True)
class Ruling:
    """One correction of a duel, as far as it bears on the chips in players' pockets."""

    kind: Literal["amended", "voided", "restored"]
    chips_moved: bool = True
    back_to: int | None = None


@dataclass
class LoggedDuel:
    """A duel with what has been said of it since. ``level_ups`` maps a player to a new level.

    ``earlier`` is the outcomes that amendments replaced, oldest first.
    """

    id: int
    outcome: Outcome
    clock_ms: int
    table: str | None
    late: bool
    held: Said | None
    flags: list[Said]
    by_phone: bool = False
    void: bool = False
    reviewed: bool = False
    earlier: list[Outcome] = field(default_factory=list)
    rulings: list[Ruling] = field(default_factory=list)
    level_ups: dict[int, int] = field(default_factory=dict)

    # Everyone whom any version of it has concerned, under any id that they have had.
    parts: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        self.parts += self.outcome.concerned

    @property
    def counts(self) -> bool:
        return not self.void and not self.held

    @property
    def is_waiting(self) -> bool:
        """Held, and neither accepted nor rejected yet."""
        return bool(self.held) and not self.void

    @property
    def needs_review(self) -> bool:
        return bool(self.flags) and self.counts and not self.reviewed

    @property
    def versions(self) -> list[Outcome]:
        return [*self.earlier, self.outcome]


@dataclass(slots=True)
class Conditions:
    """How a game stood at one moment: what players go by when their table loses the hub."""

    phase: Phase
    patch: int
    clock_ms: int
    duels: int
    characters: dict[int, Character]


@dataclass(frozen=True, slots=True)
class Adjustment:
    """Chips or levels that a player got or lost at the desk, or through a correction.

    A ``gift`` goes into a pocket that cannot hold less than nothing, so it first clears any debt.
    A refill ``leaves`` so many chips, whatever a recount makes of the estimate before it.
    """

    clock_ms: int
    player: int
    chips: int
    levels: int = 0
    gift: bool = False
    leaves: int | None = None


@dataclass(frozen=True, slots=True)
class ClassTaken:
    """A player joined in this class, or changed to it."""

    clock_ms: int
    player: int
    klass: str


@dataclass(frozen=True, slots=True)
class Presence:
    """A player left, or came back."""

    clock_ms: int
    player: int
    left: bool


@dataclass(frozen=True, slots=True)
class Affected:
    """What triggers did to one player outside a duel, or to the room if ``player`` is 0."""

    clock_ms: int
    player: int
    impacts: tuple[Impact, ...]
    firings: tuple[Firing, ...]


TimelineEntry = LoggedDuel | Adjustment | ClassTaken | Presence | Affected
