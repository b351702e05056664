"""What a duel is made of, from the bids to the record of how it came out.

None of it is ever changed. What each duel makes anew is not frozen, which a forecast would feel.
"""

from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from pydantic import Field

from hub.core.tables.sides import Side
from hub.games.rulecraft.rules.blocks import IfSet, Who
from hub.games.rulecraft.rules.caused import NOTHING, Caused, Deed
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


def is_about(who: Who, it: Character) -> bool:
    return (
        (who.klass is None or who.klass == it.klass)
        and (who.player is None or who.player == it.id)
        and (who.min_level is None or it.level >= who.min_level)
        and (who.max_level is None or it.level <= who.max_level)
        and (it.leader or not who.leader)
        and (who.team is None or who.team == it.team)
        and (who.in_team is None or who.in_team == (it.team is not None))
        and (who.boss is None or who.boss == it.boss)
    )


# Everyone on one side of a duel, captain first.
Party = tuple[Character, ...]


@dataclass(frozen=True, slots=True)
class Unplayed:
    """An item that was put in, and did nothing."""

    item: str
    why: Literal["not-owned", "no-item", "late"]


@dataclass(frozen=True, slots=True)
class Play:
    """One side's part in a round. ``illusion`` is chips added, or taken back if negative.

    ``items`` names each one played. ``rolls`` are real dice, for the first that the rules ask for.
    A moderator's ``ruling`` adds to the score, for the reason in ``note``.
    """

    bid: Hand
    illusion: Hand = NO_CHIPS
    items: IfSet[tuple[str, ...]] = ()
    rolls: IfSet[tuple[int | None, ...]] = ()
    ruling: Annotated[int, Field(exclude_if=lambda it: it == 0)] = 0
    note: IfSet[str | None] = None
    # Only a remark, so an amendment that lacks it is no change.
    unplayed: IfSet[tuple[Unplayed, ...]] = field(default=(), compare=False)

    @property
    def hand(self) -> Hand:
        return self.bid if self.illusion is NO_CHIPS else self.bid + self.illusion


@dataclass(frozen=True, slots=True)
class Term:
    """One line of a score's arithmetic: the first is `chips`, the last is `level`, and those
    between have the names of rules."""

    label: str
    points: int


def total(terms: tuple[Term, ...]) -> int:
    points = 0
    for term in terms:  # A third of the time that ``sum`` takes, which a forecast feels.
        points += term.points
    return points


@dataclass(slots=True)
class Round:
    """``decided_by`` is the name of a rule that won it, whatever the scores."""

    plays: dict[Side, Play]
    terms: dict[Side, tuple[Term, ...]]
    scores: dict[Side, int]
    winner: Side | None
    decided_by: IfSet[str | None] = None


@dataclass(slots=True)
class Course:
    """What is settled of a duel under way, which later changes in the room must not unsettle.

    ``before`` has, by player, the measures that triggers read as the duel began. ``illusions`` and
    ``max_bids`` are what its start gave a side, and ``refused_by`` names a rule that stopped it.
    The ``deeds`` and all that is ``caused`` wait to be committed with its result. ``base`` is the
    last round's terms before any trigger.
    """

    before: dict[int, dict[str, int]] = field(default_factory=dict)
    illusions: dict[Side, int] = field(default_factory=dict)
    max_bids: dict[Side, int] = field(default_factory=dict)
    refused_by: str | None = None
    rounds: tuple[Round, ...] = ()
    deeds: tuple[Deed, ...] = ()
    caused: Caused = NOTHING
    base: dict[Side, tuple[Term, ...]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Loot:
    winner: int = 0
    loser: int = 0
    thief: int = 0


@dataclass(slots=True)
class Win:
    """A name earned for a player's box, with the rules on boxes as they were in that duel."""

    player: int
    beaten: int
    box_size: int
    places: int = 1
    repeats_count: bool = False


@dataclass(slots=True)
class Outcome:
    """A settled duel. It holds every consequence, so reading it back needs no rule code.

    By player: ``shares`` of the pool, ``gains`` net of their stake, and ``rewards`` from the bank.
    A moderator may have ``declared`` its winner. ``began_ms`` is kept where rules have memory.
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
    caused: Annotated[Caused, Field(exclude_if=lambda it: it == NOTHING)] = NOTHING
    declared: IfSet[Side | None] = None
    began_ms: IfSet[int | None] = None

    @property
    def duellists(self) -> set[int]:
        return {member.id for party in self.sides.values() for member in party}

    @property
    def parts(self) -> tuple[int, ...]:
        """Each place in the duel, by who had it."""
        return (*[it.id for it in (*self.sides["a"], *self.sides["b"], self.thief) if it],)

    @property
    def concerned(self) -> tuple[int, ...]:
        """With anyone else whom its triggers reached. The room is 0."""
        if self.caused is NOTHING:
            return self.parts
        reached = (
            it.player or 0 for its in (self.caused.impacts, self.caused.firings) for it in its
        )
        return (*{*self.parts, *reached},)

    def share(self, side: Side) -> int:
        return self.loot.winner if side == self.winner else self.loot.loser

    def as_practice(self) -> "Outcome":
        """Which shows its dice, and causes nothing."""
        return replace(self, caused=Caused(rolls=self.caused.rolls))
