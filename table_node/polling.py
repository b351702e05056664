"""Runs the readers' watcher on a thread, and hands what it sees to the node."""

import logging
import threading
import time
from collections.abc import Mapping

from firmware_bridge.ports import Clock, TrayReader
from firmware_bridge.readers.slot import SlotTray
from firmware_bridge.readers.watch import DEAD, Watch
from table_node.messages import Tray
from table_node.readers import Relay, Sink

log = logging.getLogger(__name__)

LONGEST_REST_MS = 100
STUCK_AFTER_S = 5.0


class RealClock:
    def now_ms(self) -> int:
        return time.monotonic_ns() // 1_000_000

    def sleep_us(self, us: int) -> None:
        time.sleep(us / 1e6)


class PolledReaders:
    """One thread for both trays, since they share a bus."""

    def __init__(self, readers: Mapping[Tray, TrayReader], clock: Clock) -> None:
        self._readers = {str(tray): reader for tray, reader in readers.items()}
        self._clock = clock
        self._stopping = False
        self._turned_at = time.monotonic()
        self._thread: threading.Thread | None = None

    @property
    def is_turning(self) -> bool:
        return time.monotonic() - self._turned_at < STUCK_AFTER_S

    def set_gain(self, tray: Tray, gain: int) -> None:
        if isinstance(reader := self._readers[tray], SlotTray):
            reader.gain = gain

    def start(self, sink: Sink) -> None:
        self._thread = threading.Thread(target=self._poll, args=[sink], name="readers", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping = True
        if self._thread:
            self._thread.join(0.6)

    def _poll(self, sink: Sink) -> None:
        relay = Relay(sink)
        while not self._stopping:
            watch = Watch(self._readers, self._clock, relay)
            try:
                while not self._stopping:
                    self._turned_at = time.monotonic()
                    if rest_ms := min(watch.step(), LONGEST_REST_MS):
                        self._clock.sleep_us(rest_ms * 1000)
            except OSError as error:
                log.error("The SPI bus failed (%s); resetting the readers.", error)
                for tray in self._readers:
                    relay.health(tray, DEAD)
                time.sleep(1)
