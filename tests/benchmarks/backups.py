"""What a backup costs, and what it adds to a reading: python -m tests.benchmarks.backups"""

import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from hub import tuning
from hub.core.log.backups import ROUTINE
from tests.benchmarks.room.games import saved_game
from tests.support.bench import Bench

BACKUPS = 9


def timed(work):
    began = time.perf_counter()
    work()
    return (time.perf_counter() - began) * 1000


def measure(folder, players, duels):
    path = saved_game(folder, players, duels).log_file
    with tuning.starting_up():
        hub = Bench(path)
    table = hub.table()

    def reading():
        time.sleep(0.002)
        return timed(lambda: table.read("a", passed=[]))

    quiet, busy = [reading() for _ in range(300)], []
    with ThreadPoolExecutor(1) as pool:
        copies = [pool.submit(timed, lambda: hub.log.back_up(ROUTINE)) for _ in range(BACKUPS)]
        while not copies[-1].done():
            busy.append(reading())
    megabytes = hub.log.backups.listed()[-1].path.stat().st_size / 1e6
    hub.log.close()
    print(
        f"{players} players, {duels} duels: {megabytes:.1f} MB, "
        f"backup {statistics.median(it.result() for it in copies):.0f} ms"
    )
    for name, times in ("no backup", quiet), ("during backups", busy):
        print(f"  reading, {name}: median {statistics.median(times):.1f} ms, max {max(times):.1f}")


if __name__ == "__main__":
    for size in (50, 500), (500, 12_000):
        with tempfile.TemporaryDirectory() as scratch:
            measure(Path(scratch), *size)
