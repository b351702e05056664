"""A game's players and duels, to take away. Typed words pass through ``naming``."""

from collections import Counter
from dataclasses import asdict

from hub.core.log.archive import Recalled
from hub.core.spreadsheets.lookalikes import kept_as_text
from hub.core.spreadsheets.writing import Cell
from hub.core.tables.sides import SIDES, Side
from hub.games.rulecraft.debrief import views as debrief
from hub.games.rulecraft.debrief.naming import Named
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.duel import Character
from hub.games.rulecraft.rules.verdict import judge
from hub.games.rulecraft.standings.timeline import LoggedDuel
from hub.untyped import Untyped

FORMAT_VERSION = 1
PLAYER_COLUMNS = (
    *("id", "name", "class", "level", "wins", "progress", "duels"),
    *("stash_estimate", "champion", "moderator", "left"),
)
DUEL_COLUMNS = (
    *("id", "seconds", "patch", "table"),
    *(f"{side}{it}" for side in SIDES for it in ("", "_id", "_class", "_level", "_score")),
    *("winner", "rounds", "conceded", "thief", "loot_winner", "loot_loser", "loot_thief", "status"),
)

Grid = tuple[tuple[str, ...], list[list[Cell]]]


def everything(it: Recalled, naming: Named) -> Untyped:
    return {
        "version": FORMAT_VERSION,
        "game": debrief.heading(it, naming),
        "players": _players(it.facts[Game], naming),
        "duels": [_duel(duel, naming) for duel in it.facts[Game].duels],
        "debrief": debrief.story(it, naming),
    }


def players_sheet(game: Game, naming: Named) -> Grid:
    return _sheet(PLAYER_COLUMNS, _players(game, naming))


def duels_sheet(game: Game, naming: Named) -> Grid:
    return _sheet(DUEL_COLUMNS, [_flat(_duel(duel, naming)) for duel in game.duels])


def _sheet(columns: tuple[str, ...], rows: list[Untyped]) -> Grid:
    def cell(value: Cell) -> Cell:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return kept_as_text(value) if isinstance(value, str) else value

    return columns, [[cell(row[column]) for column in columns] for row in rows]


def _players(game: Game, naming: Named) -> list[Untyped]:
    results = judge(game.players.values(), game.ruleset.classes).classes.values()
    champions = {it for result in results for it in result.champions}
    played = Counter(it for duel in game.duels if duel.counts for it in duel.outcome.duellists)
    return [
        {
            "id": it.id,
            "name": naming.player(it.id),
            "class": naming.klass(it.klass),
            "level": game.characters[it.id].level,
            "wins": it.wins,
            "progress": len(it.box),
            "duels": played[it.id],
            "stash_estimate": it.stash_estimate,
            "champion": it.id in champions,
            "moderator": it.plays_as_moderator,
            "left": it.left,
        }
        for it in game.players.values()
    ]


def _duel(duel: LoggedDuel, naming: Named) -> Untyped:
    def seen(it: Character) -> Untyped:
        name, klass = naming.player(it.id), naming.klass(it.klass)
        return {"id": it.id, "name": name, "class": klass, "level": it.level}

    outcome = duel.outcome
    return {
        "id": duel.id,
        "clock_ms": duel.clock_ms,
        "patch": outcome.patch,
        "table": naming.typed(duel.table),
        "sides": {side: [seen(it) for it in party] for side, party in outcome.sides.items()},
        "winner": outcome.winner,
        "conceded": outcome.conceded,
        "thief": outcome.thief and seen(outcome.thief),
        "rounds": [
            {
                "bid": {side: asdict(play.bid) for side, play in it.plays.items()},
                "hand": {side: asdict(play.hand) for side, play in it.plays.items()},
                "score": it.scores,
            }
            for it in outcome.rounds
        ],
        "loot": asdict(outcome.loot),
        "status": "void" if duel.void else "held" if duel.held else "counted",
    }


def _flat(duel: Untyped) -> Untyped:
    """One row: a team is its names joined, beside its captain's id, class and level."""

    def names(side: Side) -> str:
        return " & ".join(it["name"] for it in duel["sides"][side])

    row = duel | {f"loot_{who}": chips for who, chips in duel["loot"].items()}
    for side in SIDES:
        row |= {f"{side}_{key}": duel["sides"][side][0][key] for key in ("id", "class", "level")}
        row |= {side: names(side), f"{side}_score": duel["rounds"][-1]["score"][side]}
    return row | {
        "seconds": duel["clock_ms"] // 1000,
        "winner": duel["winner"] and names(duel["winner"]),
        "rounds": len(duel["rounds"]),
        "thief": duel["thief"] and duel["thief"]["name"],
    }
