"""A forecast's time through a real hub, what it costs a table, and its CPU time for a duel.

python -m tests.benchmarks.forecast [hub] [triggers] [sizes]
"""

import gc
import itertools
import json
import os
import queue
import statistics
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from hub.games.rulecraft.duels.events import DuelPlayed
from hub.games.rulecraft.forecast.simulation import Simulation, eras_of
from table_node.connection import BrokerAddress, Connection
from table_node.messages import topic
from tests.games.rulecraft.forecast.rooms import TWENTY_TRIGGERS, WIDE_REACHING, Watched, scenario
from tests.support.bench import Bench
from tests.support.processes import HubProcess
from tests.support.programs import wait_for

PLAYERS, REPEATS = 50, 3
SIZES, PLAYER_HOURS = (50, 150, 500), 500


class Table:
    """Two badges take one seat from each other, so that every tap changes the lights."""

    def __init__(self, hub, badges):
        self._badges, self._seq = itertools.cycle(badges), itertools.count(1)
        self._lights = queue.Queue()
        address = BrokerAddress.parse(hub.broker_url)
        self.link = Connection(address, [topic("t1", "lights")], self._hear, lambda _: None)
        self.link.start()
        wait_for(lambda: self.link.is_up)
        self._color = None

    def _hear(self, _, payload):
        light = json.loads(payload)["trays"]["a"]
        if light["cue"] == "seated":
            self._lights.put((time.perf_counter(), light["color"]))

    def tap_ms(self):
        time.sleep(0.03)
        seq = next(self._seq)
        reading = {"boot": "b", "seq": seq, "t_ms": seq * 1000, "tray": "a"}
        payload = json.dumps(reading | {"passed": [next(self._badges)]}).encode()
        before, sent = self._color, time.perf_counter()
        self.link.publish(topic("t1", "reading"), payload)
        while self._color == before:
            lit, self._color = self._lights.get(timeout=10)
        return 1000 * (lit - sent)


def play_first_half(folder):
    """Leave a game in the folder with 30 minutes played by bots. Returns the badges."""
    folder.mkdir()
    bench = Bench(folder / "rulecraft.db")
    classes = itertools.cycle(["fighter", "wizard", "thief"])
    badges = [bench.player(next(classes)).badge for _ in range(PLAYERS)]
    bench.post("game/start")
    duels = Watched(scenario(players=PLAYERS, minutes=30)).duels
    with bench.room.changing("bots"):
        for number, (now_ms, _, _, outcome) in enumerate(duels, start=1):
            bench.now = now_ms / 1000
            bench.room.record(DuelPlayed(number, replace(outcome, patch=0)))
    bench.post("drafts")
    bench.post("drafts/1/changes", {"template": "refill"})
    bench.log.close()
    return badges


def time_forecast(hub, table, taps, draft):
    started, first, route = time.perf_counter(), None, f"drafts/{draft}/forecast"
    status = hub.post(route)
    while status["state"] == "running":
        taps += [table.tap_ms() for _ in range(3)]
        status = hub.get(route)
        first = first or (status["report"] and time.perf_counter() - started)
    assert status["state"] == "done", status
    duels = status["report"]["rows"][-1]
    return first, time.perf_counter() - started, duels["without"]["mean"], duels["with"]["mean"]


def measure(hub, table, draft=1):
    resting, busy = [table.tap_ms() for _ in range(100)], []
    results = zip(*(time_forecast(hub, table, busy, draft) for _ in range(REPEATS)), strict=True)
    first, whole, without, drafted = map(statistics.median, results)
    print(f"{without:.0f} duels a run without the draft, {drafted:.0f} with")
    print(f"  first result {first:.2f} s, 100 paired runs {whole:.1f} s")
    for when, taps in (("at rest", resting), ("during a forecast", busy)):
        median, p95 = statistics.median(taps), statistics.quantiles(taps, n=20)[-1]
        print(f"  tap to lights {when}: median {median:.1f} ms, p95 {p95:.1f} ms ({len(taps)})")


def drafted(hub, *templates):
    draft = hub.post("drafts")["id"]
    for template in templates:
        hub.post(f"drafts/{draft}/changes", {"template": template})
    return draft


def measure_with_triggers(hub, table):
    print("A draft of 20 triggers")
    measure(hub, table, draft := drafted(hub, *TWENTY_TRIGGERS))
    hub.post(f"drafts/{draft}/publish")
    hub.post("game/resume")
    print("A refill, with those 20 in force")
    measure(hub, table)


def through_a_hub(measure=measure):
    with tempfile.TemporaryDirectory() as folder:
        two_badges = play_first_half(Path(folder) / "data")[:2]
        with HubProcess(Path(folder)) as running:
            seat = Table(running, two_badges)
            measure(running, seat)
            seat.link.stop()


def cpu_us_a_duel(changes, players):
    """As a worker plays them: one memo for all the runs, and no collector."""
    given = scenario(*changes, players=players, minutes=60)
    eras, seeds = eras_of(given.drafted, 0), range(PLAYER_HOURS // players)
    gc.disable()
    began = time.process_time()
    duels = sum(Simulation(given, eras, str(seed)).run()["duels"] for seed in seeds)
    seconds = time.process_time() - began
    gc.enable()
    return 1e6 * seconds / duels


def by_size():
    print(f"CPU microseconds a duel, in an hour's game of {SIZES} players")
    for changes in [(), *([it] for it in WIDE_REACHING), TWENTY_TRIGGERS]:
        costs = "".join(f"{cpu_us_a_duel(changes, players):6.0f}" for players in SIZES)
        name = "20 triggers" if changes == TWENTY_TRIGGERS else " ".join(changes) or "base rules"
        print(f"  {name:<18}{costs}", flush=True)


if __name__ == "__main__":
    measures = {
        "hub": through_a_hub,
        "triggers": lambda: through_a_hub(measure_with_triggers),
        "sizes": by_size,
    }
    if unknown := set(sys.argv[1:]) - set(measures):
        sys.exit(f"There is no measure {unknown.pop()!r}; choose from {', '.join(measures)}.")
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f} before")
    for name in sys.argv[1:] or measures:
        measures[name]()
    print(f"load {os.getloadavg()[0]:.1f} after")
