"""The end of the game's time."""

from hub.core.room import Room
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.play import commands


def ms_left(room: Room) -> int:
    return room[Game].progress.ms_left(room.clock.ms)


class Bell:
    """Has the pages drawn at each second of play, and ends the game when none is left."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._second_shown = 0

    def keep_time(self) -> None:
        room = self._room
        with room.changing("clock"):
            if not room[Game].clock_runs:
                return
            left = ms_left(room)
            if self._second_shown != left // 1000:
                self._second_shown = left // 1000
                room.version += 1
            if not left:
                room.record(commands.end(room[Game]))
