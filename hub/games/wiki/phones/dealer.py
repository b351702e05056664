"""Keeps the card games on phones moving: it plays for bots, and answers for the silent."""

import math
import random

from hub.core.room import Room
from hub.games.wiki import commands
from hub.games.wiki.bots import choices
from hub.games.wiki.matches import Match, Matches, Sitter
from hub.games.wiki.rules import engine
from hub.games.wiki.rules.sight import sight, told
from hub.games.wiki.rules.state import Move, State

# A bot takes this long whatever it holds, so its timing gives nothing away.
PACE_S = 1.6
# Once only bots are in, those who are out mostly want to see the end.
HURRY = 4

# A game, its step, and who is asked: whoever takes a seat over gets the whole time.
Wait = tuple[int, int, Sitter]


class Dealer:
    """It counts real seconds, and stores none: after a restart, every wait begins again in full."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._chance = random.SystemRandom()
        self._began: dict[Wait | None, float] = {}
        self._seconds_shown: list[int] = []
        with room.looking():
            self._start_waits()
        room.listeners.append(self._start_waits)

    def seconds_left(self, match: Match) -> int | None:
        """Until silence is taken for an answer, if it ever is."""
        asked = _asked(match)
        if not (asked and match.settings.answer_s and engine.silence(asked[0])):
            return None
        return max(0, math.ceil(match.settings.answer_s - self._waited(match)))

    def keep_time(self) -> None:
        """Call a few times a second."""
        room = self._room
        with room.changing("dealer"):
            for match in room[Matches].all.values():
                while (asked := _asked(match)) and (move := self._move_due(match, *asked)):
                    room.record(commands.move(match, asked[1], move))
            timers = map(self.seconds_left, room[Matches].all.values())
            if (seconds := [it for it in timers if it is not None]) != self._seconds_shown:
                self._seconds_shown = seconds
                room.version += 1

    def _move_due(self, match: Match, state: State, seat: int) -> Move | None:
        if not match.sitters[seat].bot:
            return engine.silence(state) if self.seconds_left(match) == 0 else None
        only_bots = all(match.sitters[it].bot for it in state.still_in())
        if self._waited(match) < (PACE_S / HURRY if only_bots else PACE_S):
            return None
        return choices.choose(sight(state, seat), told(match.facts, seat), self._chance)

    def _waited(self, match: Match) -> float:
        now = self._room.monotonic()
        return now - self._began.get(_wait(match), now)

    def _start_waits(self) -> None:
        now, waits = self._room.monotonic(), map(_wait, self._room[Matches].all.values())
        self._began = {wait: self._began.get(wait, now) for wait in waits}


def _asked(match: Match) -> tuple[State, int] | None:
    """The state of a game that is being played on phones, and the seat that it waits on."""
    state = match.state
    if match.table is not None or match.called_off or state is None or state.waiting_on is None:
        return None
    return state, state.waiting_on


def _wait(match: Match) -> Wait | None:
    asked = _asked(match)
    return asked and (match.id, len(match.steps), match.sitters[asked[1]])
