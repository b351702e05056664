"""Packing finished games and erasing deleted ones. No table waits for either.

Call these outside the room's lock. They take turns, since each rewrites the database.
"""

import sqlite3
from collections.abc import Callable
from contextlib import suppress

from hub.core.log.backups import DELETION
from hub.core.room import Room
from hub.errors import StorageFailed
from hub.words import _


def tidy(room: Room) -> None:
    """Sum up old matches, pack what has finished, and end any deletion that was cut short."""
    with room.upkeep:
        try:
            _pack(room)
        except (OSError, sqlite3.Error) as error:
            sentence = _("The hub could not pack its past games (%(why)s).", why=error)
            raise StorageFailed("not_packed", sentence) from None
        _wipe(room)


def erase(room: Room, streams: Callable[[], list[str]]) -> None:
    """The backup guards the rewriting of the database, and then loses the game like the rest."""
    with room.upkeep:
        with room.looking():
            streams()  # A refusal makes no backup.
        room.log.back_up(DELETION)
        with suppress(OSError, sqlite3.Error):  # A pack is one row, and so quick to delete.
            _pack(room)
        with room.looking():
            with room.changing("hub"):
                for event in [event for it in room.games.lasting for event in it.keepsakes(room)]:
                    room.record(event)
            room.erase(*streams())
        _wipe(room)


def _pack(room: Room) -> None:
    for game in room.games.lasting:
        while True:  # One at a time, so that tables get their turn.
            with room.changing("hub"):
                if (summary := game.next_summary(room)) is None:
                    break
                room.record(summary)
    if spans := room.log.due_for_packing():
        room.log.rewrite(room.looking(), spans)


def _wipe(room: Room) -> None:
    """Leave no byte of a deleted game in any file."""
    try:
        with room.looking():
            erasure = room.log.unwiped()
        if erasure:
            room.log.rewrite(room.looking(), [])
            if room.log.backups:
                room.log.backups.erase(erasure)
            with room.looking():
                room.log.note_wiped(erasure)
    except (OSError, sqlite3.Error) as error:
        raise StorageFailed(
            "traces_remain",
            _(
                "The game is deleted, but traces of it are still on disk (%(why)s); "
                "restart the hub, which wipes them.",
                why=error,
            ),
        ) from None
