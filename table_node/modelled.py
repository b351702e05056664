"""Simulation one level down: the real drivers, reading models of the reader chips."""

import queue
from collections.abc import Callable, Collection, Sequence
from functools import partial

from firmware_bridge.models.clock import PacedClock
from firmware_bridge.models.field import Field
from firmware_bridge.models.pn5180 import Pn5180Model
from firmware_bridge.models.rc522 import Rc522Model
from firmware_bridge.ports import TrayReader
from firmware_bridge.readers.flat import FlatTray
from firmware_bridge.readers.rc522 import SpiRegisters
from firmware_bridge.readers.slot import SlotTray
from table_node.messages import TRAYS, Tray
from table_node.polling import PolledReaders
from table_node.readers import checked_feed

MISHAPS = ("hang", "unplug", "plug", "overheat", "cool")


class _ClockWithInbox(PacedClock):
    """Runs what other threads ask for between the driver's steps, so the models need no locks."""

    def __init__(self) -> None:
        super().__init__()
        self.inbox: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()

    def now_ms(self) -> int:
        while not self.inbox.empty():
            self.inbox.get()()
        return super().now_ms()


class ModelledReaders(PolledReaders):
    def __init__(self, flat_trays: Collection[Tray] = ()) -> None:
        clock = _ClockWithInbox()
        self._inbox = clock.inbox
        self._fields = {tray: Field(clock) for tray in TRAYS}
        self._chips: dict[Tray, Rc522Model | Pn5180Model] = {}
        readers: dict[Tray, TrayReader] = {}
        for tray, field in self._fields.items():
            if tray in flat_trays:
                pn5180 = self._chips[tray] = Pn5180Model(field, clock)
                readers[tray] = FlatTray(pn5180, clock)
            else:
                rc522 = self._chips[tray] = Rc522Model(field, clock)
                readers[tray] = SlotTray(SpiRegisters(rc522.transfer, rc522.set_reset), clock)
        super().__init__(readers, clock)

    def feed(self, tray: str, uids: Sequence[str]) -> None:
        """Roll tags past a slot tray, lay them on a flat one, or name one of ``MISHAPS``."""
        mishap = uids[0] if len(uids) == 1 and uids[0] in MISHAPS else None
        name, tags = checked_feed(tray, () if mishap else uids)
        chip, field = self._chips[name], self._fields[name]
        if mishap == "hang":
            self._inbox.put(chip.hang)
        elif mishap in ("overheat", "cool"):
            self._inbox.put(partial(setattr, chip, "hot", mishap == "overheat"))
        elif mishap:
            self._inbox.put(partial(setattr, chip, "unplugged", mishap == "unplug"))
        else:
            flat = isinstance(chip, Pn5180Model)
            raw = [bytes.fromhex(tag.replace(":", "")) for tag in tags]
            if any((len(uid) == 8) != flat for uid in raw):
                raise ValueError("a PN5180 reads only 8-byte UIDs, and an RC522 only the others")
            self._inbox.put(partial(field.lay if flat else field.roll, raw))
