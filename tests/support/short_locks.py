"""Holds every test's hub to two rules, since every table waits for the room's lock.

A change is refused before it records anything, or the room must read its whole log again.
No page is drawn under the lock, since its first drawing compiles it.
"""

from contextlib import contextmanager

from flask import before_render_template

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


def _drawing(app, template, **_):
    if (hub := app.extensions.get("hub")) and hub.room._lock._is_owned():
        raise AssertionError(f"{template.name} was drawn under the room's lock")


def require_short_locks():
    Room.changing = _changing
    before_render_template.connect(_drawing)
