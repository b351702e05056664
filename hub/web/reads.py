"""Work that only reads, and that a stopping hub therefore drops wherever it has got to.

An export takes seconds of CPU. Waiting for it would hold the stop up, and leaving it to run would
starve the stop, and then fail on a closed log.
"""

import ctypes
import threading
from collections.abc import Callable
from typing import TypeVar

from hub.errors import NotNow
from hub.words import _

T = TypeVar("T")


class _Dropped(BaseException):
    """Unwinds a thread as Ctrl-C does the main one."""


class Reads:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._threads: set[int] = set()
        self._is_stopping = False

    def run(self, read: Callable[[], T]) -> T:
        """Raises ``NotNow`` if the hub stops first."""
        thread = threading.get_ident()
        try:
            try:
                with self._lock:
                    if self._is_stopping:
                        raise _Dropped
                    self._threads.add(thread)
                return read()
            finally:
                with self._lock:
                    self._threads.discard(thread)
                    if self._is_stopping:  # One that is still on its way would hit other work.
                        _raise_in(thread, None)
        except BaseException:
            if not self._is_stopping:  # Not by its class, since a library may have wrapped it.
                raise
        raise NotNow("hub_stopping", _("The hub is stopping; start it again first."))

    def stop(self) -> None:
        with self._lock:
            self._is_stopping = True
            while self._threads:
                _raise_in(self._threads.pop(), ctypes.py_object(_Dropped))


def _raise_in(thread: int, error: object) -> None:
    """At that thread's next line of Python. None takes it back."""
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), error)
