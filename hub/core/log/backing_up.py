"""The backups and packing that go by time, on a thread of their own so that no table waits."""

import logging
import threading
from contextlib import AbstractContextManager, suppress

from hub.core.log import upkeep
from hub.core.log.backups import ROUTINE, START, Occasion
from hub.core.room import Room
from hub.errors import StorageFailed
from hub.threads import in_background

log = logging.getLogger(__name__)

EVERY_S = 180


class Keeper:
    """Make it before anything can change the room."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._copied = room.changes
        self._is_failing = False

    def at_start(self) -> None:
        if not self._room.was_empty:
            self._back_up(START)

    def if_changed(self) -> None:
        if self._is_failing or self._copied != self._room.changes:
            self._back_up(ROUTINE)

    def _back_up(self, occasion: Occasion) -> None:
        room = self._room
        changes = room.changes  # Read first: whatever comes during the copy is due for the next.
        try:
            room.log.back_up(occasion)
        except StorageFailed as error:
            log.error("%s", error)
            if not self._is_failing:
                with suppress(StorageFailed), room.changing("hub"):
                    room.alert(error.message or str(error))
            self._is_failing = True
        else:
            self._copied, self._is_failing = changes, False


def tidy_if_possible(room: Room) -> None:
    """A failure is no reason not to play, and the next call tries again."""
    try:
        upkeep.tidy(room)
    except StorageFailed as error:
        log.error("%s", error)


def backing_up(room: Room, every_s: float = EVERY_S) -> AbstractContextManager[None]:
    keeper = Keeper(room)

    def keep(stopping: threading.Event) -> None:
        keeper.at_start()
        while not stopping.wait(every_s):
            keeper.if_changed()
            tidy_if_possible(room)
        keeper.if_changed()

    return in_background("backups", keep)
