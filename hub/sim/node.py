"""The virtual table's node. It passes tags by a reader, and scores nothing."""

import threading
import time
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from hub.core.kit.commands import enrol
from hub.core.kit.tags import VIRTUAL_PREFIX, VIRTUAL_TABLE, Tag
from hub.core.people.commands import give_badge
from hub.core.room import Room
from hub.core.tables.sides import Side
from hub.view import View
from table_node.connection import BrokerAddress

if TYPE_CHECKING:
    from table_node.simulated import SimulatedTable

ACTOR = "virtual table"
PATIENCE_S = 5.0


def virtual_uid(kind: str, number: int) -> str:
    """Each kind needs an initial of its own."""
    return VIRTUAL_PREFIX + (kind[0].upper().encode() + number.to_bytes(3)).hex(":").upper()


class Light(View):
    led: str
    cue: str | None
    pixels: Sequence[str]


class VirtualTable:
    """Its node starts at first use, so that a hub which never needs it shows no such table.

    Each tag is enrolled when it is first played, for the same reason.
    """

    def __init__(self, room: Room, broker: BrokerAddress) -> None:
        self.room = room
        self._broker = broker
        self._node: SimulatedTable | None = None
        self._starting = threading.Lock()
        self._clean_up = ExitStack()

    def close(self) -> None:
        with self._starting:
            self._clean_up.close()

    def light(self, side: Side) -> Light:
        node = self._started()
        lights, cue = node.lights, node.cue(side)
        sent = lights.trays.get(side) if lights and cue != "offline" else None
        return Light(led=node.led(side), cue=cue, pixels=sent.pixels if sent else [])

    def enrol(self, *tags: Tag) -> None:
        """Inside a change."""
        if (event := enrol(self.room.kit, tags)).tags:
            self.room.record(event)

    def badge_of(self, person_id: int) -> str:
        """Inside a change. Someone who has none is given one."""
        people = self.room.people
        uid = next(iter(people.badges_of(people.person(person_id).id)), None)
        if uid is None:
            uid = virtual_uid("player", person_id)
            self.enrol(Tag(uid, "badge"))
            self.room.record(give_badge(people, person_id, uid))
        return uid

    def tap(self, uid: str, *to_enrol: Tag, tray: Side = "a") -> None:
        with self.room.changing(ACTOR):
            self.enrol(*to_enrol)
        self.pass_by([uid], tray)

    def pass_by(self, uids: Sequence[str], tray: Side) -> None:
        """Wait for the hub to read it, or two quick taps would be sent to the same free seat."""
        node, deadline = self._started(), time.monotonic() + PATIENCE_S
        node.feed(tray, uids)
        while node.unacknowledged and time.monotonic() < deadline:
            time.sleep(0.01)

    def _started(self) -> "SimulatedTable":
        from table_node.simulated import SimulatedTable  # Here, since it brings gpiozero.

        with self._starting:
            if self._node is None:
                outbox = self._clean_up.enter_context(TemporaryDirectory(prefix="rulecraft-"))
                node = SimulatedTable(VIRTUAL_TABLE, self._broker, Path(outbox))
                node.start()
                self._clean_up.callback(node.stop)
                self._node = node
            return self._node
