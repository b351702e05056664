"""Holds every test's hub to this: a change is refused before it records anything.

Otherwise the room must read its whole log again, and every table waits for that.
"""

from contextlib import contextmanager

from hub.core.room import Room
from hub.errors import HubError, StorageFailed

unguarded = Room.changing


@contextmanager
def _changing(room, *given):
    try:
        with unguarded(room, *given):
            yield
    except HubError as error:
        if room._ahead_of_log and not isinstance(error, StorageFailed):
            raise AssertionError(f"{error.code} came after something was recorded") from error
        raise


def require_cheap_refusals():
    Room.changing = _changing
