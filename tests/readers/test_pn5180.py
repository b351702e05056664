"""The PN5180 driver's faults, and the model held to raw frames that no driver of ours made."""

import pytest

from firmware_bridge.models.clock import VirtualClock
from firmware_bridge.models.field import Field
from firmware_bridge.models.pn5180 import HostError, Pn5180Model
from firmware_bridge.readers.fault import Overheated, ReaderFault
from firmware_bridge.readers.pn5180 import GARBLED, Pn5180

UID = bytes.fromhex("e0040150b59414c4")
OTHER = bytes.fromhex("e0040150b59414d4")
ANYONE = b"\x26\x01\x00"
SET_UP = ("110d8d", "1600")
REARM = ("0003ffffffff", "0200f8ffffff", "010003000000")


class Bench:
    def __init__(self, *uids, **options):
        self.clock = VirtualClock()
        self.field = Field(self.clock)
        self.field.lay(uids)
        self.chip = Pn5180Model(self.field, self.clock, **options)
        self.radio = Pn5180(self.chip, self.clock)

    def send(self, *frames, pause_us=1100):
        for frame in frames:
            answer = self.chip.transfer(bytes.fromhex(frame))
            self.clock.sleep_us(pause_us)
        return answer.hex()

    def read(self, register):
        return self.send(f"04{register:02x}", "ffffffff", pause_us=20)


def test_the_model_gives_what_a_real_board_logged_for_one_tag():
    bench = Bench(UID)
    assert bench.read(0x02) == "04000000"
    bench.send(*SET_UP, *REARM)
    bench.send("0900260100", pause_us=5600)
    assert bench.read(0x13) == "00000000"  # Still on the air.
    bench.clock.sleep_us(200)
    assert int.from_bytes(bytes.fromhex(bench.read(0x02)), "little") & 0x4007 == 0x4007
    assert bench.read(0x13) == "0a000000"
    assert bench.send("0a00", "ff" * 10) == "0000c41494b5500104e0"


@pytest.mark.parametrize("set_up", [("110d8d",), ("1600",), ("110080", "1600")])
def test_modelled_tags_need_the_field_and_the_right_protocol(set_up):
    bench = Bench(UID)
    bench.send(*set_up, *REARM)
    bench.send("0900260100", pause_us=10_000)
    assert bench.read(0x13) == "00000000"


@pytest.mark.parametrize(("tx_config", "status"), [(["02183ffbffff"], "0a"), ([], "00")])
def test_the_model_moves_to_the_next_slot_only_on_a_bare_eof(tx_config, status):
    bench = Bench(UID)
    bench.send(*SET_UP, *REARM, "0900060100", *tx_config, *(*REARM, "0900") * 4)
    bench.clock.sleep_us(5000)
    assert bench.read(0x13) == status + "000000"


def test_the_model_complains_of_a_frame_while_busy():
    with pytest.raises(HostError, match="busy"):
        Bench().send(*SET_UP, pause_us=0)


def test_the_model_complains_of_talking_over_a_tag():
    bench = Bench(UID)
    bench.send(*SET_UP, *REARM)
    with pytest.raises(HostError, match="t2"):
        bench.send("0900260100", *REARM, "0900260100")


@pytest.mark.parametrize(("sees", "status"), [(True, "0a000500"), (False, "0a000100")])
def test_a_collision_is_a_garble_however_the_board_shows_it(sees, status):
    bench = Bench(UID, OTHER, sees_collisions=sees)
    bench.radio.reset()
    assert bench.radio.exchange(ANYONE, 10) == GARBLED
    assert bench.read(0x13) == status


@pytest.mark.parametrize("sticks", [False, True])
def test_a_tag_that_leaves_as_it_answers_is_a_garble_and_no_fault(sticks):
    bench = Bench(sticks=sticks)
    bench.radio.reset()
    bench.field.visit(UID, after_ms=-5, for_ms=9)
    assert bench.radio.exchange(ANYONE, 10) == GARBLED
    bench.field.lay([UID])
    bench.clock.sleep_us(1000)
    assert bench.radio.exchange(ANYONE, 10) == b"\x00\x00" + UID[::-1]


@pytest.mark.parametrize("floats_high", [False, True])
def test_a_missing_chip_is_a_fault_within_35_ms(floats_high):
    bench = Bench(floats_high=floats_high)
    bench.chip.unplugged = True
    with pytest.raises(ReaderFault):
        bench.radio.reset()
    assert bench.clock.now_ms() < 35


def test_a_hang_lasts_until_a_reset():
    bench = Bench(UID)
    bench.radio.reset()
    bench.chip.hang()
    with pytest.raises(ReaderFault, match="BUSY"):
        bench.radio.exchange(ANYONE, 10)
    bench.radio.reset()
    assert bench.radio.exchange(ANYONE, 10)


@pytest.mark.parametrize(("frame", "why"), [("1700", "field"), ("0212feffffff", "settings")])
def test_the_check_notices_what_the_chip_has_lost(frame, why):
    bench = Bench()
    bench.radio.reset()
    bench.clock.sleep_us(100)
    bench.send(frame)
    with pytest.raises(ReaderFault, match=why):
        bench.radio.check()


def test_a_refused_command_is_a_fault():
    bench = Bench()
    bench.radio.reset()
    with pytest.raises(ReaderFault, match="refused"):
        bench.radio.exchange(bytes(261), 0)


def test_the_field_comes_on_beside_another_readers():
    bench = Bench(UID)
    bench.chip.hears_another_field = True
    bench.send(*SET_UP)
    assert not bench.chip.air.tags.powered
    bench.radio.reset()
    assert bench.radio.exchange(ANYONE, 10)


@pytest.mark.parametrize("action", [Pn5180.check, lambda radio: radio.exchange(ANYONE, 10)])
def test_overheating_is_told_from_an_empty_tray_and_from_other_faults(action):
    bench = Bench(UID)
    bench.radio.reset()
    bench.chip.hot = True
    with pytest.raises(Overheated):
        action(bench.radio)


def test_the_model_writes_and_reads_many_registers_as_the_datasheet_lays_them_out():
    bench = Bench()
    bench.send("03" + "180103000000" + "180230000000" + "1803feffffff" + "1201aa000000")
    assert bench.send("051218", "ff" * 8) == "aa00000032000000"
    bench.send("03180400000000")  # There is no fourth action.
    assert bench.read(0x02) == "04000200"


def test_the_model_charges_a_long_command_for_its_bytes_and_its_registers():
    bench = Bench()
    bench.send("03" + "180103000000" * 3, pause_us=30)
    assert bench.clock.now_us == 142 + 19 * 8 + 30
    assert bench.chip.busy()


def test_a_transmission_that_starts_late_is_still_answered():
    bench = Bench(UID)
    bench.radio.reset()
    send = bench.chip._send

    def send_late(*arguments, **options):
        bench.clock.now_us += 1500
        send(*arguments, **options)
        bench.clock.now_us -= 1500

    bench.chip._send = send_late
    assert bench.radio.exchange(ANYONE, 10) == b"\x00\x00" + UID[::-1]
