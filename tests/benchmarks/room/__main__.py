"""The hub's speed and size, each figure beside its baseline (docs/developing/speed.md).

python -m tests.benchmarks.room [MEASURE ...]
"""

import os
import sys
import tempfile
from pathlib import Path

import psutil

from tests.benchmarks.room import crowd, long_game, one_table, requests, stop, year

MEASURES = {
    "tap": one_table.tap_to_lights,
    "crowd": crowd.busy_room,
    "duel": long_game.cost_of_a_duel,
    "restart": long_game.restart,
    "stop": stop.ctrl_c,
    "requests": requests.during_every_request,
    "year": year.start_after_a_year,
    "embedded": crowd.largest_embedded_room,
    "mosquitto": crowd.big_mosquitto_room,
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(MEASURES):
        sys.exit(f"There is no measure {unknown.pop()!r}; choose from {', '.join(MEASURES)}.")
    if hasattr(os, "sched_setaffinity"):  # The targets are for two cores, which children inherit.
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    print(f"Load {os.getloadavg()[0]:.1f} before the start")
    missed = False
    for name in sys.argv[1:] or MEASURES:
        psutil.cpu_times_percent()  # The next call reports on the time since this one.
        with tempfile.TemporaryDirectory() as folder:
            for figure in MEASURES[name](Path(folder)):
                print(figure, flush=True)
                missed |= figure.holds is False
        if stolen := getattr(psutil.cpu_times_percent(), "steal", 0):
            print(f"This virtual machine's host withheld {stolen}% of the CPU time meanwhile")
    sys.exit(missed)
