"""Readers without a node behind them, for ``scan`` and ``doctor``."""

import threading
from collections.abc import Callable, Collection, Sequence
from contextlib import ExitStack

from table_node.devices import Devices
from table_node.messages import Tray
from table_node.readers import HEALTHY

# A Pico takes a few seconds to boot and find its readers; a chip on SPI answers at once.
BRIDGE_PATIENCE_S = 6.0
SPI_PATIENCE_S = 2.0


class Probe:
    """A sink that remembers each tray's health, and passes tags on to ``on_tags``."""

    def __init__(
        self, devices: Devices, stack: ExitStack, on_tags: Callable[[Tray, Sequence[str]], None]
    ) -> None:
        self.devices = devices
        self.statuses: dict[Tray, str] = {}
        self.flat_trays: set[Tray] = set()
        self._on_tags = on_tags
        self._changed = threading.Condition()
        for reader in devices.readers:
            stack.callback(reader.stop)
            reader.start(self)

    def passed(self, tray: Tray, uids: Sequence[str]) -> None:
        self._on_tags(tray, uids)

    def tapped(self, tray: Tray, uid: str) -> None:
        self._on_tags(tray, [uid])

    def present(self, tray: Tray, uids: Sequence[str]) -> None:
        self.flat_trays.add(tray)
        self._on_tags(tray, uids)

    def health(self, tray: Tray, status: str) -> None:
        with self._changed:
            self.statuses[tray] = status
            self._changed.notify_all()

    def answering(self, trays: Collection[Tray], enough: int) -> list[Tray]:
        """Wait a while for ``enough`` of these trays' readers, and return those that answer."""

        def healthy() -> list[Tray]:
            return [tray for tray in trays if self.statuses.get(tray) == HEALTHY]

        patience = BRIDGE_PATIENCE_S if self.devices.bridge else SPI_PATIENCE_S
        with self._changed:
            self._changed.wait_for(lambda: len(healthy()) >= enough, patience)
            return healthy()
