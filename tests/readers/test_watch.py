"""A reader that hangs or dies is noticed, reset and reported, while the other tray plays on."""

import pytest

from firmware_bridge.models.clock import VirtualClock
from firmware_bridge.models.field import Field
from firmware_bridge.models.pn5180 import Pn5180Model
from firmware_bridge.models.rc522 import Rc522Model
from firmware_bridge.readers.flat import FlatTray
from firmware_bridge.readers.rc522 import SpiRegisters
from firmware_bridge.readers.slot import SlotTray
from firmware_bridge.readers.watch import Watch


class Table:
    """Tray a is the kind under test, and tray b a slot tray."""

    def __init__(self, flat):
        self.clock = clock = VirtualClock()
        self.fields = {tray: Field(clock) for tray in "ab"}
        self.chip = (Pn5180Model if flat else Rc522Model)(self.fields["a"], clock)
        self.uid = bytes.fromhex("E004015000000001" if flat else "04000000000001")
        readers = {"a": FlatTray(self.chip, clock) if flat else self._slot(self.chip)}
        readers["b"] = self._slot(Rc522Model(self.fields["b"], clock))
        self.statuses, self.seen = [], {"a": [], "b": []}
        self._watch = Watch(readers, clock, self)
        self.wait(1)

    def _slot(self, chip):
        return SlotTray(SpiRegisters(chip.transfer, chip.set_reset), self.clock)

    def tags(self, tray, flat, uids):
        self.seen[tray] += uids

    def health(self, tray, status):
        if tray == "a":
            self.statuses.append(status)

    def wait(self, seconds):
        until = self.clock.now_ms() + seconds * 1000
        while self.clock.now_ms() < until:
            self.clock.sleep_us(self._watch.step() * 1000)


@pytest.fixture(params=[False, True], ids=["rc522", "pn5180"])
def table(request):
    return Table(flat=request.param)


def test_a_hung_reader_is_reset_and_a_resting_tag_is_not_reported_again(table):
    table.fields["a"].lay([table.uid])
    table.wait(1)
    table.chip.hang()
    table.wait(2)
    assert table.statuses == ["ok", "resetting", "ok"]
    assert table.seen["a"] == [table.uid]


def test_a_dead_reader_costs_the_other_tray_no_chip_and_comes_back(table):
    chips = [bytes([4, 0, 0, 0, 0, 1, n]) for n in range(40)]
    table.fields["b"].roll(chips)
    table.chip.unplugged = True
    table.wait(6)
    assert (table.statuses, table.seen["b"]) == (["ok", "resetting", "dead"], chips)
    table.chip.unplugged = False
    table.fields["a"].lay([table.uid])
    table.wait(2)
    assert (table.statuses[-1], table.seen["a"]) == ("ok", [table.uid])


def test_an_overheated_reader_says_so_until_it_has_cooled_and_loses_no_tag(table):
    table.fields["a"].lay([table.uid])
    table.wait(1)
    table.chip.hot = True
    table.wait(12)
    assert table.statuses == ["ok", "overheated"]
    table.chip.hot = False
    table.wait(10)
    assert (table.statuses, table.seen["a"]) == (["ok", "overheated", "ok"], [table.uid])
