"""The game clock. It is monotonic, and stands still while the hub is off."""

from collections.abc import Callable


class GameClock:
    def __init__(self, monotonic: Callable[[], float], speed: float) -> None:
        self._monotonic = monotonic
        self._speed = speed
        self._ms = 0
        self._since: float | None = None

    @property
    def is_running(self) -> bool:
        return self._since is not None

    @property
    def ms(self) -> int:
        if self._since is None:
            return self._ms
        return self._ms + int((self._monotonic() - self._since) * 1000 * self._speed)

    def set(self, ms: int, running: bool) -> None:
        self._ms = ms
        self._since = self._monotonic() if running else None
