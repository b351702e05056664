"""Alerts about a table's node. Each stands on the console for as long as its cause lasts."""

import logging

from hub.core.room import Room

log = logging.getLogger(__name__)

# Cause and remedy.
NAME_SHARED = (
    "Two nodes are called {name}, and the one that blips magenta is not being scored",
    "give it another name with Add a table",
)
DISK_FAILING = (
    "Table {name} cannot write to its disk, so its taps wait in memory",
    "free some space on it before you switch it off",
)


def set_alert(room: Room, name: str, alert: tuple[str, str], raised: bool) -> None:
    """Call it inside ``room.changing``, when the cause begins or ends."""
    text = f"{'; '.join(alert).format(name=name)}."
    standing = [number for number, it in room.alerts.open.items() if it == text]
    if not raised:
        for number in standing:
            room.record(room.alerts.dismiss(number))
    elif not standing:
        log.warning("%s", text)
        room.alert(text)
