"""A game's players and duels, to take away. Typed words pass through ``naming``.

Programs read the names of these fields, so they never change and are not translated.
"""

from collections import Counter
from typing import Literal

from hub.core.log.archive import Recalled
from hub.core.tables.sides import Side
from hub.games.rulecraft.debrief.naming import Named
from hub.games.rulecraft.debrief.views import GameHeading, Story, heading, story
from hub.games.rulecraft.duels.views import DieRoll, Effect
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.caused import Caused
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.duel import Character, Concession, Loot
from hub.games.rulecraft.rules.sheet import Memory
from hub.games.rulecraft.standings.timeline import LoggedDuel
from hub.games.rulecraft.standings.views import verdict
from hub.games.rulecraft.triggers.purse_views import counts
from hub.view import View

FORMAT_VERSION = 1


class ExportedCharacter(View):
    id: int
    name: str
    klass: str
    level: int


class ExportedPlayer(ExportedCharacter):
    """Nobody is a `champion` until the game has ended."""

    wins: int
    progress: int
    duels: int
    stash: Hand | None
    stash_estimate: int
    stash_debt: int
    champion: bool
    moderator: bool
    left: bool
    counters: dict[str, int]


class ExportedRound(View):
    """`decided_by` names a rule that won it, whatever the scores."""

    bid: dict[Side, Hand]
    hand: dict[Side, Hand]
    score: dict[Side, int]
    items: dict[Side, dict[str, int]]
    ruling: dict[Side, int]
    note: str | None
    decided_by: str | None


class ExportedDuel(View):
    """In `rolls` and `effects`, a `rule` is its name."""

    id: int
    clock_ms: int
    patch: int
    table: str | None
    sides: dict[Side, list[ExportedCharacter]]
    winner: Side | None
    conceded: Concession | None
    thief: ExportedCharacter | None
    rounds: list[ExportedRound]
    loot: Loot
    status: Literal["void", "held", "counted"]
    declared: Side | None
    rolls: list[DieRoll]
    effects: list[Effect]


class ExportedMoment(View):
    """What triggers did outside a duel, or an award of counters. A `rule` is its name."""

    clock_ms: int
    moment: Literal["use", "clock", "publish", "award"]
    rolls: list[DieRoll]
    effects: list[Effect]


class Export(View):
    """`debrief` is null until the game has ended. `counters` are the shared ones."""

    version: int
    game: GameHeading
    players: list[ExportedPlayer]
    duels: list[ExportedDuel]
    debrief: Story | None
    counters: dict[str, int]
    triggered: list[ExportedMoment]


def everything(it: Recalled, naming: Named) -> Export:
    game = it.facts[Game]
    return Export(
        version=FORMAT_VERSION,
        game=heading(it, naming),
        players=exported_players(game, naming),
        duels=[exported_duel(duel, naming) for duel in game.duels],
        debrief=story(it, naming),
        counters=_counters(game, game.triggers.room, naming, shared=True),
        triggered=[
            ExportedMoment(
                clock_ms=clock_ms,
                moment=event.moment,
                rolls=_rolls(event.caused, naming),
                effects=_effects(event.caused, naming),
            )
            for clock_ms, event in game.triggers.history
        ],
    )


def exported_players(game: Game, naming: Named) -> list[ExportedPlayer]:
    titles = verdict(game).champions if game.phase == "ended" else {}
    champions = {it for holders in titles.values() for it in holders}
    played = Counter(it for duel in game.duels if duel.counts for it in duel.outcome.duellists)
    return [
        ExportedPlayer(
            id=it.id,
            name=naming.player(it.id),
            klass=naming.klass(it.klass),
            level=game.characters[it.id].level,
            wins=it.wins,
            progress=len(it.box),
            duels=played[it.id],
            stash=game.stash_of(it.id),
            stash_estimate=it.stash_estimate,
            stash_debt=it.stash_debt,
            champion=it.id in champions,
            moderator=it.plays_as_moderator,
            left=it.left,
            counters=_counters(game, it, naming, shared=False),
        )
        for it in game.players.values()
    ]


def exported_duel(duel: LoggedDuel, naming: Named) -> ExportedDuel:
    def seen(it: Character) -> ExportedCharacter:
        name, klass = naming.player(it.id), naming.klass(it.klass)
        return ExportedCharacter(id=it.id, name=name, klass=klass, level=it.level)

    outcome = duel.outcome
    return ExportedDuel(
        id=duel.id,
        clock_ms=duel.clock_ms,
        patch=outcome.patch,
        table=naming.typed(duel.table),
        sides={side: [seen(it) for it in party] for side, party in outcome.sides.items()},
        winner=outcome.winner,
        conceded=outcome.conceded,
        thief=seen(outcome.thief) if outcome.thief else None,
        rounds=[
            ExportedRound(
                bid={side: play.bid for side, play in it.plays.items()},
                hand={side: play.hand for side, play in it.plays.items()},
                score=dict(it.scores),
                items={
                    side: Counter(map(naming.counter, play.items))
                    for side, play in it.plays.items()
                },
                ruling={side: play.ruling for side, play in it.plays.items()},
                note=naming.typed(
                    next((play.note for play in it.plays.values() if play.note), None)
                ),
                decided_by=it.decided_by and naming.rule_name(it.decided_by),
            )
            for it in outcome.rounds
        ],
        loot=outcome.loot,
        status="void" if duel.void else "held" if duel.held else "counted",
        declared=outcome.declared,
        rolls=_rolls(outcome.caused, naming),
        effects=_effects(outcome.caused, naming),
    )


def _counters(game: Game, memory: Memory, naming: Named, shared: bool) -> dict[str, int]:
    return {naming.counter(it.name): it.value for it in counts(game.ruleset, memory, shared)}


def _rolls(caused: Caused, naming: Named) -> list[DieRoll]:
    return [
        DieRoll(
            rule=naming.rule_keyed(it.rule),
            player=it.player,
            round=it.round,
            sides=it.sides,
            value=it.value,
        )
        for it in caused.rolls
    ]


def _effects(caused: Caused, naming: Named) -> list[Effect]:
    return [
        Effect(
            rule=naming.rule_keyed(it.rule),
            player=it.player,
            to=naming.counter(it.to),
            amount=it.amount,
            color=it.color,
        )
        for it in caused.impacts
    ]
