"""A hub, its broker and its tables as real processes, each of which can be made to fail."""

import json
import re
import shutil
import sqlite3
import threading
import time
from contextlib import ExitStack, closing, suppress
from http.client import HTTPException

import psutil

from tests.faults.clocks import FalseClock
from tests.faults.proxy import Proxy
from tests.support.brokers import NODE_PASSWORD, Mosquitto
from tests.support.processes import HubProcess, NodeProcess
from tests.support.programs import PATIENCE_S, wait_for

PAGE_RETRY_S = 1  # What the stream tells a browser.


class Venue(ExitStack):
    """``broker`` is ``embedded`` or ``mosquitto``. Use it in a ``with`` block."""

    def __init__(self, folder, broker="embedded"):
        super().__init__()
        self.folder, self.log_file = folder, folder / "data" / "rulecraft.db"
        self.clock = FalseClock(folder)
        self.mosquitto = Mosquitto(folder) if broker == "mosquitto" else None
        self.link = None  # Between the hub and Mosquitto.
        self._said_before = ""

    def __enter__(self):
        arguments = []
        if self.mosquitto:
            self.mosquitto.start()
            self.callback(self.mosquitto.stop)
            self.link = self.enter_context(closing(Proxy(self.mosquitto.port)))
            arguments = ["--broker", f"mqtt://127.0.0.1:{self.link.port}"]
        self.hub = HubProcess(self.folder, *arguments, program=self.clock.command("rulecraft"))
        try:
            self.enter_context(self.hub)
        except BaseException:
            self.close()
            raise
        return self

    @property
    def output(self):
        return self._said_before + self.hub.output

    @property
    def console(self):
        with self.hub.open_stream("console", as_moderator=True) as stream:
            return next(line for line in stream if line.startswith(b"data:")).decode()

    def table(self, name, folder=None):
        port = self.mosquitto.port if self.mosquitto else self.hub.mqtt_port
        return self.enter_context(closing(Table(self.folder / (folder or name), name, port)))

    def restart_hub(self):
        """As systemd would: a hub that finds no broker exits, and is started again."""

        def started():
            self._said_before = self.output
            with suppress(AssertionError):
                self.hub.start()
                return True
            return False

        wait_for(started, "the hub to start", PATIENCE_S)

    def kill_embedded_broker(self):
        """Returns when the hub has started another."""

        def brokers():
            with suppress(psutil.Error):
                children = psutil.Process(self.hub.process.pid).children()
                return [
                    it for it in children if "hub.core.tables.mqtt.broker_process" in it.cmdline()
                ]
            return []

        (broker,) = wait_for(brokers, "the broker", PATIENCE_S)
        broker.kill()
        wait_for(lambda: set(brokers()) - {broker}, "another broker", PATIENCE_S)


class Table:
    """A node behind a proxy. ``stored`` counts each boot's readings that reached its disk."""

    def __init__(self, folder, name, broker_port):
        folder.mkdir()
        self.name, self.stored = name, {}
        self.clock, self.link = FalseClock(folder), Proxy(broker_port, name)
        self._folder, self._program = folder, self.clock.command("rulecraft-node")
        self.start()

    @property
    def output(self):
        return (self._folder / "node.err").read_text()

    def start(self):
        url = f"mqtt://node:{NODE_PASSWORD}@127.0.0.1:{self.link.port}"
        with (self._folder / "node.err").open("a") as errors:
            self.node = NodeProcess(self._folder, url, self.name, self._program, errors)

    def close(self):
        self.node.stop()
        self.link.close()

    def feed(self, *lines):
        print(*lines, sep="\n", file=self.node.process.stdin, flush=True)

    def shows(self, *cues):
        wait_for(lambda: self.node.cues == cues, f"{cues} at {self.name}", PATIENCE_S)

    def on_disk(self, sql):
        """From a copy, so that the node itself has to recover from a crash."""
        copy = self._folder / "copy"
        shutil.rmtree(copy, ignore_errors=True)
        with suppress(OSError, sqlite3.DatabaseError):  # It has made no outbox yet.
            shutil.copytree(self._folder / "outbox", copy)
            with closing(sqlite3.connect(copy / "outbox.sqlite3")) as db:
                return [json.loads(text) for (text,) in db.execute(sql)]
        return []

    def count_last_boot(self):
        """Once it is dead: how many readings are in its outbox, or have left that by the wire."""
        held = {it["boot"]: it["seq"] for it in self.on_disk("SELECT reading FROM readings")}
        sent = dict(self.link.highest)
        for boot in (held.keys() | sent.keys()) - self.stored.keys():
            self.stored[boot] = max(held.get(boot, 0), sent.get(boot, 0))
            return self.stored[boot]
        return 0


class Page:
    """The hub's live page, followed as a browser does. ``duels`` is the count that it shows."""

    def __init__(self, hub):
        self.duels, self._hub, self._open = None, hub, True
        threading.Thread(target=self._follow, daemon=True).start()

    def close(self):
        self._open = False

    def _follow(self):
        while self._open:
            with suppress(OSError, HTTPException), self._hub.open_stream("hub") as stream:
                for line in stream:
                    if shown := re.search(rb"(\d+) played", line):
                        self.duels = int(shown[1])
            self.duels = None
            time.sleep(PAGE_RETRY_S)
