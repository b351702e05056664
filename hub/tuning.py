"""Settings of the Python interpreter that keep lights quick (docs/developing/speed.md)."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hub.core.room import Room

# A reading gives up the interpreter at each of some 20 system calls. While a page is being drawn,
# it waits this long to get it back each time, and the default is 5 ms.
SWITCH_INTERVAL_S = 0.0002
# At the default of 700, drawing one page sets the collector off, and a full pass over 500
# connections holds every table up for 50 ms.
OBJECTS_PER_COLLECTION = 20_000
# The second generation is then looked at while it is small. A full pass takes up to a second beside
# a long game's export, so that is left to ``Sweeper``.
THRESHOLDS = OBJECTS_PER_COLLECTION, 2, 2**31 - 1
QUIET_S = 60


@contextmanager
def loading() -> Iterator[None]:
    """What a hub loads lives as long as the hub, so the collector need never look at it.

    With a long log it would otherwise slow the start, and later stall every table.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


@contextmanager
def starting_up() -> Iterator[None]:
    """Loading, after which the interpreter is set for serving."""
    with loading():
        yield
    gc.set_threshold(*THRESHOLDS)
    sys.setswitchinterval(SWITCH_INTERVAL_S)


class Sweeper:
    """A chore that collects all garbage whenever the room has been quiet for a while."""

    def __init__(self, room: "Room") -> None:
        self._room, self._changes = room, room.changes
        self._due = room.monotonic() + QUIET_S

    def __call__(self) -> None:
        room, now = self._room, self._room.monotonic()
        if room.changes != self._changes:
            self._changes, self._due = room.changes, now + QUIET_S
        elif now >= self._due:
            self._due = now + 10 * QUIET_S
            gc.collect()
