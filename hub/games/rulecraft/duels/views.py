"""Recorded duels, as the API gives them."""

from collections import Counter
from dataclasses import dataclass

from hub.core.kit.colors import Color
from hub.core.tables.sides import SIDES, Side
from hub.games.rulecraft.rules.blocks import IfSet
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.duel import Concession, Loot, Round, Term, Unplayed
from hub.games.rulecraft.standings.timeline import LoggedDuel
from hub.view import View


class ScoredRound(View):
    """`hand` is the bid after illusions. `note` is a ruling's, and `decided_by` names a rule that
    won the round whatever the scores. `unplayed` items were put in, and did nothing.
    """

    score: dict[Side, int]
    bid: dict[Side, Hand]
    hand: dict[Side, Hand]
    terms: dict[Side, list[Term]]
    items: dict[Side, dict[str, int]]
    unplayed: dict[Side, list[Unplayed]]
    note: str | None
    decided_by: str | None


class Share(View):
    player: int
    chips: int


class LevelUp(View):
    player: int
    level: int


@dataclass(kw_only=True)  # Every field of a View is always there, and the colour is not.
class Effect:
    """What really changed, after limits. With no `player`, it is the room's counter."""

    rule: str
    player: int | None
    to: str
    amount: int
    color: IfSet[Color | None] = None


class DieRoll(View):
    """`round` is 0 for a roll outside the rounds."""

    rule: str
    player: int | None
    round: int
    sides: int
    value: int


class DuelFacts(View):
    """What the API and the pages both tell of a duel."""

    id: int
    a: int
    b: int
    sides: dict[Side, list[int]]
    winner: int | None
    rounds: list[ScoredRound]
    conceded: Concession | None
    loot: Loot
    patch: int
    table: str | None
    clock_ms: int
    void: bool
    late: bool
    held: str | None
    flags: list[str]
    reviewed: bool
    version: int
    declared: Side | None
    effects: list[Effect]
    rolls: list[DieRoll]


class Duel(DuelFacts):
    """`a`, `b` and `winner` are captains. `held` is why the duel waits for a moderator."""

    thief: int | None
    shares: list[Share]
    rewards: list[Share]
    level_ups: list[LevelUp]


def duel(logged: LoggedDuel) -> Duel:
    outcome = logged.outcome
    return Duel(
        **vars(facts(logged)),
        thief=outcome.thief.id if outcome.thief else None,
        shares=[Share(player=who, chips=n) for who, n in outcome.shares.items()],
        rewards=[Share(player=who, chips=n) for who, n in outcome.rewards.items()],
        level_ups=[LevelUp(player=who, level=level) for who, level in logged.level_ups.items()],
    )


def facts(logged: LoggedDuel) -> DuelFacts:
    outcome = logged.outcome
    captains = {side: party[0].id for side, party in outcome.sides.items()}
    return DuelFacts(
        id=logged.id,
        a=captains["a"],
        b=captains["b"],
        sides={side: [member.id for member in outcome.sides[side]] for side in SIDES},
        winner=captains[outcome.winner] if outcome.winner else None,
        rounds=[_round(played) for played in outcome.rounds],
        conceded=outcome.conceded,
        loot=outcome.loot,
        patch=outcome.patch,
        table=logged.table,
        clock_ms=logged.clock_ms,
        void=logged.void,
        late=logged.late,
        held=str(logged.held) if logged.held else None,
        flags=[str(it) for it in logged.flags],
        reviewed=logged.reviewed,
        version=len(logged.versions),
        declared=outcome.declared,
        effects=[
            Effect(rule=it.rule, player=it.player, to=it.to, amount=it.amount, color=it.color)
            for it in outcome.caused.impacts
        ],
        rolls=[
            DieRoll(rule=it.rule, player=it.player, round=it.round, sides=it.sides, value=it.value)
            for it in outcome.caused.rolls
        ],
    )


def _round(played: Round) -> ScoredRound:
    return ScoredRound(
        score=dict(played.scores),
        bid={side: play.bid for side, play in played.plays.items()},
        hand={side: play.hand for side, play in played.plays.items()},
        terms={side: [*played.terms[side]] for side in SIDES},
        items={side: Counter(play.items) for side, play in played.plays.items()},
        unplayed={side: [*play.unplayed] for side, play in played.plays.items()},
        note=next((it.note for it in played.plays.values() if it.note), None),
        decided_by=played.decided_by,
    )
