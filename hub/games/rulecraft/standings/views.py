"""Players, and how they stand."""

from typing import Literal

from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.sheet import Sheet
from hub.games.rulecraft.rules.verdict import Verdict as Judged
from hub.games.rulecraft.rules.verdict import judge
from hub.games.rulecraft.standings.timeline import Phase
from hub.view import View


class Player(View):
    """`class` is null until check-in. `label` is the name, made unique.

    Only with virtual chips is there a `stash`, and then `stash_estimate` is its exact size.
    """

    id: int
    name: str
    label: str
    klass: str | None
    level: int
    wins: int
    progress: int
    stash: Hand | None
    stash_estimate: int
    stash_debt: int
    moderator: bool
    boss: bool
    leader: bool
    team: int | None
    class_changes: int
    left: bool
    counters: dict[str, int]


def player(game: Game, player_id: int) -> Player:
    sheet, character = game.player(player_id), game.character(player_id)
    return Player(
        id=sheet.id,
        name=sheet.name,
        label=sheet.label,
        klass=sheet.klass,
        level=character.level,
        wins=sheet.wins,
        progress=len(sheet.box),
        stash=game.stash_of(sheet.id),
        stash_estimate=sheet.stash_estimate,
        stash_debt=sheet.stash_debt,
        moderator=sheet.plays_as_moderator,
        boss=sheet.is_boss,
        leader=character.leader,
        team=character.team,
        class_changes=sheet.class_changes,
        left=sheet.left,
        counters={
            name: sheet.value_of(it) for name, it in game.ruleset.counters.items() if not it.shared
        },
    )


def ranked(game: Game) -> list[Sheet]:
    here = (sheet for sheet in game.players.values() if not sheet.left)
    return sorted(here, key=lambda it: (-it.level, -len(it.box), -it.wins))


class Standing(View):
    """`label` is the name, made unique."""

    name: str
    label: str
    klass: str
    level: int


class Standings(View):
    """`duels` leaves out void and held ones."""

    phase: Phase
    patch: int
    duels: int
    players: list[Standing]


def standings(game: Game) -> Standings:
    return Standings(
        phase=game.phase,
        patch=game.ruleset.number,
        duels=game.duels_counted,
        players=[
            Standing(
                name=sheet.name,
                label=sheet.label,
                klass=sheet.klass,
                level=game.characters[sheet.id].level,
            )
            for sheet in game.players.values()
        ],
    )


class Evenness(View):
    """How near the classes are to what the moderators need."""

    top_levels: dict[str, int]
    level_gap: int
    class_sizes: dict[str, int]
    fair_share: dict[Literal["min", "max"], int]


class Verdict(Evenness):
    champions: dict[str, list[int]]
    moderators_win: bool


def verdict(game: Game) -> Verdict:
    result = judge(game.players.values(), game.ruleset.classes)
    return Verdict(
        **vars(evenness(result)),
        champions={name: it.champions for name, it in result.classes.items()},
        moderators_win=result.moderators_win,
    )


def evenness(result: Judged) -> Evenness:
    return Evenness(
        top_levels={name: it.top_level for name, it in result.classes.items()},
        level_gap=result.level_gap,
        class_sizes={name: it.players for name, it in result.classes.items()},
        fair_share={"min": result.fair_share.start, "max": result.fair_share.stop - 1},
    )


def champions(game: Game, result: Verdict) -> dict[str, list[str]]:
    """By label, for a page."""
    return {
        klass: [game.player(who).label for who in ids] for klass, ids in result.champions.items()
    }
