"""A year's data folder: what it costs a start, and how large its backups grow."""

import itertools
import random
import statistics
import time
from contextlib import closing

import psutil

from hub.core.log import archive, backups
from hub.core.log.log import Log
from hub.games.rulecraft.archive.commands import new_game
from hub.games.rulecraft.play.events import GameEnded
from tests.benchmarks.room.figures import Figure, within
from tests.benchmarks.room.games import play_cards, play_duels, saved_game
from tests.support.processes import HubProcess

GAMES, CARD_GAMES, PLAYERS, DUELS = 60, 200, 40, 800
STARTS = 7


def play_a_year(bench):
    """Nothing is packed meanwhile, so the folder is as large as the first release would leave
    it.
    """
    room, dice = bench.room, random.Random(3)
    for number in range(GAMES):
        with room.changing("benchmark"):
            play_duels(bench, PLAYERS, DUELS, dice)
            for _ in range(number, CARD_GAMES, GAMES):
                play_cards(room, dice)
            room.record(GameEnded())
            new_game(room, archive.present(room))


def megabytes(*files):
    return sum(it.stat().st_size for it in files) / 1e6


def start_after_a_year(folder):
    saved = saved_game(folder / "year", PLAYERS, before=play_a_year)
    unpacked = megabytes(saved.log_file)
    (folder / "empty").mkdir()

    def start_up(name):
        began = time.perf_counter()
        with HubProcess(folder / name) as hub:
            hub.get("standings")
            took = time.perf_counter() - began
            time.sleep(0.5)  # For the backup at the start.
            return took, psutil.Process(hub.process.pid).memory_info().rss / 1e6

    first, _ = start_up("year")
    yield Figure("The one start that packs it", f"{first:.1f} s", f"{unpacked:.0f} MB unpacked")
    turns = [[start_up(name) for name in ("year", "empty")] for _ in range(STARTS)]
    for part, (what, unit, most) in enumerate([("Start", "s", 1.5), ("Memory", "MB", 1.2)]):
        year, empty = (statistics.median(turn[n][part] for turn in turns) for n in (0, 1))
        value, baseline = f"median {year:.2f} {unit}", f"an empty folder, {empty:.2f} {unit}"
        yield within(f"{what} after a year", value, baseline, year / empty, most)
    with closing(Log(saved.log_file)) as log:
        kinds = [it for it in backups.OCCASIONS.values() if it.kept]
        for occasion in itertools.islice(itertools.cycle(kinds), 40):
            log.back_up(occasion)
        copies, data = [it.path for it in log.backups.listed()], megabytes(saved.log_file)
    value = f"{megabytes(*copies):.1f} MB in {len(copies)} files"
    yield within("Backups", value, f"the database, {data:.1f} MB", megabytes(*copies) / data, 3)
