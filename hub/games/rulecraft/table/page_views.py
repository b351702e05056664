"""The tables as pages draw them, with names in place of ids."""

from hub.core.room import Room
from hub.core.tables.floor import Floor
from hub.core.tables.sides import Side
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.standings.name_tags import NameTag, person, seated
from hub.games.rulecraft.table.duel_table import duel_table
from hub.games.rulecraft.table.views import TableCondition, condition


class TableCard(TableCondition):
    seats: dict[Side, NameTag | None]
    mates: dict[Side, list[NameTag]]


def tables(room: Room, floor: Floor) -> list[TableCard]:
    return [_card(room, floor, name) for name in room.tables]


def _card(room: Room, floor: Floor, name: str) -> TableCard:
    game, trays = room[Game], duel_table(room.stations[name]).state.trays
    return TableCard(
        **vars(condition(room, floor, name)),
        seats={side: seated(game, tray.player) for side, tray in trays.items()},
        mates={
            side: [person(game, game.character(it)) for it in tray.mates]
            for side, tray in trays.items()
        },
    )
