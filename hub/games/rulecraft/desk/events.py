"""What happens at the desk."""

from dataclasses import dataclass, field

from hub.games.rulecraft.rules.blocks import IfSet
from hub.games.rulecraft.rules.chips import Hand


@dataclass(frozen=True)
class RewardsHandedOver:
    """Negative numbers were taken back."""

    player: int
    chips: int
    stickers: int


@dataclass(frozen=True)
class Refilled:
    """``correction`` first brings the stash estimate to 0. ``by_phone``, nobody handed it over.

    ``hand`` says which chips, if the player chose.
    """

    player: int
    chips: int
    correction: int
    by_phone: bool = False
    hand: IfSet[Hand | None] = None


@dataclass(frozen=True)
class ChipsTraded:
    """``gift`` is as for an award. A hand says which chips that player gives, if they chose."""

    a: int
    b: int
    a_gives: int
    b_gives: int
    gift: bool = False
    a_hand: IfSet[Hand | None] = None
    b_hand: IfSet[Hand | None] = None


@dataclass(frozen=True)
class Awarded:
    """The chips of a ``gift`` show in full in the estimate. An undo is none: it only adds up.

    ``counters`` is what was asked for. What came of that is the next event.
    """

    player: int
    chips: int
    levels: int
    note: str
    key: str | None = None
    gift: bool = False
    counters: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class ClassChanged:
    """A ``free`` one, to a new class, uses up none of those that the rules allow."""

    player: int
    klass: str
    free: bool = False


@dataclass(frozen=True)
class TeamFormed:
    id: int
    members: tuple[int, ...]
    name: str | None = None


@dataclass(frozen=True)
class TeamJoined:
    id: int
    player: int


@dataclass(frozen=True)
class TeamLeft:
    """Two or more stay in it."""

    id: int
    player: int


@dataclass(frozen=True)
class TeamDisbanded:
    id: int


TeamEvent = TeamFormed | TeamJoined | TeamLeft | TeamDisbanded
DeskEvent = RewardsHandedOver | Refilled | ChipsTraded | Awarded | ClassChanged | TeamEvent
