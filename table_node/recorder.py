"""Turns what the readers see into numbered, timed readings."""

import secrets
import threading
from collections.abc import Callable, Sequence
from typing import NamedTuple

from table_node.messages import ClockMark, Reading, Tray


class Stamped(NamedTuple):
    reading: Reading
    made_at: float  # Monotonic seconds, which mean nothing to a later boot.


class Moment(NamedTuple):
    """The table at one instant. No reading after ``seq`` can be timed before ``t_ms``."""

    fresh: list[Stamped]
    seq: int
    t_ms: int
    health: dict[str, str]


class Recorder:
    """The readers' sink. It only stamps and queues, so a rolling chip never waits for a disk.

    ``now`` is real time in seconds. ``clock_ms`` is the table's time, which a demo speeds up.
    """

    def __init__(
        self,
        game: str | None,
        wake: Callable[[], None],
        now: Callable[[], float],
        clock_ms: Callable[[], int] | None = None,
        node: str | None = None,
        after: ClockMark | None = None,
    ) -> None:
        self.node = node
        self.boot = (node or "") + secrets.token_hex(8)
        self._after = after
        self.game = game
        self.seq = 0
        self._wake = wake
        self._now = now
        self._clock_ms = clock_ms or (lambda: round(now() * 1000))
        self._zero_ms = self._clock_ms()
        self._lock = threading.Lock()
        self._fresh: list[Stamped] = []
        self._health: dict[str, str] = {}
        # Announces the boot. An empty `present` would claim that a flat tray had been cleared.
        self.passed("a", [])

    def passed(self, tray: Tray, uids: Sequence[str]) -> None:
        self._stamp(tray, passed=list(uids))

    def tapped(self, tray: Tray, uid: str) -> None:
        self._stamp(tray, passed=[uid], tapped=True)

    def present(self, tray: Tray, uids: Sequence[str]) -> None:
        self._stamp(tray, present=list(uids))

    def health(self, tray: Tray, status: str) -> None:
        with self._lock:
            self._health[tray] = status
        self._wake()

    def take(self) -> Moment:
        """Hand over the readings made since the last call."""
        with self._lock:
            fresh, self._fresh = self._fresh, []
            return Moment(fresh, self.seq, self._t_ms(), dict(self._health))

    def _stamp(
        self,
        tray: Tray,
        passed: list[str] | None = None,
        present: list[str] | None = None,
        tapped: bool = False,
    ) -> None:
        with self._lock:
            reading = Reading(
                boot=self.boot,
                seq=self.seq + 1,
                node=self.node,
                after=None if self.seq else self._after,
                t_ms=self._t_ms(),
                game=self.game,
                tray=tray,
                passed=passed,
                present=present,
                tapped=tapped,
            )
            # Counted only once it is valid: the hub would wait for ever at a gap.
            self.seq = reading.seq
            self._fresh.append(Stamped(reading, self._now()))
        self._wake()

    def _t_ms(self) -> int:
        return self._clock_ms() - self._zero_ms
