"""Notices when the tables' changes cannot be stored, and when they can again."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from hub.core.room import Room
from hub.errors import StorageFailed
from hub.messages import Said

log = logging.getLogger(__name__)


class DiskWatch:
    """``trouble`` says why, while writes fail. It cannot be an alert, as those are stored."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self.trouble: Said | None = None

    @contextmanager
    def changing(self, actor: str) -> Iterator[None]:
        """As ``room.changing``. Call it inside ``room.looking``."""
        room = self._room
        try:
            if self.trouble:
                # A failed change costs a reload of the whole log, and nodes resend every second.
                # This write costs none, so it goes first.
                with room.changing(actor):
                    room.save_clock()
            with room.changing(actor):
                yield
        except StorageFailed as error:
            if not self.trouble:
                log.error("%s Tables keep their taps meanwhile.", error)
                self.trouble = error.message or str(error)
                room.version += 1
            raise
        if self.trouble:
            log.warning("The hub can write its log again.")
            self.trouble = None
            room.version += 1
