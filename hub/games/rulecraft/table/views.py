"""The tables, and who sits at them. A bid reaches a view only through its lights."""

from hub.core.room import Room
from hub.core.tables.floor import Floor
from hub.core.tables.sides import SIDES, Side
from hub.core.tables.versions import TableVersions
from hub.games.rulecraft.table.duel_table import duel_table
from hub.games.rulecraft.table.state import Stage
from hub.view import View
from table_node.messages import TrayLight


class TableCondition(View):
    """All but who sits there, which the API gives by id and pages by name."""

    name: str
    online: bool
    stage: Stage
    job: str | None
    patch_shown: int | None
    lights: dict[Side, TrayLight]
    readers: dict[str, str]
    versions: TableVersions | None
    bad_messages: int
    last_fault: str | None
    unknown_tags: list[str]


def condition(room: Room, floor: Floor, name: str) -> TableCondition:
    station, link, lights = room.stations[name], floor.links[name], floor.showing(name)
    state = duel_table(station).state
    return TableCondition(
        name=name,
        online=link.online,
        stage=state.stage,
        job=station.job.label if station.job else None,
        patch_shown=link.patch_shown,
        lights={side: lights[side] for side in SIDES},
        readers=dict(link.readers),
        versions=link.versions,
        bad_messages=link.bad_messages,
        last_fault=str(link.last_fault) if link.last_fault else None,
        unknown_tags=[uid for uid in state.unknown_tags if uid not in room.kit.tags],
    )


class TableStatus(TableCondition):
    """`job` is what it is lent to. Faults are counted since the hub started."""

    seats: dict[Side, int | None]
    mates: dict[Side, list[int]]


def table(room: Room, floor: Floor, name: str) -> TableStatus:
    trays = duel_table(room.stations[name]).state.trays
    return TableStatus(
        **vars(condition(room, floor, name)),
        seats={side: tray.player for side, tray in trays.items()},
        mates={side: [*tray.mates] for side, tray in trays.items()},
    )


def tables(room: Room, floor: Floor) -> list[TableStatus]:
    return [table(room, floor, name) for name in room.tables]
