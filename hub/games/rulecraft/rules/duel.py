"""What a duel is made of, from the bids to the record of how it came out."""

from dataclasses import dataclass
from typing import Literal

from hub.core.tables.sides import Side
from hub.games.rulecraft.rules.chips import NO_CHIPS, Hand

Concession = Literal["a", "b", "both"]


@dataclass(frozen=True, slots=True)
class Character:
    """A player as they stood when a duel began. A ``leader`` has the room's highest level."""

    id: int
    klass: str
    level: int
    team: int | None = None
    leader: bool = False
    boss: bool = False


# Everyone on one side of a duel, captain first.
Party = tuple[Character, ...]


@dataclass(frozen=True, slots=True)
class Play:
    """One side's part in a round. ``illusion`` is chips added, or taken back if negative."""

    bid: Hand
    illusion: Hand = NO_CHIPS

    @property
    def hand(self) -> Hand:
        return self.bid + self.illusion


@dataclass(frozen=True, slots=True)
class Term:
    """One line of a score's arithmetic: the first is `chips`, the last is `level`, and those
    between have the names of rules."""

    label: str
    points: int


@dataclass(frozen=True, slots=True)
class Round:
    plays: dict[Side, Play]
    terms: dict[Side, tuple[Term, ...]]
    scores: dict[Side, int]
    winner: Side | None


@dataclass(frozen=True, slots=True)
class Loot:
    winner: int = 0
    loser: int = 0
    thief: int = 0


@dataclass(frozen=True, slots=True)
class Win:
    """A name earned for a player's box, with the rules on boxes as they were in that duel."""

    player: int
    beaten: int
    box_size: int
    places: int = 1
    repeats_count: bool = False


@dataclass(frozen=True, slots=True)
class Outcome:
    """A settled duel. It holds every consequence, so reading it back needs no rule code.

    By player: ``shares`` of the pool, ``gains`` net of their stake, and ``rewards`` from the bank.
    """

    patch: int
    sides: dict[Side, Party]
    thief: Character | None
    rounds: tuple[Round, ...]
    conceded: Concession | None
    winner: Side | None
    loot: Loot
    shares: dict[int, int]
    gains: dict[int, int]
    rewards: dict[int, int]
    wins: tuple[Win, ...]

    @property
    def duellists(self) -> set[int]:
        return {member.id for party in self.sides.values() for member in party}

    @property
    def parts(self) -> tuple[int, ...]:
        """Each place in the duel, by who had it."""
        return (*[it.id for it in (*self.sides["a"], *self.sides["b"], self.thief) if it],)

    def share(self, side: Side) -> int:
        return self.loot.winner if side == self.winner else self.loot.loser
