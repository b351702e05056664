"""The product's commands as real processes, and the hub's API as a program would call it."""

import json
import os
import signal
import sqlite3
import subprocess
import urllib.error
import urllib.request
from contextlib import closing

from tests.support.brokers import NODE_PASSWORD
from tests.support.programs import PATIENCE_S, free_port, is_listening, our_command, wait_for

PASSWORD = "moderator-secret"
ENVIRONMENT = os.environ | {
    "RULECRAFT_MODERATOR_PASSWORD": PASSWORD,
    "RULECRAFT_NODE_PASSWORD": NODE_PASSWORD,
}
# For a test to lengthen the timers that would end something before a slow machine had seen it.
UNHURRIED = dict.fromkeys(
    ("empty_seats", "abandoned", "illusion", "illusion_limit", "result", "referee"), 3600
) | {"phone_answer": 3600, "phone_bid": 3600}
_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class HubProcess:
    """``rulecraft hub`` or ``rulecraft demo`` on loopback. Use it in a ``with`` block."""

    opener = _direct
    environment = None  # In place of ENVIRONMENT.

    def __init__(self, folder, *arguments, command="hub", program=None):
        self.port, self.mqtt_port = free_port(), free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.broker_url = f"mqtt://node:{NODE_PASSWORD}@127.0.0.1:{self.mqtt_port}"
        self.output_file = folder / f"{command}.out"
        self._folder = folder
        self._arguments = [
            *(program or our_command("rulecraft"), command, "--data", folder / "data"),
            *("--host", "127.0.0.1", "--port", self.port, "--mqtt-port", self.mqtt_port),
            *arguments,
        ]

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    @property
    def browser(self):
        """What a Playwright context needs to reach it."""
        return {"base_url": self.url}

    @property
    def output(self):
        return self.output_file.read_text(encoding="utf-8")

    def start(self):
        with self.output_file.open("w") as output:
            self.process = subprocess.Popen(
                [str(argument) for argument in self._arguments],
                cwd=self._folder,
                env=self.environment or ENVIRONMENT,
                stdout=output,
                stderr=subprocess.STDOUT,
            )
        try:
            wait_for(self._is_ready, "the hub to start")
        except BaseException:
            self.kill()
            raise

    def _is_ready(self):
        assert self.process.poll() is None, self.output
        return "Ctrl-C" in self.output

    def stop(self):
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGTERM)
        try:
            self.process.wait(PATIENCE_S)
        finally:
            self.process.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()
        wait_for(lambda: not is_listening(self.mqtt_port), "the broker to follow the hub")

    def request(self, path, body=None):
        """Status and JSON reply. With a body it is a POST."""
        data = None if body is None else json.dumps(body).encode()
        headers = {"Authorization": f"Bearer {PASSWORD}", "Content-Type": "application/json"}
        try:
            reply = self.opener.open(
                urllib.request.Request(self.url + path, data, headers), timeout=PATIENCE_S
            )
        except urllib.error.HTTPError as refusal:
            reply = refusal
        with reply:
            return reply.status, json.load(reply)

    def open_stream(self, view, as_moderator=False):
        headers = {"Authorization": f"Bearer {PASSWORD}"} if as_moderator else {}
        request = urllib.request.Request(f"{self.url}/stream/{view}", headers=headers)
        return self.opener.open(request, timeout=PATIENCE_S)

    def get(self, route):
        return self._succeed(route, None)

    def post(self, route, body=None):
        return self._succeed(route, body or {})

    def set_timings(self, **timings):
        self.post("game/timings", {"timings": timings})

    def bid_sizes(self, table="t1"):
        """How many chips each tray has counted. That is secret, so only the log can say."""
        file = self._folder / "data" / "rulecraft.db"
        with closing(sqlite3.connect(f"{file.as_uri()}?mode=ro", uri=True)) as db:
            (data,) = db.execute("SELECT data FROM stations WHERE name = ?", [table]).fetchone()
        trays = json.loads(data)["home"]["state"]["trays"]
        return tuple(len(trays[side].get("bid", ())) for side in "ab")

    def _succeed(self, route, body):
        status, reply = self.request(f"/api/v1/{route}", body)
        assert status in (200, 201), reply
        return reply


class NodeProcess:
    def __init__(self, folder, broker_url=None, table="t1", program=None, stderr=None, config=None):
        """``config`` is a file's whole text, in place of the broker and the table."""
        text = config or f'table = "{table}"\nbroker = "{broker_url}"\n'
        config = folder / "node.toml"
        config.write_text(f'data = "outbox"\n{text}')
        program = program or our_command("rulecraft-node")
        self._pins = folder / "pins.jsonl"
        with self._pins.open("w") as pins:
            self.process = subprocess.Popen(
                [program, "run", "--config", config, "--simulate"],
                stdin=subprocess.PIPE,
                stdout=pins,
                stderr=stderr,
                env=ENVIRONMENT,
                text=True,
            )

    def stop(self):
        self.process.kill()
        self.process.communicate()

    def feed(self, tray, *uids):
        print(tray, *uids, file=self.process.stdin, flush=True)

    @property
    def cues(self):
        """What each tray shows now, or None before it has shown anything."""
        lines = self._pins.read_text().split("\n")[:-1]
        latest = [next((it for it in lines[::-1] if f'"{tray}"' in it), "{}") for tray in "ab"]
        return tuple(json.loads(line).get("cue") for line in latest)

    def pins_at(self, cue_a, cue_b):
        """Wait for these cues, and return the colours read from the pins."""

        def shown():
            lines = self._pins.read_text().split("\n")[:-1]
            trays = {light["tray"]: light for light in map(json.loads, lines)}
            lights = [trays.get(tray, {}) for tray in "ab"]
            cues = [light.get("cue") for light in lights]
            return cues == [cue_a, cue_b] and tuple(light["pins"] for light in lights)

        return wait_for(shown, f"the cues {cue_a} and {cue_b}")
