"""How long a flat tray takes to read a handful, in modelled time. See docs/building/readers.md."""

import math
import random
import statistics
import time
from unittest.mock import patch

from firmware_bridge.models import iso15693 as iso
from firmware_bridge.models.clock import VirtualClock
from firmware_bridge.models.field import Field
from firmware_bridge.models.pn5180 import HOST_US, Pn5180Model
from firmware_bridge.models.pn5180_air import Air
from firmware_bridge.readers.flat import FlatTray
from firmware_bridge.readers.watch import Watch

HANDFUL = 15
TARGET_MS = 500  # For any one drop.
GOAL_MS = 250  # For the median.


def handful(chance, count=HANDFUL):
    """ICODE SLIX UIDs with random serial numbers, which collide more than a run from one reel."""
    return sorted(b"\xe0\x04\x01" + chance.randbytes(5) for _ in range(count))


class Table:
    """Two flat trays on modelled readers, under the shipped Watch."""

    def __init__(self, seed=0, **options):
        self.clock = VirtualClock()
        self.fields = {tray: Field(self.clock) for tray in "ab"}
        self.chips = {
            tray: Pn5180Model(self.fields[tray], self.clock, seed=2 * seed + index, **options)
            for index, tray in enumerate("ab")
        }
        self.trays = {tray: FlatTray(self.chips[tray], self.clock) for tray in "ab"}
        self.reports = {"a": [], "b": []}
        self.statuses = {"a": [], "b": []}
        self.reported_ms = {}
        self._watch = Watch(self.trays, self.clock, self)

    def tags(self, tray, flat, uids):
        self.reports[tray].append(uids)
        self.reported_ms[tray] = self.clock.now_us / 1000

    def health(self, tray, status):
        self.statuses[tray].append(status)

    def run(self, ms, until=lambda: False):
        ends_ms = self.clock.now_ms() + ms
        while self.clock.now_ms() < ends_ms and not until():
            self.clock.sleep_us(self._watch.step() * 1000)

    def shows(self, wanted):
        return all(self.reports[tray][-1:] == [uids] for tray, uids in wanted.items())


def drop(seed, trays, spread_ms=0, **options):
    """Milliseconds from the last chip's landing to the last tray's full report, and the table."""
    chance = random.Random(seed)
    table = Table(seed, **options)
    table.run(100)
    wanted = {tray: handful(chance) for tray in trays}
    after_ms = chance.uniform(0, 100)  # At any point of the polling cycle.
    landed_us = max(
        table.fields[tray].visit(uid, after_ms + chance.uniform(0, spread_ms)).enters_us
        for tray in trays
        for uid in wanted[tray]
    )
    table.run(5000, until=lambda: table.shows(wanted))
    assert table.shows(wanted), f"Seed {seed} was never read in full."
    for tray in trays:
        assert all(set(uids) <= set(wanted[tray]) for uids in table.reports[tray])
    return max(table.reported_ms[tray] for tray in trays) - landed_us / 1000, table


def air_ms(seed):
    """Of one drop's time, how much is frames and the gaps that the standard puts after them."""
    spans, carry = [], Air.carry

    def timed(air, request, starts_us, ends_us):
        answer = carry(air, request, starts_us, ends_us)
        spans.append(
            (air, starts_us, answer.ends_us + iso.T2_US if answer else ends_us + iso.T3_US)
        )
        return answer

    with patch.object(Air, "carry", timed):
        ms, table = drop(seed, "a", noise=0.01)
    air, landed_us = table.chips["a"].air, (table.reported_ms["a"] - ms) * 1000
    return sum(end - start for it, start, end in spans if it is air and start >= landed_us) / 1000


def false_removals(seconds, noise):
    _, table = drop(0, "ab", noise=noise)
    for reports in table.reports.values():
        del reports[:-1]
    table.run(seconds * 1000)
    return sum(
        len(set(reports[index - 1]) - set(reports[index]))
        for reports in table.reports.values()
        for index in range(1, len(reports))
    )


def clearing_ms(seed):
    _, table = drop(seed, "a")
    table.run(1000)
    table.fields["a"].lay([])
    lifted_ms = table.clock.now_us / 1000
    table.run(5000, until=lambda: table.shows({"a": []}))
    return table.reported_ms["a"] - lifted_ms


def empty_poll_transfers():
    table = Table()
    table.run(100)
    before = table.chips["a"].transfers
    table.trays["a"].poll()
    return table.chips["a"].transfers - before


def idle_share_of_a_core(seconds):
    """With real sleeps, so that waking is counted, and with the model's own cost left in."""
    table = Table()
    table.run(100)
    advance = table.clock.sleep_us

    class Sleeper:
        now_ms = table.clock.now_ms

        def sleep_us(self, us):
            advance(us)
            time.sleep(us / 1e6)

    clock = Sleeper()
    watch = Watch({tray: FlatTray(table.chips[tray], clock) for tray in "ab"}, clock, table)
    cpu, ends_ms = time.process_time(), clock.now_ms() + seconds * 1000
    while clock.now_ms() < ends_ms:
        clock.sleep_us(watch.step() * 1000)
    return (time.process_time() - cpu) / seconds


CASES = {
    "Clean": {},
    "1% of frames corrupted": {"noise": 0.01},
    "1% corrupted, landing over 200 ms": {"noise": 0.01, "spread_ms": 200},
    "1% corrupted, the stronger tag always wins": {"noise": 0.01, "capture": True},
    "1% corrupted, a host twice as slow": {"noise": 0.01, "transfer_us": 2 * HOST_US},
    "1% corrupted, a host that takes no time": {"noise": 0.01, "transfer_us": 0},
}


def main(drops=500):
    limits = f"Over {GOAL_MS} ms | Over {TARGET_MS} ms"
    print(f"| Case | Trays | Median | 99th percentile | Worst | {limits} |")
    print("|---" * 7 + "|")
    for name, options in CASES.items():
        for trays in ("a", "ab"):
            times = sorted(drop(seed, trays, **options)[0] for seed in range(drops))
            figures = statistics.median(times), times[math.ceil(drops * 0.99) - 1], times[-1]
            cells = " | ".join(f"{ms:.0f} ms" for ms in figures)
            late = " | ".join(str(sum(ms > it for ms in times)) for it in (GOAL_MS, TARGET_MS))
            print(f"| {name} | {len(trays)} | {cells} | {late} |", flush=True)
    on_air = sorted(map(air_ms, range(drops)))
    over = sum(ms > GOAL_MS for ms in on_air)
    print(f"On the air: median {statistics.median(on_air):.0f} ms, worst {on_air[-1]:.0f} ms")
    print(f"Drops whose air time alone is over {GOAL_MS} ms: {over}")
    print(f"False removals in 10 minutes, 1% corrupted: {false_removals(600, 0.01)}")
    print(f"Clearing a tray: {statistics.median(map(clearing_ms, range(20))):.0f} ms")
    print(f"Transfers in an empty poll: {empty_poll_transfers()}")
    print(f"Two idle trays: {idle_share_of_a_core(5):.1%} of a core")


if __name__ == "__main__":
    main()
