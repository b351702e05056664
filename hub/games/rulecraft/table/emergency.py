"""What an emergency patch does to the tables."""

from hub.core.room import Room
from hub.core.tables.floor import Floor
from hub.core.tables.loans import loan_of
from hub.games.rulecraft.table.duel_table import duel_table
from hub.games.rulecraft.table.phrases import DROPPED_BY_PATCH


def stop_duels_at_tables(room: Room, floor: Floor) -> None:
    """A table that is offline cannot tell its players, so its duel goes on."""
    for name, station in room.stations.items():
        home = duel_table(station)
        if home.state.duel and floor.links[name].online:
            home.at_work(loan_of(room, name)).drop_duel(DROPPED_BY_PATCH)
            room.save_station(name)
