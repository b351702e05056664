"""Chips rolling through two modelled slot trays: ``python -m tests.benchmarks.slot_tray``."""

import importlib.util
import math
import random
import sys
from collections import Counter
from contextlib import ExitStack
from dataclasses import astuple, dataclass
from pathlib import Path

import click

from firmware_bridge.models.clock import VirtualClock
from firmware_bridge.models.field import Field
from firmware_bridge.models.rc522 import Rc522Model
from firmware_bridge.models.type_a_air import FRAME_DELAY_US, air_us
from firmware_bridge.readers.rc522 import SpiRegisters
from firmware_bridge.readers.slot import SlotTray
from firmware_bridge.readers.watch import Watch
from table_node.readers import ReaderSpec
from table_node.spi import Rc522OnAPi

STAND_INS = Path(__file__).parents[1] / "support" / "pi_stand_ins"
SPEEDS = (0.3, 0.5, 0.6, 0.7, 0.8, 1.0, 1.2)
RUN = 100


class StallingClock(VirtualClock):
    """The host stops once a second, wherever it happens to be."""

    def __init__(self, stall_ms):
        super().__init__()
        self._stall_us = stall_ms * 1000
        self._next_us = 1e6

    def sleep_us(self, us):
        self.now_us += us
        if self.now_us >= self._next_us:
            self.now_us += self._stall_us
            self._next_us += 1e6


class Ours:
    """The shipped Watch. Its chips have 7-byte UIDs that share three bytes: the slowest to tell."""

    name = "Pico"
    prefix = b"\x04\x5a\xc3"

    def __init__(self, models, clock):
        self.reports = []
        self.faults = 0
        self._clock = clock
        self._trays = {tray: SlotTray(self.bus(model), clock) for tray, model in models.items()}
        self._watch = Watch(self._trays, clock, self)
        self._watch.step()

    def bus(self, model):
        return SpiRegisters(model.transfer, model.set_reset)

    def tags(self, tray, flat, uids):
        self.reports += [(tray, uid) for uid in uids]

    def health(self, tray, status):
        self.faults += status != "ok"

    def poll(self, tray):
        self._trays[tray].poll()

    def step(self):
        self._clock.sleep_us(self._watch.step() * 1000)


class OursOnAPi(Ours):
    """The node's own bus and the real mfrc522 package, over the stand-ins for a Pi."""

    name = "Pi"

    def bus(self, model):
        import spidev

        spidev.DEVICES[0, 0] = model  # An open device keeps the model that it found.
        bus = Rc522OnAPi(ReaderSpec.parse("rc522:0.0"), ExitStack())
        bus.set_reset = model.set_reset
        return bus


class Package:
    """mfrc522 gets 4-byte UIDs and no rest, and an id that is the same as the last is dropped."""

    name = "mfrc522"
    prefix = b""
    faults = 0

    def __init__(self, models, clock):
        import mfrc522
        import spidev

        self.reports = []
        self._last = {}
        self._readers = {}
        for device, (tray, model) in enumerate(models.items()):
            spidev.DEVICES[0, device] = model
            self._readers[tray] = mfrc522.MFRC522(0, device, pin_mode=11, pin_rst=25 - device)

    def poll(self, tray):
        reader = self._readers[tray]
        if reader.MFRC522_Request(reader.PICC_REQIDL)[0] == reader.MI_OK:
            status, answer = reader.MFRC522_Anticoll()
            if status == reader.MI_OK and answer != self._last.get(tray):
                self._last[tray] = answer
                self.reports.append((tray, bytes(answer[:4])))

    def step(self):
        for tray in self._readers:
            self.poll(tray)


@dataclass
class Score:
    chips: int
    missed: int
    doubled: int
    invented: int
    faults: int

    def __str__(self):
        return f"{self.missed} ({self.missed / self.chips:.2%}) | {self.doubled} | {self.invented}"


def roll(driver, chips, field_mm, speed=0.3, stall_ms=0, noise=0.01, seed=1):
    """Half the chips go through each tray, both at once."""
    chance = random.Random(seed)
    clock = StallingClock(stall_ms)
    fields = {tray: Field(clock) for tray in "ab"}
    models = {
        tray: Rc522Model(field, clock, noise=noise, seed=chance.getrandbits(32))
        for tray, field in fields.items()
    }
    reader = driver(models, clock)
    rolled, end_us = set(), 0
    for tray, field in fields.items():
        clock.sleep_us(chance.uniform(0, 10_000))
        uids = [driver.prefix + n.to_bytes(4) for n in chance.sample(range(2**32), chips // 2)]
        rolled |= {(tray, uid) for uid in uids}
        end_us = max(end_us, field.roll(uids, speed, field_mm)[-1].leaves_us)
    while clock.now_us < end_us + 500_000:
        reader.step()
    counts = Counter(reader.reports)
    return Score(
        chips=len(rolled),
        missed=len(rolled - counts.keys()),
        doubled=sum(counts[each] > 1 for each in rolled),
        invented=len(counts.keys() - rolled),
        faults=reader.faults,
    )


def roll_in_runs(driver, chips, field_mm, speed, stall_ms=0):
    """Each run has its own seed, and so its own lag between the trays and its own first chips."""
    seeds = range(math.ceil(chips / RUN))
    scores = [roll(driver, RUN, field_mm, speed, stall_ms, seed=seed) for seed in seeds]
    return Score(*map(sum, zip(*map(astuple, scores), strict=True)))


def empty_poll(driver):
    """Its SPI transfers, and its modelled milliseconds."""
    clock = VirtualClock()
    model = Rc522Model(Field(clock), clock)
    reader = driver({"a": model}, clock)
    transfers, start_us = model.transfers, clock.now_us
    reader.poll("a")
    return model.transfers - transfers, (clock.now_us - start_us) / 1000


def one_read(driver):
    """A poll that finds one chip: its SPI transfers, its milliseconds, and those on the air."""
    clock = VirtualClock()
    field = Field(clock)
    model = Rc522Model(field, clock)
    reader = driver({"a": model}, clock)
    field.visit(driver.prefix + bytes(4))
    clock.sleep_us(10_000)
    spans, end_frame = [], model.air.end_frame

    def timed(frame, now_us):
        answer = end_frame(frame, now_us)
        spans.append(air_us(frame.length) if frame else 0)
        spans.append(FRAME_DELAY_US + air_us(answer.bits.length) if answer else 0)
        return answer

    model.air.end_frame = timed
    transfers, start_us = model.transfers, clock.now_us
    reader.poll("a")
    return model.transfers - transfers, (clock.now_us - start_us) / 1000, sum(spans) / 1000


@click.command()
@click.option("--chips", type=click.IntRange(20), default=10_000, show_default=True)
def main(chips):
    """The mfrc522 package and the speed sweep get a tenth of the chips."""
    sys.path.insert(0, str(STAND_INS))
    sample = math.ceil(chips / 10)
    sizes = {Ours: chips}
    if importlib.util.find_spec("mfrc522"):
        sizes |= {OursOnAPi: chips, Package: sample}
    else:
        print("For a Pi, and to compare with the package: pip install --no-deps mfrc522==0.0.7\n")

    print("| Driver | Transfers in an empty poll | Time |\n|---|---|---|")
    for driver in sizes:
        print("| {} | {} | {:.1f} ms |".format(driver.name, *empty_poll(driver)))

    print("\n| Driver | Transfers to read a chip | Time | Of that, on the air |\n|---|---|---|---|")
    for driver in (it for it in sizes if it is not Package):
        print("| {} | {} | {:.1f} ms | {:.1f} ms |".format(driver.name, *one_read(driver)))

    print("\n| Driver | Speed | Stall | Chips | Missed | Doubled | Invented | Resets |")
    print("|---" * 8 + "|")
    for driver, size in sizes.items():
        for speed, stall_ms in ((0.5, 0), (0.3, 40)):
            score = roll_in_runs(driver, size, 30, speed, stall_ms)
            case = f"{driver.name} | {speed} m/s | {stall_ms} ms | {score.chips:,}"
            print(f"| {case} | {score} | {score.faults} |", flush=True)

    cases = [(Ours, 50), *((driver, 30) for driver in sizes)]
    print("\n| Missed at | " + " | ".join(f"{d.name}, {mm} mm" for d, mm in cases) + " |")
    print("|---" * (1 + len(cases)) + "|")
    wrong = Counter()
    for speed in SPEEDS:
        scores = [roll_in_runs(driver, sample, field_mm, speed) for driver, field_mm in cases]
        for (driver, _), score in zip(cases, scores, strict=True):
            wrong[driver.name] += score.doubled + score.invented
        cells = " | ".join(f"{score.missed / score.chips:.1%}" for score in scores)
        print(f"| {speed} m/s | {cells} |", flush=True)
    print("\nDoubled or invented in the sweep:", dict(wrong))


if __name__ == "__main__":
    main()
