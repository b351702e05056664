"""Replies about duels."""

from hub.core.tables.sides import Side
from hub.games.rulecraft.duels.corrections import HandBack
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.duel import Concession, Loot, Term
from hub.openapi.replies.common import Reply


class Round(Reply):
    """`hand` is the bid after illusions."""

    score: dict[Side, int]
    bid: dict[Side, Hand]
    hand: dict[Side, Hand]
    terms: dict[Side, list[Term]]


class Share(Reply):
    player: int
    chips: int


class LevelUp(Reply):
    player: int
    level: int


class Duel(Reply):
    """`a`, `b` and `winner` are captains. `held` is why the duel waits for a moderator."""

    id: int
    a: int
    b: int
    sides: dict[Side, list[int]]
    winner: int | None
    thief: int | None
    rounds: list[Round]
    conceded: Concession | None
    loot: Loot
    shares: list[Share]
    rewards: list[Share]
    level_ups: list[LevelUp]
    patch: int
    table: str | None
    clock_ms: int
    void: bool
    late: bool
    held: str | None
    flags: list[str]
    reviewed: bool
    version: int


class LevelChange(Reply):
    player: int
    before: int
    after: int


class Correction(Duel):
    """The duel as it now stands, with what the change means for the players."""

    hand_back: list[HandBack]
    level_changes: list[LevelChange]
    says: list[str]
