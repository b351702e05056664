"""The tables, and who sits at them. A bid reaches a view only through its lights."""

from hub.core.room import Room
from hub.core.tables.floor import Floor
from hub.games.rulecraft.table.duel_table import duel_table
from hub.untyped import Untyped


def table(room: Room, floor: Floor, name: str) -> Untyped:
    state, link = duel_table(room.stations[name]).state, floor.links[name]
    job = room.stations[name].job
    return {
        "name": name,
        "online": link.online,
        "stage": state.stage,
        "job": job.label if job else None,
        "seats": {side: tray.player for side, tray in state.trays.items()},
        "mates": {side: [*tray.mates] for side, tray in state.trays.items()},
        "patch_shown": link.patch_shown,
        "lights": {side: it.model_dump() for side, it in floor.showing(name).items()},
        "readers": dict(link.readers),
        "bad_messages": link.bad_messages,
        "last_fault": link.last_fault,
        "unknown_tags": [uid for uid in state.unknown_tags if uid not in room.kit.tags],
    }


def tables(room: Room, floor: Floor) -> list[Untyped]:
    return [table(room, floor, name) for name in room.tables]
