"""Keeps the card games on phones moving: it plays for bots, and keeps the time limits."""

import math
import random
from dataclasses import dataclass, field, replace

from hub.core.room import Room
from hub.games.wiki import commands, longer_timers
from hub.games.wiki.bots import choices
from hub.games.wiki.matches import Match, Matches, Sitter, WikiMoved
from hub.games.wiki.rules.sight import sight, told
from hub.games.wiki.rules.state import State

# A bot takes this long whatever it holds, so its timing gives nothing away.
PACE_S = 1.6
# Once only bots are in, those who are out mostly want to see the end.
HURRY = 4


@dataclass(frozen=True)
class Wait:
    """Its sitters are part of it, so that whoever takes a seat over gets the whole time.

    ``turn`` is the step that began the turn, and whose it is. ``used`` is how long they had taken
    over it before this wait; others' answers do not count.
    """

    step: int
    asked: Sitter
    turn: tuple[int, Sitter]
    in_own_turn: bool
    began: float = field(compare=False)
    used: float = field(default=0, compare=False)

    def turn_used(self, now: float) -> float:
        return self.used + (now - self.began if self.in_own_turn else 0)


class Dealer:
    """It counts real seconds, and stores none: after a restart, every wait begins again in full."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._chance = random.SystemRandom()
        self._waits: dict[int, Wait] = {}
        self._seconds_shown: list[int] = []
        with room.looking():
            self._start_waits()
        room.listeners.append(self._start_waits)

    def seconds_left(self, match: Match) -> int | None:
        """Until the answer or the turn is cut short, if it ever is."""
        asked, now = _asked(match), self._room.monotonic()
        if not (asked and (limit_s := longer_timers.limit_s(self._room.facts, match))):
            return None
        wait = self._wait(match, *asked)
        taken = wait.turn_used(now) if wait.in_own_turn else now - wait.began
        return max(0, math.ceil(limit_s - taken))

    def keep_time(self) -> None:
        """Call a few times a second."""
        room = self._room
        with room.changing("dealer"):
            for match in room[Matches].all.values():
                while (asked := _asked(match)) and (move := self._move_due(match, *asked)):
                    room.record(move)
            timers = map(self.seconds_left, room[Matches].all.values())
            if (seconds := [it for it in timers if it is not None]) != self._seconds_shown:
                self._seconds_shown = seconds
                room.version += 1

    def _move_due(self, match: Match, state: State, seat: int) -> WikiMoved | None:
        if not match.sitters[seat].bot:
            return commands.skip(match) if self.seconds_left(match) == 0 else None
        only_bots = all(match.sitters[it].bot for it in state.still_in())
        began = self._wait(match, state, seat).began
        if self._room.monotonic() - began < (PACE_S / HURRY if only_bots else PACE_S):
            return None
        move = choices.choose(sight(state, seat), told(match.facts, seat), self._chance)
        return commands.move(match, seat, move)

    def _wait(self, match: Match, state: State, seat: int) -> Wait:
        """The one that is running, or else one that begins now."""
        now, last = self._room.monotonic(), self._waits.get(match.id)
        turn = _turn_began(match), match.sitters[state.turn]
        new = Wait(len(match.steps), match.sitters[seat], turn, state.in_own_turn, now)
        if last is None or last.turn != turn:
            return new
        return last if last == new else replace(new, used=last.turn_used(now))

    def _start_waits(self) -> None:
        self._waits = {
            match.id: self._wait(match, *asked)
            for match in self._room[Matches].all.values()
            if (asked := _asked(match))
        }


def _asked(match: Match) -> tuple[State, int] | None:
    """The state of a game that is being played on phones, and the seat that it waits on."""
    state = match.state
    if match.table is not None or match.called_off or state is None or state.waiting_on is None:
        return None
    return state, state.waiting_on


def _turn_began(match: Match) -> int:
    latest_first = reversed(range(len(match.steps)))
    return next(n for n in latest_first if any(it.kind == "turn" for it in match.steps[n].facts))
