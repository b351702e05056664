"""The model against the datasheet and the standard, with none of our driver in between."""

import math
import os
import subprocess
import sys
from pathlib import Path

import pytest

from firmware_bridge.models import rc522 as reg
from firmware_bridge.models.clock import VirtualClock
from firmware_bridge.models.field import Field
from tests.benchmarks.slot_tray import STAND_INS
from tests.support.programs import python_package

UID = bytes.fromhex("deadbeef")


class Bench:
    def __init__(self, *uids, **options):
        self.clock = VirtualClock()
        self.field = Field(self.clock)
        # A quick host, so that a test can look inside a frame's air time.
        self.model = reg.Rc522Model(self.field, self.clock, overhead_us=24, **options)
        self.field.lay(uids)
        self.write(reg.T_MODE, 0x80)
        self.write(reg.T_PRESCALER, 0xA9)
        self.write(reg.T_RELOAD_LOW, 40)
        self.write(reg.TX_ASK, 0x40)
        self.write(reg.TX_CONTROL, 0x83)
        self.clock.sleep_us(5000)

    def write(self, register, *values):
        self.model.transfer(bytes([register << 1, *values]))

    def read(self, register):
        return self.model.transfer(bytes([0x80 | register << 1, 0]))[1]

    def send(self, frame, framing=0, wait_us=3000):
        self.write(reg.COMMAND, reg.IDLE)
        self.write(reg.COM_IRQ, 0x7F)
        self.write(reg.BIT_FRAMING, framing)
        self.write(reg.FIFO_DATA, *bytes.fromhex(frame))
        self.write(reg.COMMAND, reg.TRANSCEIVE)
        self.write(reg.BIT_FRAMING, 0x80 | framing)
        self.clock.sleep_us(wait_us)
        count = self.read(reg.FIFO_LEVEL)
        return self.model.transfer(bytes([0x80 | reg.FIFO_DATA << 1] * count + [0]))[1:].hex()


@pytest.mark.parametrize(("data", "crc"), [("0000", "a01e"), ("1234", "26cf"), ("5000", "57cd")])
def test_the_coprocessor_gives_the_standards_crcs(data, crc):
    bench = Bench()
    bench.write(reg.MODE, 0x3D)
    bench.write(reg.FIFO_DATA, *bytes.fromhex(data))
    bench.write(reg.COMMAND, reg.CALC_CRC)
    assert bench.read(reg.DIV_IRQ) == reg.CRC_IRQ
    assert bytes([bench.read(reg.CRC_LOW), bench.read(reg.CRC_HIGH)]).hex() == crc


def test_the_fifo_holds_64_bytes():
    bench = Bench()
    bench.write(reg.FIFO_DATA, *range(65))
    assert (bench.read(reg.FIFO_LEVEL), bench.read(reg.ERROR)) == (64, reg.BUFFER_OVFL)
    bench.write(reg.FIFO_LEVEL, 0x80)
    assert (bench.read(reg.FIFO_LEVEL), bench.read(reg.ERROR)) == (0, 0)


def test_silence_runs_the_timer_out_and_an_answer_stops_it():
    empty, full = Bench(), Bench(UID)
    empty.send("26", 7, wait_us=900)
    assert empty.read(reg.COM_IRQ) == reg.TX_IRQ
    empty.clock.sleep_us(200)
    assert empty.read(reg.COM_IRQ) == reg.TX_IRQ | reg.TIMER_IRQ
    full.send("26", 7)
    assert full.read(reg.COM_IRQ) == reg.TX_IRQ | reg.RX_IRQ


def test_an_answer_takes_air_time():
    assert Bench(UID).send("26", 7, wait_us=200) == ""


def test_a_tag_goes_from_idle_to_halt_and_is_woken():
    bench = Bench(UID)
    assert [bench.send("26", 7) for _ in range(3)] == ["0400", "", "0400"]
    assert bench.send("9320") == "deadbeef22"
    bench.write(reg.TX_MODE, 0x80)  # The chip adds the CRC.
    assert bench.send("9370deadbeef22") == "08b6dd"
    assert bench.send("5000") == ""
    bench.write(reg.TX_MODE, 0x00)
    assert [bench.send(frame, 7) for frame in ("26", "52", "26", "26")] == ["", "0400", "", ""]
    bench.write(reg.TX_CONTROL, 0x80)
    assert bench.send("52", 7) == ""
    bench.write(reg.TX_CONTROL, 0x83)
    assert [bench.send("26", 7) for _ in range(3)] == ["", "", "0400"]  # 5 ms to power up.


@pytest.mark.parametrize(("coll_pos", "shown"), [("fifo", 9), ("uid", 17), ("invalid", 0x20)])
def test_a_collision_clears_what_follows_and_shows_its_place(coll_pos, shown):
    bench = Bench(UID, bytes.fromhex("deadbfef"), coll_pos=coll_pos)
    bench.write(reg.COLL, 0)
    bench.send("26", 7)
    assert bench.send("9332de01", 0x22) == "ac010000"
    assert bench.read(reg.ERROR) & reg.COLL_ERR
    assert bench.read(reg.COLL) == shown


def test_a_tag_that_leaves_cuts_its_answer_short():
    bench = Bench(UID)
    bench.send("26", 7)
    bench.field.visits()[0].leaves_us = bench.clock.now_us + 750
    assert bench.send("9320") == "dead0e"
    assert bench.read(reg.CONTROL) & 7 == 4


def test_the_reset_line_silences_the_chip_until_its_crystal_starts():
    bench = Bench()
    bench.model.set_reset(False)
    bench.model.set_reset(True)
    assert bench.read(reg.VERSION) == 0
    bench.clock.sleep_us(1500)
    assert (bench.read(reg.VERSION), bench.read(reg.TX_CONTROL)) == (0x92, 0x80)


def test_noise_spoils_its_share_of_frames_each_way():
    bench = Bench(UID, noise=0.1)
    bench.send("26", 7)
    spoiled = 0
    for _ in range(1000):
        bench.write(reg.TX_CONTROL, 0x80, 0x83)
        bench.clock.sleep_us(5000)
        spoiled += bench.send("26", 7) != "0400" or bench.read(reg.ERROR) != 0
    assert math.isclose(spoiled, 1000 * (1 - 0.9**2), abs_tol=40)


PACKAGE = """
import mfrc522, spidev
from tests.readers.test_rc522_model import UID, Bench

spidev.DEVICES[0, 0] = (bench := Bench(UID)).model
reader = mfrc522.MFRC522(0, 0, pin_mode=11, pin_rst=25)
bench.clock.sleep_us(5000)
print(reader.MFRC522_Request(reader.PICC_REQIDL)[1])
uid = reader.MFRC522_Anticoll()[1]
print(bytes(uid).hex(), reader.MFRC522_SelectTag(uid))
"""


def test_the_mfrc522_package_reads_and_selects_a_tag():
    python_package("mfrc522")
    said = subprocess.check_output(
        [sys.executable, "-c", PACKAGE],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONPATH": str(STAND_INS)},
        text=True,
    )
    assert said.split() == ["16", "deadbeef22", "8"]
