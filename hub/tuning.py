"""Settings of the Python interpreter that keep lights quick (docs/developing/speed.md)."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

# A reading gives up the interpreter at each of some 20 system calls. While a page is being drawn,
# it waits this long to get it back each time, and the default is 5 ms.
SWITCH_INTERVAL_S = 0.0002
# At the default of 700, drawing one page sets the collector off, and a full pass over 500
# connections holds every table up for 50 ms.
OBJECTS_PER_COLLECTION = 20_000


@contextmanager
def starting_up() -> Iterator[None]:
    """What a hub loads lives as long as the hub, so the collector need never look at it.

    With a long log it would otherwise slow the start, and later stall every table.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
    gc.set_threshold(OBJECTS_PER_COLLECTION)
    sys.setswitchinterval(SWITCH_INTERVAL_S)
