"""Runs a node for a plugged-in table whenever its device is there."""

import logging
import threading
import time
from collections.abc import Callable, Collection
from contextlib import ExitStack, closing
from pathlib import Path

from table_node.connection import BrokerAddress
from table_node.errors import NodeError
from table_node.identity import node_id
from table_node.node import Node
from table_node.plugged.kind import READY, STARTING, UNPLUGGED, Device, Kind, Record

log = logging.getLogger(__name__)

LOOK_EVERY_S = 1.0
RETRY_AFTER_S = 5.0
# The node outlasts a loose cable, so the duel goes on and no pass is counted twice. After this
# long the table has been put away, and goes offline like one that is switched off.
PUT_AWAY_AFTER_S = 60.0
STOP_WITHIN_S = 4.0
FAILED = "node_failed"


class _WaitingClock:
    """The table's time stands still while its link is down, so no half-read bid is revealed.

    A node reads it at each change of its readers' health, and so at both ends of a gap.
    """

    def __init__(self, device: Device) -> None:
        self._device = device
        self._elapsed_s = 0.0
        self._read_at = time.monotonic()
        self._was_linked = False

    def ms(self) -> int:
        now, is_linked = time.monotonic(), self._device.trouble is None
        if self._was_linked:
            self._elapsed_s += now - self._read_at
        self._read_at, self._was_linked = now, is_linked
        return round(self._elapsed_s * 1000)


class Supervisor:
    """One table, on a thread of its own, so that a device that hangs holds up no other.

    ``kind`` is called on that thread, and may import what it needs. The outbox is in a folder of
    the table's name, under ``data``.
    """

    def __init__(
        self, record: Record, kind: Callable[[], Kind], broker: BrokerAddress, data: Path
    ) -> None:
        self.record = record
        self.failure: str | None = None  # Why the node cannot run, in English.
        self._kind = kind
        self._broker = broker
        self._data = data / record.name
        self._device: Device | None = None
        self._node: Node | None = None
        self._idle_state = STARTING
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name=f"plug {record.name}", daemon=True)

    @property
    def state(self) -> str:
        """The device's, or ``FAILED``."""
        device = self._device
        return device.state if device else self._idle_state

    @property
    def is_turning(self) -> bool:
        node = self._node
        return node is None or node.is_turning

    def start(self) -> None:
        self._thread.start()

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                kind = self._kind()
                if kind.is_present(self.record.identity):
                    self._serve(kind)
                elif self._idle_state != UNPLUGGED:
                    log.info("Table %s is waiting to be plugged in.", self.record.name)
                self._idle_state, self.failure = UNPLUGGED, None
                self._stopping.wait(LOOK_EVERY_S)
            except Exception as error:
                if str(error) != self.failure:
                    is_bug = not isinstance(error, NodeError)
                    log.error("Table %s: %s", self.record.name, error, exc_info=is_bug)
                self.failure, self._idle_state = str(error), FAILED
                self._stopping.wait(RETRY_AFTER_S)

    def _serve(self, kind: Kind) -> None:
        name, data = self.record.name, self._data
        with ExitStack() as stack:
            device = stack.enter_context(closing(kind.open(self.record)))
            clock = _WaitingClock(device)
            node = Node(name, self._broker, data, [device], [device], clock.ms, node_id(data))
            stack.callback(self._let_go)
            stack.callback(node.stop)
            node.start()
            self._device, self._node = device, node
            self._watch(kind, device, node)

    def _let_go(self) -> None:
        self._device = self._node = None

    def _watch(self, kind: Kind, device: Device, node: Node) -> None:
        told, seen_at = None, time.monotonic()
        while not self._stopping.wait(LOOK_EVERY_S):
            if node.ended.is_set():
                raise NodeError("Its node stopped on the fault above, and will start again.")
            if device.trouble != told:
                told = device.trouble
                log.warning("Table %s: %s", self.record.name, told or "It is connected again.")
            if device.state == READY or kind.is_present(self.record.identity):
                seen_at = time.monotonic()
            elif time.monotonic() - seen_at > PUT_AWAY_AFTER_S:
                return

    @staticmethod
    def stop_all(supervisors: Collection["Supervisor"]) -> None:
        """Side by side, so that many take no longer than one."""
        for each in supervisors:
            each._stopping.set()
        deadline = time.monotonic() + STOP_WITHIN_S
        for each in supervisors:
            if each._thread.is_alive():
                each._thread.join(max(0, deadline - time.monotonic()))
