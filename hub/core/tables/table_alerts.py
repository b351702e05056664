"""Alerts about the tables. Each stands on the console for as long as its cause lasts."""

import logging

from hub.core.room import Room
from hub.messages import Message, Phrase

log = logging.getLogger(__name__)

NAME_IS_SHARED = Phrase(
    "table_name_shared",
    "Two nodes are called %(table)s, and the one that blips magenta is not being scored; "
    "give it another name with Add a table.",
)
DISK_IS_FAILING = Phrase(
    "table_disk_failing",
    "Table %(table)s cannot write to its disk, so its taps wait in memory; "
    "free some space on it before you switch it off.",
)


def set_alert(room: Room, message: Message, raised: bool) -> None:
    """Call it inside ``room.changing``, when the cause begins or ends."""
    standing = [number for number, it in room.alerts.open.items() if it == message]
    if not raised:
        for number in standing:
            room.record(room.alerts.dismiss(number))
    elif not standing:
        log.warning("%s", message)
        room.alert(message)
