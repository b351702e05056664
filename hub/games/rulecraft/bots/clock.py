"""A bot table's time, which waits for its bots so that a busy machine cannot change a duel."""

import threading
import time
from collections.abc import Callable

MOST_CATCH_UP_S = 1.0


class TableClock:
    """Follows real time at ``speed``, but never passes the bots' next planned action."""

    def __init__(self, speed: float, monotonic: Callable[[], float] = time.monotonic) -> None:
        self.speed = speed
        self._monotonic = monotonic
        self._lock = threading.Lock()
        self._zero = monotonic()
        self._limit_ms = 0

    def ms(self) -> int:
        with self._lock:
            return min(self._limit_ms, int((self._monotonic() - self._zero) * self.speed * 1000))

    def plan(self, seconds: float) -> None:
        """Put the next action this much table time after the last."""
        with self._lock:
            # A short delay is made up, to keep the pace. A long one is not, to avoid a stampede.
            self._zero += max(0.0, -self._real_seconds_left() - MOST_CATCH_UP_S)
            self._limit_ms += round(seconds * 1000)

    def real_seconds_left(self) -> float:
        """Until the planned action is due; 0 once ``ms`` has reached it."""
        return 0.0 if self.ms() == self._limit_ms else max(0.001, self._real_seconds_left())

    def _real_seconds_left(self) -> float:
        return self._zero + self._limit_ms / 1000 / self.speed - self._monotonic()
