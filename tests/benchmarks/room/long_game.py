"""Whether a long log slows the hub: 500 players, with 12,000 duels logged or none."""

import random
import statistics
import time

from hub.games.rulecraft.game import Game
from tests.benchmarks.room.figures import within
from tests.benchmarks.room.games import saved_game
from tests.support.bench import Bench
from tests.support.processes import HubProcess

PLAYERS, DUELS = 500, 12_000
TIMED_DUELS, RESTARTS = 300, 7
REDRAWN = ("projector", "console")


class Dueller:
    """Plays at a table of a hub in this process, through its wire protocol and its disk."""

    def __init__(self, saved):
        self.saved, self.hub, self.dice = saved, Bench(saved.log_file), random.Random(2)
        self.table = self.hub.table()

    def duel(self):
        """Seconds for one duel, and then for drawing the screens that follow it."""
        game, table = self.hub.room[Game], self.table
        played, began = len(game.duels), time.perf_counter()
        a, b = self.dice.sample(range(PLAYERS), 2)
        # Reds that cannot tie, in one reading whatever their number.
        reds = 3 + max(0, game.players[b + 1].level - game.players[a + 1].level)
        table.put("a", self.saved.badges[a])
        table.put("b", self.saved.badges[b])
        table.put("a", *self.saved.chips[:reds])
        table.put("b", self.saved.chips[-1])
        for _ in range(3):
            table.wait(1)
        scored = time.perf_counter()
        assert len(game.duels) == played + 1
        with self.hub.app.test_request_context():
            for name in REDRAWN:
                self.hub.app.extensions["hub"].live_views[name].render()
        return scored - began, time.perf_counter() - began


def cost_of_a_duel(folder):
    rooms = [Dueller(saved_game(folder / str(n), PLAYERS, n)) for n in (DUELS, 0)]
    turns = [[room.duel() for room in rooms] for _ in range(TIMED_DUELS + 1)][1:]
    for part, what in enumerate(["Cost of a duel", "The same, and drawing projector and console"]):
        late, first = (statistics.mean(turn[room][part] for turn in turns) for room in (0, 1))
        value = f"mean {1000 * late:.2f} ms after {DUELS:,} duels"
        baseline = f"mean {1000 * first:.2f} ms over the first {TIMED_DUELS}"
        yield within(what, value, baseline, late / first, 1.3)


def restart(folder):
    saved_game(folder / "long", PLAYERS, DUELS)
    (folder / "empty").mkdir()

    def start_up(name):
        began = time.perf_counter()
        with HubProcess(folder / name) as hub:
            hub.get("standings")
            return time.perf_counter() - began

    turns = [[start_up(name) for name in ("long", "empty")] for _ in range(RESTARTS)]
    long, empty = map(statistics.median, zip(*turns, strict=True))
    yield within("Restart", f"median {long:.2f} s", f"empty log, {empty:.2f} s", long / empty, 2)
