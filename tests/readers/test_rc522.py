"""Setting the chip up, and noticing each way in which it fails."""

import random

import pytest

from firmware_bridge.models.clock import VirtualClock
from firmware_bridge.models.field import Field
from firmware_bridge.models.rc522 import COM_IRQ, TX_CONTROL, Rc522Model
from firmware_bridge.readers.fault import ReaderFault
from firmware_bridge.readers.rc522 import GAINS, Rc522, SpiRegisters


def wired(**options):
    clock = VirtualClock()
    field = Field(clock)
    field.visit(b"\1\2\3\4")
    model = Rc522Model(field, clock, **options)
    bus = SpiRegisters(model.transfer, model.set_reset)
    return Rc522(bus, clock), model, bus, clock


def hears_the_tag(chip):
    return chip.exchange(b"\x26", last_bits=7).data == b"\x04\x00"


@pytest.mark.parametrize("version", [0x91, 0x92, 0x88, 0x89, 0x82, 0xB2, 0x12])
def test_genuine_chips_and_clones_work(version):
    chip, *_ = wired(version=version)
    chip.reset()
    chip.check()
    assert hears_the_tag(chip)


def test_it_works_without_a_reset_wire_whatever_was_set_before():
    _, model, bus, clock = wired()
    for register in range(0x11, 0x30):
        bus.write(register, 0xF3)
    chip = Rc522(SpiRegisters(model.transfer, lambda high: None), clock)
    chip.reset()
    assert hears_the_tag(chip)


@pytest.mark.parametrize("floating", [0x00, 0xFF])
@pytest.mark.parametrize("action", [Rc522.reset, Rc522.check, hears_the_tag])
def test_an_unplugged_chip_is_a_fault_that_takes_little_time(action, floating):
    chip, model, _, clock = wired()
    chip.reset()
    model.unplugged, model.floating = True, floating
    start_us = clock.now_us
    with pytest.raises(ReaderFault):
        action(chip)
    # Only a reset is repeated while the chip stays away; an exchange fails once.
    assert clock.now_us - start_us < (40_000 if action is hears_the_tag else 15_000)
    model.unplugged = False
    chip.reset()
    assert hears_the_tag(chip)


def test_a_floating_line_is_never_taken_for_a_chip():
    chance = random.Random(0)
    chip = Rc522(
        SpiRegisters(lambda data: chance.randbytes(len(data)), lambda high: None), VirtualClock()
    )
    for _ in range(200):
        with pytest.raises(ReaderFault):
            chip.reset()


@pytest.mark.parametrize("harm", [Rc522Model.hang, Rc522Model.brown_out])
def test_a_chip_that_finishes_no_command_is_a_fault_until_reset(harm):
    chip, model, *_ = wired()
    chip.reset()
    harm(model)
    with pytest.raises(ReaderFault):
        hears_the_tag(chip)
    chip.reset()
    assert hears_the_tag(chip)


def test_a_reset_that_does_not_cure_a_hang_fails():
    _, model, _, clock = wired()
    chip = Rc522(SpiRegisters(model.transfer, lambda high: None), clock)
    model.hang()
    with pytest.raises(ReaderFault):
        chip.reset()


def test_check_notices_a_field_that_went_off():
    chip, _, bus, _ = wired()
    chip.reset()
    bus.write(TX_CONTROL, 0x80)
    with pytest.raises(ReaderFault, match="lost its settings"):
        chip.check()


def test_check_notices_a_chip_that_takes_no_writes():
    chip, _, bus, _ = wired()
    chip.reset()
    chip.exchange(b"\x00")
    assert bus.read(COM_IRQ) & 1
    bus.write = lambda register, value: None
    with pytest.raises(ReaderFault, match="frozen"):
        chip.check()


def test_a_slow_crystal_is_awaited_at_first_and_later_gets_until_the_next_try():
    chip, _, _, clock = wired(start_up_us=40_000)
    chip.reset()
    with pytest.raises(ReaderFault):
        chip.reset()
    clock.sleep_us(1_000_000)
    chip.reset()
    assert hears_the_tag(chip)


def test_a_host_so_slow_that_every_answer_is_there_at_once():
    chip, *_ = wired(overhead_us=50_000)
    chip.reset()
    chip.check()
    assert hears_the_tag(chip)


def test_a_reset_that_leaves_the_flags_stuck_fails():
    _, model, _, clock = wired()

    def frozen(frame):
        answer = model.transfer(frame)
        return b"\0\1" if frame[0] == 0x80 | COM_IRQ << 1 else answer

    with pytest.raises(ReaderFault, match="frozen"):
        Rc522(SpiRegisters(frozen, model.set_reset), clock).reset()


def test_each_gain_is_the_datasheets():
    chip, model, *_ = wired()
    chip.reset()
    assert model.gain_db == chip.gain == 33
    for gain in GAINS:
        chip.set_gain(gain)
        chip.check()
        assert model.gain_db == gain


def test_an_exchange_takes_few_transfers_however_long_its_frame():
    chip, model, *_ = wired()
    chip.reset()
    assert hears_the_tag(chip)
    before = model.transfers
    assert chip.exchange(b"\x93\x20", 5).data == b"\1\2\3\4\4"
    assert model.transfers - before == 7


def test_the_model_charges_a_long_transfer_for_its_bytes():
    _, model, _, clock = wired()
    model.transfer(bytes(2))
    assert clock.now_us == 115
    model.transfer(bytes(12))
    assert clock.now_us == 115 + 115 + 10 * 8
