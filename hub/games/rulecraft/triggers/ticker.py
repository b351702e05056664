"""Fires the triggers that go by the game clock."""

from hub.core.room import Room
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.triggers import dice
from hub.games.rulecraft.triggers.tick import Tick


class Ticker:
    """It runs before the bell, so that a tick in the game's last second counts."""

    def __init__(self, room: Room) -> None:
        self._room = room

    def keep_time(self) -> None:
        room = self._room
        while True:
            with room.looking():
                tick = Tick.next(room[Game], room.clock.ms, dice.fresh)
            if tick is None:
                return
            for piece in tick.pieces:
                fired, rolls = tick.read(piece)
                with room.changing("clock"):
                    if room[Game] is not tick.game or not tick.game.in_play:
                        return
                    room.record(tick.carry_out(piece, fired, rolls))
