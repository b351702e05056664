"""The tray test: the builder feeds 10 chips ten times, and gets this tray's real miss rate."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import click

from firmware_bridge.readers.rc522 import GAINS
from table_node.doctor.report import Report
from table_node.messages import TRAYS, Tray

CHIPS, ROUNDS = 10, 10
SETTLE_S = 0.5
CLEAR_MARGIN = 2  # One wrong read more or less, in a hundred, is luck.
FEWEST_ROUNDS = 2
NO_GAIN = "The Pico's firmware cannot set a gain; run 'rulecraft-node install-firmware'."


class Gain(NamedTuple):
    """An RC522's gain as its table's file has it, and what sets another and says if that took."""

    configured: int
    apply: Callable[[int], bool]


@dataclass
class _Trial:
    rounds: list[Counter[str]] = field(default_factory=list)
    overheard: int = 0  # Our chips, by the other tray.

    @property
    def strays(self) -> int:
        """Tags beyond the builder's ten, which too much gain can bring in."""
        return max(0, len({uid for reads in self.rounds for uid in reads}) - CHIPS)

    @property
    def missed(self) -> int:
        return sum(max(0, CHIPS - len(reads)) for reads in self.rounds)

    @property
    def doubled(self) -> int:
        return sum(reads.total() - len(reads) for reads in self.rounds)

    @property
    def wrong(self) -> int:
        return self.missed + self.doubled + self.strays


class Tally:
    """How often each tray has reported each tag, and what it reported last."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._reads: dict[Tray, Counter[str]] = {tray: Counter() for tray in TRAYS}
        self.latest: dict[Tray, Sequence[str]] = dict.fromkeys(TRAYS, ())

    def hear(self, tray: Tray, uids: Sequence[str]) -> None:
        with self._lock:
            self._reads[tray].update(uids)
            self.latest[tray] = uids

    def take(self) -> dict[Tray, Counter[str]]:
        with self._lock:
            reads, self._reads = self._reads, {tray: Counter() for tray in TRAYS}
            return reads


def ask_builder(request: str) -> None:
    click.prompt(f"    {request}, then press Enter", default="", show_default=False)
    time.sleep(SETTLE_S)


def measure_tray(
    tray: Tray,
    flat: bool,
    tally: Tally,
    report: Report,
    ask: Callable[[str], None] = ask_builder,
    gain: Gain | None = None,
) -> None:
    how = "lift and drop the same {} chips on" if flat else "roll the same {} chips through"

    def run(rival: _Trial | None = None) -> _Trial:
        """Ten rounds, or fewer once it is doing no better than its rival."""
        trial = _Trial()
        tally.take()
        for number in range(1, ROUNDS + 1):
            ask(f"Round {number} of {ROUNDS}: {how.format(CHIPS)} tray {tray}")
            reads = tally.take()
            mine = reads.pop(tray)
            trial.rounds.append(Counter(tally.latest[tray]) if flat else mine)
            trial.overheard += sum(len(theirs.keys() & mine.keys()) for theirs in reads.values())
            click.echo(f"    Read {len(trial.rounds[-1])} of {CHIPS}.")
            if rival and number >= FEWEST_ROUNDS and trial.wrong * ROUNDS >= rival.wrong * number:
                break
        return trial

    first = run()
    _judge(f"Tray {tray}", flat, first, report)
    if gain and not flat and not first.strays:
        _recommend_gain(tray, gain, first, run, report)


def _recommend_gain(
    tray: Tray, gain: Gain, first: _Trial, run: Callable[[_Trial], _Trial], report: Report
) -> None:
    part, best, best_gain = f"Gain {tray}", first, gain.configured
    higher = [it for it in GAINS if it > gain.configured]
    lower = [it for it in GAINS if it < gain.configured][-1:]
    tried = []
    # Misses call for more gain first. Doubles are chips heard from too far, and call for less.
    for candidate in higher + lower if first.missed >= first.doubled else lower + higher:
        if best.wrong < CLEAR_MARGIN:
            break
        if not gain.apply(candidate):
            report.fault(part, NO_GAIN)
            break
        click.echo(f"    Trying gain = {candidate}.")
        tried.append(str(candidate))
        trial = run(best)
        if len(trial.rounds) == ROUNDS and trial.wrong <= best.wrong - CLEAR_MARGIN:
            best, best_gain = trial, candidate
    gain.apply(gain.configured)
    if best is not first:
        report.fault(
            part,
            f"Set gain = {best_gain} under [trays.{tray}]: it missed {best.missed} of "
            f"{CHIPS * ROUNDS} and doubled {best.doubled}.",
        )
    elif tried:
        report.ok(part, f"Keep gain = {best_gain}: none of {', '.join(tried)} was clearly better.")
    elif first.wrong < CLEAR_MARGIN:
        report.ok(part, f"Keep gain = {best_gain}.")


def _judge(part: str, flat: bool, trial: _Trial, report: Report) -> None:
    rounds, missed, doubled, overheard = trial.rounds, trial.missed, trial.doubled, trial.overheard
    rounds_seen = Counter(uid for reads in rounds for uid in reads)
    if len(rounds_seen) > CHIPS:
        report.fault(part, f"It saw {len(rounds_seen)} different tags; repeat with just {CHIPS}.")
        return
    total = CHIPS * ROUNDS
    result = f"Missed {missed} of {total} ({missed / total:.0%}), doubled {doubled}."
    advice = []
    if never := CHIPS - len(rounds_seen):
        advice.append(
            f"{never} of the chips were never read: find them with scan, and replace them."
        )
    if weak := [uid for uid, times in rounds_seen.items() if times <= ROUNDS // 2]:
        advice.append(f"Mostly missed: {', '.join(weak)}.")
    if missed > never * ROUNDS:
        advice.append(
            "Spread the chips in one layer, away from metal."
            if flat
            else "Lower the slope, or bring the reader nearer the chips and away from metal."
        )
    if doubled:
        advice.append("Move the dish further from the reader, so that chips cannot bounce back.")
    if overheard:
        advice.append(f"The other tray read {overheard} of them: set the readers 200 mm apart.")
    (report.fault if advice else report.ok)(part, " ".join([result, *advice]))
