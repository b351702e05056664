"""A forecast's process. It reads its job, and then answers each run's number with a line.

It exits when standard input closes, so it never outlives the hub, even after kill -9.
"""

import gc
import json
import os
import pickle
import sys
import threading
import traceback
from collections.abc import Iterable, Iterator
from contextlib import suppress
from queue import SimpleQueue

from hub.games.rulecraft.forecast.scenario import Scenario
from hub.games.rulecraft.forecast.simulation import Figures, Simulation, eras_of

# One seed's figures: without the draft, and with it.
Pair = tuple[Figures, Figures]


def paired_runs(
    scenario: Scenario, seed: int, numbers: Iterable[int]
) -> Iterator[tuple[int, Pair]]:
    eras = [eras_of(it, scenario.clock_ms) for it in (scenario.in_force, scenario.drafted)]
    for number in numbers:
        without, drafted = (Simulation(scenario, it, f"{seed} {number}").run() for it in eras)
        yield number, (without, drafted)


def _follow_parent(numbers: SimpleQueue[int]) -> None:
    for line in sys.stdin.buffer:
        numbers.put(int(line))
    os._exit(0)


def _serve() -> None:
    gc.disable()  # Runs leave no cycles, and the collector would keep rereading the memos.
    with suppress(EOFError, pickle.UnpicklingError, BrokenPipeError):  # The hub has gone.
        scenario, seed = pickle.load(sys.stdin.buffer)
        asked: SimpleQueue[int] = SimpleQueue()
        threading.Thread(target=_follow_parent, args=[asked], daemon=True).start()
        for result in paired_runs(scenario, seed, iter(asked.get, None)):
            print(json.dumps(result), flush=True)


if __name__ == "__main__":
    # Never by Python's own exit, which aborts while the other thread is reading.
    try:
        _serve()
    except Exception:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)
