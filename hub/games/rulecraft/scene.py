"""What a player's own move is judged against, be it a challenge or a job of the desk."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from hub.core.room import Room
from hub.core.tables.floor import Floor
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.table.duel_table import duel_table


@dataclass(frozen=True)
class Scene:
    """The room at this moment. ``seated`` maps each player who is at a table to its name."""

    game: Game
    clock_ms: int
    seated: Mapping[int, str]

    @classmethod
    def of(cls, room: Room, floor: Floor) -> Self:
        """A table that is offline holds nobody, since its seats would never clear."""
        seated = {
            player: name
            for name, station in room.stations.items()
            if floor.links[name].online and duel_table(station).state.is_taken
            for tray in duel_table(station).state.trays.values()
            for player in (tray.player, *tray.mates)
            if player
        }
        return cls(room[Game], room.clock.ms, seated)
