"""A table as its bots know it: trays to feed, lights to read, and time to let pass."""

import threading
import time
from collections.abc import Iterable

from hub.core.tables.sides import Side
from hub.games.rulecraft.bots.clock import TableClock
from table_node.messages import Lights
from table_node.simulated import SimulatedTable

POLL_S = 0.005
LINGER_S = 0.1
# Lights that were lost with a link come again in answer to the next tick.
LIGHTS_LATE_S = 1.0


class Stopped(Exception):
    """The demo is closing, so the bots get up wherever they are."""


class Trays:
    """Table time stands still except in ``wait``, so the lights cannot move on unseen."""

    def __init__(self, node: SimulatedTable, clock: TableClock, stopping: threading.Event) -> None:
        self._node = node
        self._clock = clock
        self._stopping = stopping

    @property
    def lights(self) -> Lights:
        while (lights := self._node.lights) is None:
            self._sleep(POLL_S)
        return lights

    @property
    def cues(self) -> set[str]:
        return {light.cue for light in self.lights.trays.values()}

    def feed(self, side: Side, uids: Iterable[str]) -> None:
        """Return once the hub has answered, however long a lost link makes that.

        The hub sends lights before its ack, so those then showing are not an earlier duel's.
        """
        self._await_hub()  # A node's own first reading may still be waiting for its link.
        self._node.feed(side, list(uids))
        self._await_hub()
        while "paused" in self.cues:
            self._sleep(LINGER_S)

    def look(self) -> None:
        """Bring the lights up to the table's time, without waiting for a tick to carry it."""
        self.feed("a", [])

    def shows(self, *cues: str) -> bool:
        """Whether a tray has one of these cues, or gets it in a moment."""
        deadline = time.monotonic() + LIGHTS_LATE_S
        while self.cues.isdisjoint(cues):
            if time.monotonic() > deadline:
                return False
            self._sleep(POLL_S)
        return True

    def wait(self, seconds: float) -> None:
        self._clock.plan(seconds)
        while left := self._clock.real_seconds_left():
            self._sleep(left)

    def linger(self) -> None:
        """Let a little real time pass with no reading, since one would keep a seat held."""
        self.wait(LINGER_S * self._clock.speed)

    def leave_if_stopping(self) -> None:
        self._sleep(0)

    def _await_hub(self) -> None:
        while self._node.unacknowledged:
            self._sleep(POLL_S)

    def _sleep(self, seconds: float) -> None:
        if self._stopping.wait(seconds):
            raise Stopped
