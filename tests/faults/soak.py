"""Plays seeded duels through real processes while faults strike, then checks every one.

python -m tests.faults.soak --duels 1000 --faults 100 --seed 1 --tables 4
"""

import os
import random
import statistics
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

import click

from tests.faults import script, witness
from tests.faults.mishaps import deck
from tests.faults.players import Players
from tests.faults.venue import Page, Venue
from tests.support.programs import PATIENCE_S

FAULTS_AT_ONCE = 3
TARGET_S = 5


@dataclass
class Report:
    """``recoveries`` holds each bout's kinds of fault, and the seconds until all was right."""

    wrong: list[str] = field(default_factory=list)
    sheets: dict = field(default_factory=dict)
    faults: Counter = field(default_factory=Counter)
    recoveries: list[tuple[list[str], tuple[float, float]]] = field(default_factory=list)
    readings: int = 0
    late: int = 0
    spoiled: int = 0


def soak(folder, duels, faults, seed, tables, broker, longest_s=10.0):
    dice, report = random.Random(seed), Report()
    with Venue(folder, broker) as venue, closing(Page(venue.hub)) as page:
        script.set_up(venue.hub)
        names = [f"t{number}" for number in range(1, tables + 1)]
        crowd = [
            Players(venue.table(name), script.duels(seed, name, len(range(at, duels, tables))))
            for at, name in enumerate(names)
        ]
        bouts = [*_bouts(dice, islice(deck(dice, venue, crowd), faults))] or [[]]
        for players in crowd:
            players.table.shows("idle", "idle")
        for number, bout in enumerate(bouts, 1):
            _play_through(dice, bout, crowd, number / len(bouts), longest_s)
            kinds = [it.kind for it in bout]
            report.faults.update(kinds)
            if (took := _seconds_until_right(venue, crowd, page)) is None:
                report.wrong.append(f"Lights or the page stayed wrong after bout {number} {kinds}.")
                break
            report.recoveries.append((kinds, took))
        _judge(venue, crowd, report)
    return report


def _bouts(dice, mishaps):
    while bout := [*islice(mishaps, dice.randint(1, FAULTS_AT_ONCE))]:
        yield bout


def _play_through(dice, bout, crowd, share_done, longest_s):
    """Play goes on for as long as the bout's faults last, and stops at the end of a duel."""
    turns = {it.victim: threading.Lock() for it in bout}
    # Most are short, and some outlast the 6 s after which a table is offline.
    times = [(longest_s * dice.uniform(0.01, 0.15), longest_s * dice.random() ** 2) for _ in bout]
    seconds = max((delay + lasts for delay, lasts in times), default=0)

    def strike(mishap, delay, lasts):
        time.sleep(delay)
        with turns[mishap.victim]:
            mishap.strike(lasts)

    with ThreadPoolExecutor(len(bout) + len(crowd)) as pool:
        jobs = [pool.submit(strike, it, *when) for it, when in zip(bout, times, strict=True)]
        jobs += [pool.submit(it.play, round(len(it.script) * share_done), seconds) for it in crowd]
    for job in jobs:
        job.result()
    for players in crowd:
        players.catch_up()


def _seconds_until_right(venue, crowd, page):
    """For the lights, and for the page as well."""
    began, played = time.monotonic(), sum(it.duels for it in crowd)
    lights, scored, moved_at = None, None, began
    while (now := time.monotonic()) - moved_at < PATIENCE_S:  # A slow hub is not a wrong one.
        took = now - began
        if page.duels not in (scored, None):
            scored, moved_at = page.duels, now
        if lights is None:
            # An earlier duel may have ended in the same lights, so the count must be right too.
            lit = all(it.lights_are_right for it in crowd)
            lights = took if lit and venue.hub.get("standings")["duels"] == played else None
        if lights is not None and page.duels == played:
            return lights, took
        time.sleep(0.05)
    return None


def _judge(venue, crowd, report):
    tables = [it.table for it in crowd]
    scripts = {it.table.name: it.script[: it.duels] for it in crowd}
    for table in tables:
        table.node.stop()
        table.count_last_boot()
    stored = {(it.name, boot): seq for it in tables for boot, seq in it.stored.items()}
    duels, report.sheets = venue.hub.get("duels"), witness.sheets(venue.hub.get("players"))
    report.wrong += witness.wrong_duels(scripts, duels)
    drunk = [who for played in scripts.values() for duel in played for who in duel.drunk]
    report.wrong += witness.wrong_counters(venue.hub.get("players"), duels, drunk)
    report.wrong += witness.wrong_cursors(venue.log_file, stored)
    if report.sheets != (recount := witness.recount(venue.log_file)):
        report.wrong.append(f"The standings are {report.sheets}, but the log gives {recount}.")
    report.wrong += [f"An alert was raised: {it['text']}" for it in venue.hub.get("alerts")]
    report.wrong += [it.output for it in (venue, *tables) if "Traceback" in it.output]
    report.readings, report.late = sum(stored.values()), sum(it["late"] for it in duels)
    report.spoiled = sum(it.link.spoiled for it in (venue, *tables) if it.link)


def _show(report):
    print(
        f"{report.readings} readings, {report.late} late duels, {report.spoiled} messages spoiled"
    )
    print(f"{'Fault':20} Times  Seconds until right, median and worst: lights; page")
    for kind, times in [*sorted(report.faults.items()), ("any", report.faults.total())]:
        bouts = [took for kinds, took in report.recoveries if kind in ("any", *kinds)]
        figures = (f"{statistics.median(it):.1f}, {max(it):.1f}" for it in zip(*bouts, strict=True))
        print(f"{kind:20} {times:5}  {'; '.join(figures)}")
    slow = [(kinds, *took) for kinds, took in report.recoveries if max(took) > TARGET_S]
    print(f"{len(slow)} of {len(report.recoveries)} bouts took over {TARGET_S} s")
    for kinds, lights, page in slow:
        print(f"  {lights:.1f}; {page:.1f} after {', '.join(kinds)}")


@click.command(help=__doc__.splitlines()[0])
@click.option("--duels", type=click.IntRange(1), default=1000, show_default=True)
@click.option("--faults", type=click.IntRange(0), default=100, show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--tables", type=click.IntRange(1), default=4, show_default=True)
@click.option("--broker", type=click.Choice(["embedded", "mosquitto"]), default="embedded")
def main(duels, faults, seed, tables, broker):
    began = time.monotonic()
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        report = soak(Path(first), duels, faults, seed, tables, broker)
        if tables == 1:
            calm = soak(Path(second), duels, 0, seed, tables, broker)
            report.wrong += calm.wrong
            if calm.sheets != report.sheets:
                report.wrong.append(f"Without faults the standings are {calm.sheets}.")
    _show(report)
    print(f"{time.monotonic() - began:.0f} s, at a load average of {os.getloadavg()[1]:.1f}")
    if report.wrong:
        raise click.ClickException("\n".join(report.wrong))
    same = ", and those of a run without faults" if tables == 1 else ""
    print(f"All {duels} duels are as played. The standings equal a recount of the log{same}.")


if __name__ == "__main__":
    main()
