"""Fires the triggers that go by the game clock."""

from hub.core.room import Room
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.triggers import commands, dice


class Ticker:
    """It runs before the bell, so that a tick in the game's last second counts."""

    def __init__(self, room: Room) -> None:
        self._room = room

    def keep_time(self) -> None:
        room = self._room
        while True:  # One at a time, so that tables get their turn.
            with room.changing("clock"):
                game = room[Game]
                if not game.in_play or not (
                    tick := commands.next_tick(game, room.clock.ms, dice.fresh)
                ):
                    return
                room.record(tick)
