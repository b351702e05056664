"""Whether any request holds up a tap: every route, with a year's folder and 12,000 duels."""

import json
import threading
import time
import urllib.error
import urllib.request
from contextlib import suppress

from table_node.messages import topic
from tests.benchmarks.room.figures import Figure
from tests.benchmarks.room.games import saved_game
from tests.benchmarks.room.long_game import DUELS, PLAYERS
from tests.benchmarks.room.tables import connect
from tests.benchmarks.room.year import GAMES, play_a_year
from tests.guards.walk import BEARER, routes, stream_names, whole_hub
from tests.support.bench import new_uid
from tests.support.brokers import NODE_PASSWORD
from tests.support.processes import HubProcess

PAUSE_S, IDLE_S, LEAST_S = 0.005, 5, 0.1
WIN = [{"a": {"red": 60}, "b": {"red": 1}}]
_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Tapper(threading.Thread):
    """Taps one badge after another, and keeps when each tap was sent and acknowledged."""

    def __init__(self, port, badges):
        super().__init__(daemon=True)
        self.taps, self.stopping, self._badges, self._acked = [], threading.Event(), badges, 0
        self._client = connect(port, "node", NODE_PASSWORD, [topic("t1", "ack")], self._hear)

    def _hear(self, message):
        self._acked = json.loads(message.payload)["seq"]

    def run(self):
        while not self.stopping.wait(PAUSE_S):
            seq, sent = self._acked + 1, time.monotonic()
            reading = {"boot": "b" * 16, "seq": seq, "t_ms": seq * 20, "tray": "a"}
            payload = json.dumps(reading | {"passed": [self._badges[seq % 2]]})
            self._client.publish(topic("t1", "reading"), payload, qos=1)
            while self._acked < seq and not self.stopping.is_set():
                self._client.loop(0.1)
            self.taps.append((sent, time.monotonic()))

    def slowest_during(self, act):
        del self.taps[:]
        act()
        ended = time.monotonic()
        while not self.taps or self.taps[-1][0] < ended:
            time.sleep(PAUSE_S)
        return max(acked - sent for sent, acked in self.taps)


def heavy_changes(saved):
    """Those that an empty body would not reach, in an order that lets each succeed."""
    tags = [{"uid": new_uid(), "kind": "chip", "color": "red"} for _ in range(5000)]
    names = "\n".join(f"Listed {n},thief" for n in range(500))
    duel = {"a": 3, "b": 4, "rounds": WIN}
    return [
        ("players", {"name": "Taken", "class": "thief", "badge": saved.badges[0]}),
        ("tags", {"tags": tags}),
        ("tags", {"tags": [it | {"color": "blue"} for it in tags], "replace": True}),
        (
            "tags",
            {"tags": [it | {"uid": new_uid(), "kind": "badge", "color": None} for it in tags]},
        ),
        ("tags", {"tags": [it | {"uid": new_uid()} for it in tags * 2]}),
        ("tags", {"tags": [{}] * 450_000}),
        ("game/timings", {"timings": dict.fromkeys(map(str, range(49_000)), "")}),
        ("roster", f"name,class\n{names}\nBad,nothing"),
        ("roster", f"name,class\n{names}"),
        ("duels", duel),
        ("duels/1/amend", duel),
        ("duels/1/revert", {"version": 1}),
        ("players/5/merge", {"into": 6}),
        ("drafts", {}),
        ("drafts/1/changes", {"template": "refill"}),
        ("drafts/1/forecast", {}),
        ("drafts/1/forecast/cancel", {}),
        ("drafts/1/publish", {}),
        ("game/resume", {}),
    ]


def every_request(saved):
    with whole_hub(saved.folder) as hub:
        walked = [it for it in routes(hub, numbers=(1, GAMES + 1)) if "static" not in it[1]]
        reads = [path for method, _, path in walked if method == "GET"]
        reads += [f"/stream/{it}" for it in stream_names(hub)]
    last = ["/api/v1/game/end", "/api/v1/games"]
    posts = [path for method, _, path in walked if method == "POST" and path not in last]
    yield from ((it, None) for it in reads)
    yield from ((f"/api/v1/{route}", body) for route, body in heavy_changes(saved))
    yield from ((it, {}) for it in [*posts, last[0]])
    yield from ((it, None) for it in reads)
    yield last[1], {}
    yield f"/api/v1/games/{GAMES + 1}/delete", {}


def send(url, body):
    headers = dict(BEARER)
    if isinstance(body, str):
        headers["Content-Type"] = "multipart/form-data; boundary=cut"
        head = 'Content-Disposition: form-data; name="file"; filename="list.csv"'
        data = f"--cut\r\n{head}\r\n\r\n{body}\r\n--cut--\r\n".encode()
    else:
        data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(url, data, headers)
    with suppress(urllib.error.HTTPError), _direct.open(request, timeout=120) as reply:
        if "/stream/" not in url:
            reply.read()
        while "/stream/" in url and reply.readline()[:5] not in (b"data:", b""):
            pass


def during_every_request(folder):
    saved = saved_game(folder, PLAYERS, DUELS, before=play_a_year)
    with HubProcess(folder) as hub:
        tapper = Tapper(hub.mqtt_port, saved.badges)
        tapper.start()
        try:
            time.sleep(2)  # For the backup at the start.
            idle = tapper.slowest_during(lambda: time.sleep(IDLE_S))
            waits = [
                (tapper.slowest_during(lambda it=it: send(hub.url + it[0], it[1])), it)
                for it in every_request(saved)
            ]
        finally:
            tapper.stopping.set()
            tapper.join()
    assert "Traceback" not in hub.output, hub.output
    most, waits = max(5 * idle, LEAST_S), sorted(waits, key=lambda it: -it[0])
    shown = [it for place, it in enumerate(waits) if place < 5 or it[0] > LEAST_S]
    value = "\n    ".join(
        f"{1000 * wait:.0f} ms: {'GET' if body is None else 'POST'} {path}"
        for wait, (path, body) in shown
    )
    what, baseline = (
        f"The slowest ack during each of {len(waits)} requests",
        f"idle, {1000 * idle:.0f} ms",
    )
    yield Figure(what, value, baseline, f"within {1000 * most:.0f} ms", waits[0][0] <= most)
