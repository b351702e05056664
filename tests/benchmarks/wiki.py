"""The time that ``rulecraft wiki simulate`` takes, and how its bots fare against random movers.

python -m tests.benchmarks.wiki
"""

import os
import subprocess
import sys
import time
from pathlib import Path

from hub.games.wiki.rules.cards import CAST
from tests.games.wiki.tables import SIZES, win_rate

GAMES, MOST_SECONDS = 1000, 20
RULECRAFT = Path(sys.executable).with_name("rulecraft")


def seconds_to_simulate(players):
    """From the start of the process to its end."""
    command = [RULECRAFT, "wiki", "simulate", f"--players={players}", f"--games={GAMES}"]
    started = time.perf_counter()
    lines = subprocess.run(command, check=True, capture_output=True).stdout.splitlines()
    assert len(lines) == GAMES
    return time.perf_counter() - started


if __name__ == "__main__":
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f} before")
    times = {players: seconds_to_simulate(players) for players in SIZES}
    for players, seconds in times.items():
        print(f"{GAMES} games of {players}: {seconds:.1f} s", flush=True)
    print(f"load {os.getloadavg()[0]:.1f} after")
    print(f"Wins in {GAMES} games of 5, all other roles moving at random:")
    for role in dict.fromkeys(CAST):
        at_random, as_bot = (win_rate(role, 5, GAMES, as_bot) for as_bot in (False, True))
        print(f"  {role}: {at_random:.1%} at random, {as_bot:.1%} as a bot", flush=True)
    if max(times.values()) > MOST_SECONDS:
        sys.exit(f"Slower than {MOST_SECONDS} s.")
