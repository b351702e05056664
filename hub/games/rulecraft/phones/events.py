"""Each step of a duel by phone. All are logged, so a restart carries on mid-duel.

A ``ChallengeBid`` is a secret until its round is revealed: whatever shows the log must leave its
chips and items out.
"""

from dataclasses import dataclass, field
from typing import Literal

from hub.core.tables.sides import Side
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.duel import Character, Course, Outcome, Party

Picker = Literal["thief", "winner"]
Why = Literal[
    "refused",
    "withdrawn",
    "unanswered",
    "frozen",
    "emergency",
    "bell",
    "left",
    "no-bid",
    "rule",
    "no-chips",
]


@dataclass(frozen=True)
class ChallengeMade:
    """The challenger is side a."""

    id: int
    challenger: int
    opponent: int


@dataclass(frozen=True)
class ChallengeAccepted:
    """Fixes the rules and the levels, as the second seat does at a table."""

    id: int
    sides: dict[Side, Party]
    patch: int
    practice: bool
    course: Course | None = None


@dataclass(frozen=True)
class ChallengeJoined:
    """By a team-mate, or against a raid boss. One who ``protects`` it sends the thief away."""

    id: int
    side: Side
    character: Character
    protects: bool


@dataclass(frozen=True)
class ChallengePickpocketed:
    id: int
    thief: Character


@dataclass(frozen=True)
class ChallengeBid:
    id: int
    side: Side
    bid: Hand = field(repr=False)
    items: tuple[str, ...] = field(default=(), repr=False)


@dataclass(frozen=True)
class ChallengeBidReturned:
    """Virtual chips that it needed were taken from the stash, so the side bids again."""

    id: int
    side: Side


@dataclass(frozen=True)
class ChallengeRevealed:
    """Opens the illusion window. A round with no wizard is judged without one."""

    id: int


@dataclass(frozen=True)
class ChallengeIllusion:
    """The side's whole illusion so far, not one more step."""

    id: int
    side: Side
    illusion: Hand


@dataclass(frozen=True)
class ChallengeHandKept:
    id: int
    side: Side


@dataclass(frozen=True)
class ChallengeTied:
    id: int
    course: Course | None = None


@dataclass(frozen=True)
class ChallengeConceding:
    id: int
    side: Side


@dataclass(frozen=True)
class ChallengeDecided:
    """It is won, and its virtual chips wait to be picked from the pool.

    ``outcome`` is the ordinary result alone. What follows from the ``course`` is worked out once
    the picks are in, against the room as it then stands.
    """

    id: int
    outcome: Outcome
    course: Course


@dataclass(frozen=True)
class ChallengePicked:
    """Some more chips from the pool."""

    id: int
    picker: Picker
    chips: Hand


@dataclass(frozen=True)
class ChallengeSettled:
    """``result`` is the duel's id, or the outcome itself for practice, which has none."""

    id: int
    result: int | Outcome


@dataclass(frozen=True)
class ChallengeDropped:
    """``rule`` names the trigger that refused it."""

    id: int
    why: Why
    rule: str | None = None


Move = (
    ChallengeAccepted
    | ChallengeJoined
    | ChallengePickpocketed
    | ChallengeBid
    | ChallengeRevealed
    | ChallengeIllusion
    | ChallengeHandKept
    | ChallengeTied
    | ChallengeConceding
    | ChallengeBidReturned
    | ChallengeDecided
    | ChallengePicked
)
ChallengeEvent = ChallengeMade | Move | ChallengeSettled | ChallengeDropped
