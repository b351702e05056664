"""Each pass is reported once. The shipped Watch polls two modelled trays."""

import random

import pytest

from firmware_bridge.models.clock import VirtualClock
from firmware_bridge.models.field import Field
from firmware_bridge.models.rc522 import TX_CONTROL, Rc522Model
from firmware_bridge.models.type_a_tag import PatientTag, RestlessTag, TypeATag
from firmware_bridge.readers.fault import ReaderFault
from firmware_bridge.readers.rc522 import SpiRegisters
from firmware_bridge.readers.slot import SlotTray
from tests.benchmarks.slot_tray import (
    STAND_INS,
    Ours,
    OursOnAPi,
    Score,
    empty_poll,
    one_read,
    roll,
    roll_in_runs,
)
from tests.support.programs import python_package

BADGE = bytes.fromhex("04a1b2c3d4e5f6")
CHIPS = [b"\x04\xa1\xb2" + random.Random(n).randbytes(4) for n in range(40)]


class Table:
    def __init__(self, **options):
        self.clock = VirtualClock()
        self.field, self.other_field = Field(self.clock), Field(self.clock)
        self.model = Rc522Model(self.field, self.clock, **options)
        self.other_model = Rc522Model(self.other_field, self.clock)
        self.node = Ours({"a": self.model, "b": self.other_model}, self.clock)

    def run(self, ms):
        end_ms = self.clock.now_ms() + ms
        while self.clock.now_ms() < end_ms:
            self.node.step()
        return [uid for _, uid in self.node.reports]


@pytest.mark.parametrize("speed", [0.02, 0.1, 0.4])
def test_chips_are_reported_once_and_in_order_at_any_speed(speed):
    table = Table()
    table.field.roll(CHIPS[:6], speed, field_mm=50)
    assert table.run(400 / speed) == CHIPS[:6]


@pytest.mark.parametrize("make_tag", [TypeATag, PatientTag, RestlessTag])
def test_a_badge_held_through_noise_and_rolling_chips_is_one_tap(make_tag):
    table = Table(noise=0.03, make_tag=make_tag)
    table.field.visit(BADGE, for_ms=10_000)
    table.field.visit(BADGE, after_ms=10_100, for_ms=100)  # It would show here if forgotten.
    table.run(3000)
    table.field.roll(CHIPS[:10], speed=0.1)
    assert table.run(8000) == [BADGE, *CHIPS[:10]]


@pytest.mark.parametrize("seed", range(10))
def test_flicker_at_the_fields_edge_is_one_pass(seed):
    chance, table, at_ms = random.Random(seed), Table(), 0
    for _ in range(20):
        stay_ms = chance.uniform(45, 300)
        table.field.visit(BADGE, at_ms, stay_ms)
        at_ms += stay_ms + chance.uniform(1, 200)
    assert table.run(at_ms) == [BADGE]


def test_a_tag_too_faint_to_read_has_not_gone():
    table = Table()
    table.field.visit(BADGE, for_ms=100)
    for at_ms in range(100, 700, 10):
        table.field.visit(BADGE, at_ms, for_ms=9)
    table.field.visit(BADGE, 700, for_ms=100)
    assert table.run(1000) == [BADGE]


def test_a_chip_that_comes_back_is_reported_again():
    table = Table()
    for turn in range(20):
        table.field.visit(BADGE, after_ms=turn * 451, for_ms=100)
    assert table.run(10_000) == [BADGE] * 20


@pytest.mark.parametrize(("count", "speed"), [(6, 0.3), (20, 0.6)])
def test_chips_that_go_round_in_an_unbroken_run_count_each_time(count, speed):
    table = Table()
    table.field.roll(CHIPS[:count] * 5, speed, field_mm=50)
    assert table.run(8000) == CHIPS[:count] * 5


def test_a_chip_comes_back_while_a_badge_is_held():
    table = Table()
    table.field.visit(BADGE)
    table.field.visit(CHIPS[0], after_ms=100, for_ms=100)
    table.field.visit(CHIPS[0], after_ms=650, for_ms=100)
    assert table.run(1000) == [BADGE, CHIPS[0], CHIPS[0]]


def test_a_stall_of_the_host_is_no_absence():
    table = Table()
    table.field.visit(BADGE, for_ms=3000)
    table.field.visit(BADGE, after_ms=3200)
    table.run(100)
    table.clock.sleep_us(2_950_000)
    assert table.run(1000) == [BADGE]


def field_off(model):
    model.transfer(bytes([TX_CONTROL << 1, 0x80]))


@pytest.mark.parametrize("harm", [Rc522Model.hang, Rc522Model.brown_out, field_off])
@pytest.mark.parametrize("at_ms", [100, 550, 900])
def test_a_reset_does_not_repeat_a_held_badge(harm, at_ms):
    table = Table()
    table.field.visit(BADGE)
    table.run(at_ms)
    harm(table.model)
    table.field.visit(CHIPS[0], after_ms=600, for_ms=100)
    assert table.run(1500) == [BADGE, CHIPS[0]]
    assert table.node.faults == 1


def test_a_dead_reader_costs_the_other_tray_no_chip():
    table = Table()
    table.field.visit(BADGE)
    table.run(100)
    table.model.unplugged = True
    table.other_field.roll(CHIPS, field_mm=30)
    table.run(6000)
    table.model.unplugged = False
    assert table.run(2000) == [BADGE, *CHIPS]


def test_a_hang_at_any_moment_of_a_read_neither_loses_nor_doubles_a_tag():
    for fatal in range(1, 150):
        clock = VirtualClock()
        field = Field(clock)
        model = Rc522Model(field, clock)
        hang_at = []

        def transfer(data, model=model, hang_at=hang_at):
            if model.transfers in hang_at:
                model.hang()
            return model.transfer(data)

        tray = SlotTray(SpiRegisters(transfer, model.set_reset), clock)
        field.lay([BADGE])
        tray.reset()
        hang_at.append(model.transfers + fatal)
        passed = []
        for _ in range(4):
            try:
                passed += tray.poll() or []
            except ReaderFault:
                tray.reset()
        assert passed == [BADGE], fatal


def test_noise_is_never_a_fault():
    table = Table(noise=0.5)
    table.field.roll(CHIPS, field_mm=50)
    assert set(table.run(6000)) <= set(CHIPS)
    assert table.node.faults == 0


def test_an_empty_poll_is_cheap_even_just_after_a_chip():
    assert empty_poll(Ours)[0] == 8
    table = Table()
    table.field.visit(BADGE, for_ms=50)
    assert table.run(60) == [BADGE]
    for _ in range(30):
        before = table.model.transfers
        table.node.poll("a")
        assert table.model.transfers - before <= 40
        table.clock.sleep_us(20_000)


@pytest.mark.parametrize("field_mm", [30, 50])
def test_touching_chips_through_both_trays_with_noise(field_mm):
    assert roll(Ours, 300, field_mm) == Score(300, missed=0, doubled=0, invented=0, faults=0)


def test_the_benchmark_counts_misses_when_chips_are_too_fast():
    score = roll(Ours, 100, 30, speed=2)
    assert score.missed > 20
    assert score.doubled == score.invented == 0


def test_no_chip_is_missed_at_half_a_metre_a_second():
    assert roll_in_runs(Ours, 200, 30, speed=0.5) == Score(200, 0, 0, 0, 0)


def test_a_pi_reads_a_chip_in_as_few_transfers_as_a_pico(monkeypatch):
    python_package("mfrc522")
    monkeypatch.syspath_prepend(STAND_INS)
    monkeypatch.setattr("spidev.DEVICES", {})
    assert one_read(OursOnAPi) == pytest.approx(one_read(Ours))
    assert roll_in_runs(OursOnAPi, 100, 30, speed=0.5) == Score(100, 0, 0, 0, 0)


def test_a_badge_that_was_out_of_earshot_is_called_again_once_chips_stop_rolling():
    table = Table()
    table.field.visit(BADGE, for_ms=1500)
    table.field.visit(BADGE, after_ms=1550)  # It would show here if forgotten.
    table.run(200)
    table.model.needs_gain_db = 48
    table.run(120)
    table.model.needs_gain_db = 0
    assert table.run(1500) == [BADGE]


def test_a_gain_is_taken_up_without_a_fault_and_outlasts_a_reset():
    table = Table(needs_gain_db=43)
    table.field.roll(CHIPS[:2])
    assert table.run(600) == []
    table.node._trays["a"].gain = 43
    table.field.roll(CHIPS[2:4])
    assert (table.run(1200), table.node.faults) == (CHIPS[2:4], 0)
    table.model.hang()
    table.run(200)
    assert (table.node.faults, table.model.gain_db, table.other_model.gain_db) == (1, 43, 33)
