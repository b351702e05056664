"""The tables as pages draw them, with names in place of ids."""

from hub.core.room import Room
from hub.core.tables.floor import Floor
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.standings.name_tags import seated
from hub.games.rulecraft.table import views as table_views
from hub.untyped import Untyped


def tables(room: Room, floor: Floor) -> list[Untyped]:
    return [_table(room[Game], table) for table in table_views.tables(room, floor)]


def _table(game: Game, table: Untyped) -> Untyped:
    return table | {
        "seats": {side: seated(game, who) for side, who in table["seats"].items()},
        "mates": {side: [seated(game, it) for it in ids] for side, ids in table["mates"].items()},
    }
