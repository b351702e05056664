"""Ctrl-C at the worst moments: how long each command takes to end, and what it leaves."""

import os
import signal
import subprocess
import threading
import time
import urllib.request
from contextlib import ExitStack, suppress
from http.client import HTTPException

import psutil

from hub.core.log.log import Log
from table_node.connection import BrokerAddress
from tests.benchmarks.room.figures import Figure
from tests.benchmarks.room.games import saved_game
from tests.benchmarks.room.long_game import DUELS, PLAYERS
from tests.benchmarks.room.pages import Pages
from tests.benchmarks.room.tables import Tables
from tests.support.processes import PASSWORD, HubProcess
from tests.support.programs import our_command, wait_for

MOST_S = 3
TABLES, PAGES, BOTS = 25, 200, 100
SLOW_PAGES = ("/api/v1/games/1/export.json", "/api/v1/games/1/duels.csv", "/debrief")
_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def ctrl_c(folder):
    saved = saved_game(folder, PLAYERS, DUELS)
    with HubProcess(folder) as hub:
        hub.post("drafts")
        hub.post("drafts/1/changes", {"template": "refill"})
        hub.post("game/timings", {"timings": {"game": 7200}})
        idle_s, _ = _interrupt(hub.process, hub.output_file)
    baseline = f"that hub with nothing to do, {idle_s:.2f} s"

    def figure(what, seconds, faults):
        said = "; ".join([f"{seconds:.2f} s", *faults])
        target = f"within {MOST_S} s, with nothing lost, left running or printed"
        return Figure(f"Ctrl-C, {what}", said, baseline, target, seconds <= MOST_S and not faults)

    busy = f"{TABLES} busy tables, {PAGES} pages and a forecast"
    yield figure(f"a hub with {busy}", *_busy_hub(saved, ()))
    yield figure("the same, building 12 exports and debriefs", *_busy_hub(saved, SLOW_PAGES * 4))
    yield figure(f"a demo of {BOTS} bots at ten times the speed", *_demo(folder / "demo"))
    yield figure("a forecast of that hub's game", *_forecast(saved))


def _busy_hub(saved, slow_pages):
    with HubProcess(saved.folder) as hub, ExitStack() as stack:
        tables = Tables(TABLES, BrokerAddress.parse(hub.broker_url), saved)
        pages = Pages(hub.port, [("projector", ""), *[("hub", "")] * (PAGES - 1)], may_end=True)
        stack.callback(pages.close)
        hub.post("drafts/1/forecast")
        tables.run(4)
        for path in slow_pages:
            threading.Thread(target=_fetch, args=[hub.url + path], daemon=True).start()
        tables.run(0.5)
        seconds, faults = _interrupt(hub.process, hub.output_file, tables.run)
    log = Log.copy_of(saved.log_file)
    kept = log.cursors()
    log.close()
    if lost := sum(it.acked > kept.get((it.name, it.boot), 0) for it in tables.all):
        faults.append(f"{lost} tables LOST acknowledged readings")
    return seconds, faults


def _fetch(url):
    request = urllib.request.Request(url, headers={"Authorization": f"Bearer {PASSWORD}"})
    with suppress(OSError, HTTPException), _direct.open(request) as reply:
        reply.read()


def _demo(folder):
    folder.mkdir()
    arguments = ("--no-browser", "--players", BOTS, "--speed", 10)
    with HubProcess(folder, *arguments, command="demo") as demo:
        time.sleep(5)
        return _interrupt(demo.process, demo.output_file)


def _forecast(saved):
    changes, output_file = saved.folder / "changes.json", saved.folder / "forecast.out"
    changes.write_text('[{"template": "teams"}]')
    command = [our_command("rulecraft"), "forecast", changes, "--data", saved.log_file.parent]
    with (
        output_file.open("w") as output,
        subprocess.Popen([*command, "--runs", "10000"], stdout=output, stderr=output) as process,
    ):
        wait_for(psutil.Process(process.pid).children, "the forecast's workers")
        time.sleep(2)
        return _interrupt(process, output_file)


def _interrupt(process, output_file, meanwhile=time.sleep):
    """Press Ctrl-C until it ends, as an impatient person would. Return the seconds, and faults."""
    children = psutil.Process(process.pid).children(recursive=True)
    said_before, began = output_file.stat().st_size, time.monotonic()
    while process.poll() is None:
        os.kill(process.pid, signal.SIGINT)
        meanwhile(0.02)
    seconds, faults = time.monotonic() - began, []
    if left := [it for it in children if it.is_running()]:
        faults.append(f"{len(left)} processes LEFT")
    if (said := output_file.read_bytes()[said_before:].decode().strip()) not in ("", "Aborted!"):
        faults.append(f"PRINTED {len(said.splitlines())} lines, ending {said[-80:]!r}")
    return seconds, faults
