"""The exports as spreadsheets: a row for each player, or for each duel.

Programs read the names of these columns, so they never change and are not translated.
"""

from collections import Counter
from collections.abc import Iterable, Mapping

from hub.core.spreadsheets.writing import Cell
from hub.core.tables.sides import SIDES
from hub.games.rulecraft.archive.exports import ExportedDuel, exported_duel, exported_players
from hub.games.rulecraft.debrief.naming import Named
from hub.games.rulecraft.game import Game

PLAYER_COLUMNS = (
    *("id", "name", "class", "level", "wins", "progress", "duels"),
    *("stash_estimate", "champion", "moderator", "left", "counters"),
)
DUEL_COLUMNS = (
    *("id", "seconds", "patch", "table"),
    *(f"{side}{it}" for side in SIDES for it in ("", "_id", "_class", "_level", "_score")),
    *("winner", "rounds", "conceded", "thief", "loot_winner", "loot_loser", "loot_thief", "status"),
    *("declared", "a_items", "b_items", "rolls", "effects"),
)


def player_rows(game: Game, naming: Named) -> list[list[Cell]]:
    return _rows(
        PLAYER_COLUMNS,
        (
            vars(it) | {"class": it.klass, "counters": _in_one_cell(it.counters)}
            for it in exported_players(game, naming)
        ),
    )


def duel_rows(game: Game, naming: Named) -> list[list[Cell]]:
    return _rows(DUEL_COLUMNS, (_flat(exported_duel(duel, naming)) for duel in game.duels))


def _rows(columns: tuple[str, ...], records: Iterable[dict[str, Cell]]) -> list[list[Cell]]:
    def cell(value: Cell) -> Cell:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return value

    return [[cell(record[column]) for column in columns] for record in records]


def _in_one_cell(numbers: Mapping[str, int]) -> str:
    return "; ".join(f"{name}={number}" for name, number in numbers.items())


def _whose(player: int | None) -> str:
    return f"#{player}" if player else "room"


def _flat(duel: ExportedDuel) -> dict[str, Cell]:
    """One row: a team is its names joined, beside its captain's id, class and level."""
    names = {side: " & ".join(it.name for it in party) for side, party in duel.sides.items()}
    row: dict[str, Cell] = {
        "id": duel.id,
        "seconds": duel.clock_ms // 1000,
        "patch": duel.patch,
        "table": duel.table,
        "winner": names[duel.winner] if duel.winner else None,
        "rounds": len(duel.rounds),
        "conceded": duel.conceded,
        "thief": duel.thief.name if duel.thief else None,
        "loot_winner": duel.loot.winner,
        "loot_loser": duel.loot.loser,
        "loot_thief": duel.loot.thief,
        "status": duel.status,
        "declared": duel.declared,
        "rolls": "; ".join(
            f"{it.rule}: {_whose(it.player)} d{it.sides}={it.value}" for it in duel.rolls
        ),
        "effects": "; ".join(
            f"{it.rule}: {_whose(it.player)} {it.to}{it.amount:+}" for it in duel.effects
        ),
    }
    for side, (captain, *_) in duel.sides.items():
        row |= {
            side: names[side],
            f"{side}_id": captain.id,
            f"{side}_class": captain.klass,
            f"{side}_level": captain.level,
            f"{side}_score": duel.rounds[-1].score[side],
            f"{side}_items": _in_one_cell(
                sum((Counter(it.items[side]) for it in duel.rounds), Counter())
            ),
        }
    return row
