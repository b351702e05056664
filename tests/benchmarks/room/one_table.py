"""Tap to lights in a quiet room, turn about with a bare echo through the same Mosquitto."""

import itertools
import json
import statistics
import subprocess
import sys
import time

from tests.benchmarks.room import echo
from tests.benchmarks.room.figures import spread, within
from tests.benchmarks.room.games import saved_game
from tests.benchmarks.room.tables import connect
from tests.games.rulecraft.forecast.rooms import TWENTY_TRIGGERS
from tests.support.bench import new_uid
from tests.support.brokers import HUB_PASSWORD, ShippedMosquitto
from tests.support.processes import HubProcess

TAPS, WARM_UP, PAUSE_S = 1000, 50, 0.01
TRIGGERS = 60
# With these, one trigger in six or so runs as a duel starts.
MORE = ("double-illusion", "no-bullying", "dice-bonus", "color-triangle")


class Tapper:
    """Goes round its ``taps``, each a tray and a tag, of which every one changes the lights."""

    def __init__(self, port, root, taps):
        self._root, self._taps, self._seq, self._lit = root, itertools.cycle(taps), 0, []
        topics = [f"{root}/lights", f"{root}/ack"]
        self.client = connect(port, "hub", HUB_PASSWORD, topics, self._hear)

    def _hear(self, message):
        if message.topic.endswith("lights"):
            self._lit.append(time.monotonic())

    def tap(self):
        self._seq += 1
        tray, uid = next(self._taps)
        reading = {"boot": "b" * 16, "seq": self._seq, "t_ms": self._seq * 20, "tray": tray}
        payload = json.dumps(reading | {"passed": [uid]})
        sent = time.monotonic()
        self.client.publish(f"{self._root}/reading", payload, qos=1)
        while len(self._lit) < self._seq:
            self.client.loop()
        while time.monotonic() < self._lit[-1] + PAUSE_S:
            self.client.loop(PAUSE_S)
        return self._lit[-1] - sent


def publish_triggers(hub):
    """Those of the templates, and then copies of them."""
    changes = [{"template": it} for it in (*TWENTY_TRIGGERS, *MORE)]
    blocks = hub.post("patches", {"title": "Templates", "changes": changes})["blocks"]
    triggers = [it["rule"] for it in blocks if it["rule"]["block"] == "trigger"]
    more = zip(range(TRIGGERS - len(triggers)), itertools.cycle(triggers))
    changes = [{"rule": it | {"name": f"Copy {number}"}} for number, it in more]
    hub.post("patches", {"title": "Copies", "changes": changes})
    hub.post("game/resume")


def compared(what, broker, table, taps, timed):
    """Of each round of ``taps``, the last ``timed`` count."""
    roots = (f"rulecraft/v1/{table}", echo.ROOT)
    tappers = [Tapper(broker.port, root, taps) for root in roots]
    turns = []
    while len(turns) < WARM_UP + TAPS:
        turns += [[it.tap() for it in tappers] for _ in taps][-timed:]
    for tapper in tappers:
        tapper.client.disconnect()
    ours, baseline = zip(*turns[WARM_UP:], strict=True)
    ratio = statistics.median(ours) / statistics.median(baseline)
    return within(what, spread(ours), f"bare echo, {spread(baseline)}", ratio, 1.5)


def tap_to_lights(folder):
    saved, referee = saved_game(folder, players=50), new_uid()
    one, other = saved.badges[:2]
    seats, duel = [("a", one), ("a", other)], [("a", referee), ("a", one), ("b", other)]
    with ShippedMosquitto(folder) as broker, HubProcess(folder, "--broker", broker.hub_url) as hub:
        command = [sys.executable, "-m", echo.__name__, str(broker.port), folder / "echo.db"]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as bare:
            try:
                bare.stdout.readline()
                yield compared("Tap to lights", broker, "t1", seats, timed=2)
                hub.post("tags", {"tags": [{"uid": referee, "kind": "referee"}]})
                publish_triggers(hub)
                what = f"Tap to lights, with {TRIGGERS} triggers"
                yield compared(what, broker, "t3", seats, timed=2)
                what = f"The tap that begins a duel, with {TRIGGERS} triggers"
                yield compared(what, broker, "t2", duel, timed=1)
                assert [it["stage"] for it in hub.get("tables") if it["name"] == "t2"] == [
                    "bidding"
                ]
            finally:
                bare.kill()
