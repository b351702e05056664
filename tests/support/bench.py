"""A whole hub in one thread, on a fake clock. Only the broker and the nodes are stood in for."""

import itertools
import json
import sys
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from io import BytesIO

from werkzeug.test import create_environ

from hub.app import create_app
from hub.core.log.backing_up import tidy_if_possible
from hub.core.log.log import Log
from hub.core.room import Room
from hub.core.tables.floor import Floor
from hub.core.tables.mqtt.gateway import dispatch
from hub.web.context import Context
from table_node.messages import format_uid, topic

PASSWORD = "moderator-secret"
_serials = itertools.count(1)


def new_uid():
    return format_uid(b"\x04" + next(_serials).to_bytes(6))


@cache
def _environ(method, path):
    return create_environ(path, method=method)


@dataclass
class Player:
    id: int
    badge: str


class Bench:
    def __init__(self, path=":memory:", games=None, **context):
        self.path, self.games, self._context = path, games, context
        self.now = 0.0
        self.sent = []
        self._open()

    def _open(self):
        self.log = Log(self.path, games=self.games)
        self.room = Room(self.log, monotonic=lambda: self.now)
        tidy_if_possible(self.room)
        self.floor = Floor(self.room, self._send)
        context = Context(self.room, self.floor, PASSWORD, lambda: True, **self._context)
        self.app = create_app(context, "key")
        self.client = self.app.test_client()
        self.client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {PASSWORD}"

    def _send(self, table, kind, message):
        self.sent.append((table, kind, json.loads(message.encode())))

    def restart(self):
        """As after kill -9: only what was committed survives."""
        self.log.close()
        self._open()

    def wait(self, seconds):
        """Time passes at the hub, whatever the tables' clocks do."""
        self.now += seconds
        for chore in (*self.room.chores, self.floor.notice_silence):
            chore()

    def get(self, route):
        status, reply = self._call("GET", route)
        assert status == 200, reply
        return reply

    def post(self, route, body=None):
        status, reply = self._call("POST", route, body)
        assert status in (200, 201), reply
        return reply

    def _call(self, method, route, body=None):
        """As ``client`` would, which spends longer on most requests than the hub does."""
        path = f"/api/v1/{route}"
        if self.client._cookies:
            reply = self.client.open(path, method=method, json=body)
            return reply.status_code, reply.json
        data = b"" if body is None else self.app.json.dumps(body).encode()
        request = _environ(method, path) | self.client.environ_base
        request |= {"wsgi.input": BytesIO(data), "wsgi.errors": sys.stderr}
        if data:
            request |= {"CONTENT_TYPE": "application/json", "CONTENT_LENGTH": str(len(data))}
        heard = []
        with closing(self.app(request, lambda status, headers: heard.append(status))) as pieces:
            return int(heard[0][:3]), json.loads(b"".join(pieces))

    def refusal(self, route, body=None):
        """Status and sentence of a request that must fail, and must change nothing."""
        before = self.everything()
        reply = self.client.post(f"/api/v1/{route}", json=body)
        assert self.everything() == before
        return reply.status_code, reply.json["error"]

    def everything(self):
        return {it: self.get(it) for it in ("standings", "players", "duels", "tags", "rules")}

    @property
    def duels(self):
        return self.get("duels")

    @property
    def alerts(self):
        return [alert["text"] for alert in self.get("alerts")]

    def sheet(self, player):
        return self.get("players")[player.id - 1]

    def player(self, klass, level=1, name=None, **more):
        """A new player, who earns any level above 1 by beating newcomers."""
        badge = new_uid()
        body = {"name": name or f"A {klass}", "class": klass, "badge": badge, **more}
        player = Player(self.post("players", body)["id"], badge)
        while level > 1 and self.sheet(player)["level"] < level:
            self.beat(player, self.player("thief"))
        return player

    def beat(self, winner, loser, **more):
        rounds = [{"a": {"red": 5}, "b": {"red": 1}}]
        return self.post("duels", {"a": winner.id, "b": loser.id, "rounds": rounds, **more})

    def patch(self, template, value=None, resume=True):
        self.post("patches", {"title": "Fix", "changes": [{"template": template, "value": value}]})
        if resume:
            self.post("game/resume")

    def tag(self, kind, color=None):
        uid = new_uid()
        self.post("tags", {"tags": [{"uid": uid, "kind": kind, "color": color}]})
        return uid

    def chips(self, **counts):
        colors = [color for color, count in counts.items() for _ in range(count)]
        tags = [{"uid": new_uid(), "kind": "chip", "color": it} for it in colors]
        if tags:
            self.post("tags", {"tags": tags})
        return [it["uid"] for it in tags]

    def table(self, name="t1", flat=False):
        return FakeNode(self, name, flat)

    def last(self, table, kind):
        return next(body for *key, body in reversed(self.sent) if key == [table, kind])


class FakeNode:
    """Speaks the wire protocol by hand, so that a test reads like play."""

    def __init__(self, hub, name, flat):
        self.hub, self.name, self.flat = hub, name, flat
        self.present = {"a": [], "b": []}
        self.age_ms = 0
        self.reboot()

    def reboot(self):
        self.boot, self.seq, self.t_ms = f"boot-{next(_serials):016x}", 0, 0
        self.read("a", passed=[])

    def publish(self, kind, payload):
        raw = payload if isinstance(payload, bytes) else json.dumps(payload).encode()
        dispatch(self.hub.floor, topic(self.name, kind), raw)

    def next_reading(self, tray, **fields):
        self.seq += 1
        place = {"boot": self.boot, "seq": self.seq, "t_ms": self.t_ms, "age_ms": self.age_ms}
        return {**place, "tray": tray, **fields}

    def read(self, tray, **fields):
        self.publish("reading", self.next_reading(tray, **fields))

    def tick(self, **fields):
        self.publish("tick", {"boot": self.boot, "seq": self.seq, "t_ms": self.t_ms, **fields})

    def wait(self, seconds):
        self.t_ms += round(seconds * 1000)
        if self.age_ms == 0:  # A table that is cut off has no ticks to deliver.
            self.tick()

    def put(self, tray, *uids):
        if self.flat:
            self.present[tray] += uids
            self.read(tray, present=self.present[tray])
        else:
            self.read(tray, passed=uids)

    def lift(self, tray, *uids):
        self.present[tray] = [uid for uid in self.present[tray] if uid not in uids]
        self.read(tray, present=self.present[tray])

    def take_back(self, tray, *uids):
        (self.lift if self.flat else self.put)(tray, *uids)

    def show(self, tray, uid):
        self.put(tray, uid)
        if self.flat:
            self.lift(tray, uid)

    def tap(self, tray, player):
        self.show(tray, player.badge)

    def seat(self, a, b):
        self.tap("a", a)
        self.tap("b", b)

    def drop(self, tray, **counts):
        uids = self.hub.chips(**counts)
        self.put(tray, *uids)
        return uids

    def play(self, a, b, a_bid, b_bid):
        """Seat two players, bid, and wait for the reveal."""
        self.seat(a, b)
        chips = self.drop("a", **a_bid), self.drop("b", **b_bid)
        self.wait(2)
        return chips

    @property
    def lights(self):
        return self.hub.last(self.name, "lights")

    @property
    def cues(self):
        return tuple(self.lights["trays"][tray]["cue"] for tray in "ab")

    def light(self, tray):
        return self.lights["trays"][tray]

    @property
    def acked(self):
        return self.hub.last(self.name, "ack")["seq"]

    @property
    def health(self):
        return next(table for table in self.hub.get("tables") if table["name"] == self.name)
