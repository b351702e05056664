"""Runs the duels by phone: records what follows from each move, and keeps their time."""

import math
from collections.abc import Iterable

from hub.core.room import Room
from hub.games.rulecraft.events import GameEvent
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.phones.challenges import Challenge
from hub.games.rulecraft.phones.deadlines import Deadline, deadlines
from hub.games.rulecraft.phones.events import ChallengeDropped, ChallengeEvent
from hub.games.rulecraft.phones.rounds import consequences
from hub.messages import Message


class Umpire:
    """It counts real seconds, since the game clock stands still in practice and after the bell.

    The times are not stored: after a restart or a pause, every wait begins again in full.
    """

    def __init__(self, room: Room) -> None:
        self._room = room
        self._began: dict[tuple[str, int, str], float] = {}
        self._second_shown = 0
        with room.looking():
            self._start_waits()
        room.listeners.append(self._start_waits)

    def play(self, move: ChallengeEvent) -> None:
        """Call inside ``changing()``."""
        self._record(move.id, [move])

    def follow(self, challenge_id: int) -> None:
        """Something other than a move has changed it. Call inside ``changing()``."""
        self._record(challenge_id, [])

    def stop_duels(self) -> None:
        """For an emergency patch. Call inside ``changing()``."""
        for duel in [*self._room[Game].challenges.open.values()]:
            if not duel.decided:
                self._room.record(ChallengeDropped(duel.id, "emergency"))

    def seconds_left(self, duel: Challenge) -> int:
        return max(0, math.ceil(self._next(duel)[0]))

    def keep_time(self) -> None:
        """Call a few times a second."""
        room = self._room
        with room.changing("clock"):
            for duel in [*room[Game].challenges.open.values()]:
                left, deadline = self._next(duel)
                if left <= 0:
                    self._record(duel.id, deadline.events())
            second = int(room.monotonic())
            # In play, the game clock already has the pages drawn every second.
            if (
                room[Game].challenges.open
                and not room[Game].in_play
                and second != self._second_shown
            ):
                self._second_shown = second
                room.version += 1

    def _record(self, challenge_id: int, events: Iterable[GameEvent | Message]) -> None:
        game = self._room[Game]
        for event in events:
            if not isinstance(event, Message):
                self._room.record(event)
            elif event not in self._room.alerts.open.values():
                self._room.alert(event)
        if (duel := game.challenges.open.get(challenge_id)) and (more := consequences(game, duel)):
            self._record(challenge_id, more)

    def _next(self, duel: Challenge) -> tuple[float, Deadline]:
        now = self._room.monotonic()
        waits = [
            (it.seconds - (now - self._began.get(self._key(duel, it), now)), it)
            for it in deadlines(self._room[Game], duel)
        ]
        return min(waits, key=lambda wait: wait[0])

    def _start_waits(self) -> None:
        game, now = self._room[Game], self._room.monotonic()
        keys = (
            self._key(duel, deadline)
            for duel in game.challenges.open.values()
            for deadline in deadlines(game, duel)
        )
        is_paused = game.in_play and game.progress.paused
        self._began = {} if is_paused else {key: self._began.get(key, now) for key in keys}

    def _key(self, duel: Challenge, deadline: Deadline) -> tuple[str, int, str]:
        return self._room.kit.game_id, duel.id, deadline.name
