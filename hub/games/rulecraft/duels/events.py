"""A duel, and what is said of it afterwards."""

from dataclasses import dataclass

from hub.games.rulecraft.rules.duel import Outcome
from hub.messages import Said


@dataclass(frozen=True)
class DuelPlayed:
    """``table`` is None for a duel entered by hand. ``held`` says why it does not count yet.

    ``key`` is its sender's name for it, by which a repeat is known.
    """

    id: int
    outcome: Outcome
    table: str | None = None
    late: bool = False
    held: Said | None = None
    flags: tuple[Said, ...] = ()
    key: str | None = None


@dataclass(frozen=True)
class DuelFlagged:
    duel: int
    flag: Said


@dataclass(frozen=True)
class DuelVoided:
    """Unless ``chips_moved``, only the record was wrong, and nobody hands anything back."""

    duel: int
    chips_moved: bool = True


@dataclass(frozen=True)
class DuelReleased:
    duel: int


@dataclass(frozen=True)
class DuelRestored:
    """Undoes a void."""

    duel: int


@dataclass(frozen=True)
class DuelAmended:
    """``chips_moved`` is as for a void. ``back_to`` is the earlier version that this repeats."""

    duel: int
    outcome: Outcome
    chips_moved: bool = True
    back_to: int | None = None


@dataclass(frozen=True)
class DuelReviewed:
    """A moderator has looked at its flags, and lets it stand."""

    duel: int


DuelEvent = (
    DuelPlayed | DuelFlagged | DuelVoided | DuelReleased | DuelRestored | DuelAmended | DuelReviewed
)
