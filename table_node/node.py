"""A running table: the protocol on a thread, joined to readers, displays and a broker."""

import logging
import queue
import threading
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from table_node.connection import BrokerAddress, Connection
from table_node.display import OFFLINE, Display
from table_node.messages import MAX_MESSAGE_BYTES, Lights, Message, Tray, TrayLight, topic
from table_node.outbox import Outbox
from table_node.protocol import NodeProtocol
from table_node.readers import Board, Reader
from table_node.recorder import Recorder

log = logging.getLogger(__name__)

# The protocol steps at every tick, so at least every 2 s.
STUCK_AFTER_S = 6.0


class Node:
    """One boot of one table. Other threads reach its protocol only through the inbox.

    It starts and stops its readers. The displays are the caller's to close.
    """

    def __init__(
        self,
        table: str,
        broker: BrokerAddress,
        data: Path,
        readers: Sequence[Reader],
        displays: Sequence[Display],
        clock_ms: Callable[[], int] | None = None,
        node_id: str | None = None,
    ) -> None:
        self.ended = threading.Event()
        self._table = table
        self._broker = broker
        self._readers = readers
        self._board = next((it for it in readers if isinstance(it, Board)), None)
        self._displays = displays
        self._stopping = False
        self._linked = False
        self._turned_at = time.monotonic()
        self._troubles_told: set[str] = set()
        self._inbox: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._outbox = Outbox(data)
        self._recorder = Recorder(
            self._outbox.game,
            self._wake,
            time.monotonic,
            clock_ms,
            node_id,
            self._outbox.mark,
        )
        self._protocol = NodeProtocol(
            self._recorder, self._outbox, self._send, self._show, time.monotonic, self._firmware
        )
        self._kinds = {topic(table, kind, broker.room): kind for kind in ("ack", "lights")}
        status = topic(table, "status", broker.room)
        self._connection = Connection(
            broker, list(self._kinds), self._on_message, self._on_state, status
        )

    @property
    def lights(self) -> Lights | None:
        return self._protocol.lights

    @property
    def unacknowledged(self) -> int:
        return self._protocol.unacknowledged

    @property
    def is_turning(self) -> bool:
        return time.monotonic() - self._turned_at < STUCK_AFTER_S

    def shown(self, tray: Tray) -> TrayLight:
        return self._protocol.shown.get(tray, OFFLINE)

    def start(self) -> None:
        threading.Thread(target=self._run, name=f"table {self._table}", daemon=True).start()
        for reader in self._readers:
            reader.start(self._recorder)
        self._connection.start()

    def stop(self) -> None:
        for reader in self._readers:
            reader.stop()
        self._stopping = True
        self._wake()
        self._connection.stop()
        self.ended.wait(1.2)

    def _run(self) -> None:
        try:
            while not self._stopping:
                self._turned_at = time.monotonic()
                self._read_inbox(patience=self._protocol.step())
        finally:
            self._protocol.finish()
            self._outbox.close()
            self.ended.set()

    def _read_inbox(self, patience: float) -> None:
        try:
            self._inbox.get(timeout=patience)()
        except queue.Empty:
            return
        # Only what is already waiting, so that a flood cannot keep readings from the disk.
        for _ in range(self._inbox.qsize()):
            self._inbox.get()()

    def _firmware(self) -> str | None:
        return self._board.firmware if self._board else None

    def _wake(self) -> None:
        self._inbox.put(lambda: None)

    def _send(self, kind: str, message: Message) -> None:
        # Until the protocol knows of a new link, a reading could overtake those it must resend.
        if self._linked:
            qos = 1 if kind == "reading" else 0
            self._connection.publish(
                topic(self._table, kind, self._broker.room), message.encode(), qos
            )

    def _set_linked(self, linked: bool) -> None:
        self._linked = linked
        if linked:
            self._protocol.connected()

    def _show(self, tray: Tray, light: TrayLight) -> None:
        for display in self._displays:
            display.show(tray, light)

    def _on_message(self, name: str, payload: bytes) -> None:
        # amqtt also delivers retained messages that nobody asked for.
        if (kind := self._kinds.get(name)) and len(payload) <= MAX_MESSAGE_BYTES:
            self._inbox.put(partial(self._protocol.hear, kind, payload))

    def _on_state(self, trouble: str | None) -> None:
        self._inbox.put(partial(self._set_linked, trouble is None))
        if trouble is None:
            self._troubles_told.clear()
            log.info("Table %s is connected to the broker at %s.", self._table, self._broker)
        elif trouble not in self._troubles_told:
            self._troubles_told.add(trouble)
            log.warning("%s", trouble)
