"""Windows' own build of Python runs the hub under Wine, and is called from outside it."""

import os
import signal
import socket
import struct
import subprocess
import urllib.request
from contextlib import ExitStack

import pytest

from tests.support.processes import UNHURRIED, HubProcess
from tests.support.programs import (
    PATIENCE_S,
    ROOT,
    free_port,
    is_listening,
    system_program,
    wait_for,
)

pytestmark = pytest.mark.slow

PYTHON = ROOT / ".venv" / "wine" / "python" / "python.exe"


class WindowsHub(HubProcess):
    def stop(self):
        """By Ctrl-C, since Windows has no SIGTERM."""
        try:
            self.process.send_signal(signal.SIGINT)
            assert self.process.wait(PATIENCE_S) == 0, self.output
        finally:
            self.process.kill()
        wait_for(lambda: not is_listening(self.mqtt_port), "the broker to follow the hub")
        assert "Traceback" not in self.output

    def kill(self):
        """It comes back on another port: Wine 8's server may keep a killed process's for good."""
        super().kill()
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._arguments += ["--port", self.port]

    @property
    def output(self):
        return self.output_file.read_text(encoding="cp1252")


@pytest.fixture(scope="module")
def rulecraft(tmp_path_factory):
    """The command, on a Windows whose registry calls scripts and styles plain text."""
    wine, folder = system_program("wine"), tmp_path_factory.mktemp("windows")
    system_program(str(PYTHON))
    settings = {"WINEPREFIX": folder / "prefix", "WINEDEBUG": "-all", "PYTHONPATH": f"Z:{ROOT}"}
    environment = os.environ | settings
    (folder / "prefix").mkdir()
    # It would otherwise end after each command, and take seconds to start again.
    server = subprocess.Popen([system_program("wineserver"), "-f", "-p"], env=environment)
    try:
        for suffix in (".js", ".css"):
            entry = [rf"HKCR\{suffix}", "/v", "Content Type", "/d", "text/plain", "/f"]
            subprocess.run([wine, "reg", "add", *entry], env=environment, check=True)
        program = folder / "rulecraft"
        exports = " ".join(f"{name}='{value}'" for name, value in settings.items())
        command = f"{wine} '{PYTHON}' -c 'from hub.cli import main; main()' \"$@\""
        # Under Wine 8, Python cannot start with a Unix file for a standard stream. Pipes will do.
        program.write_text(f"#!/bin/bash\n{exports} exec {command} < <(:) > >(cat) 2>&1\n")
        program.chmod(0o700)
        yield program
    finally:
        server.send_signal(signal.SIGINT)  # After SIGTERM, its services would stay behind.
        server.wait()


@pytest.fixture(scope="module")
def hub(rulecraft, tmp_path_factory):
    with WindowsHub(tmp_path_factory.mktemp("hub"), program=rulecraft) as hub:
        yield hub


def run(rulecraft, *arguments):
    done = subprocess.run([rulecraft, *map(str, arguments)], capture_output=True, encoding="cp1252")
    assert done.returncode == 0, done.stdout
    return done.stdout


def duel_at_the_virtual_table(hub, a, b):
    def move(piece, **body):
        assert hub.request(f"/virtual-table/{piece}", body)[0] == 200

    move("badge", player=a, tray="a")
    move("badge", player=b, tray="b")
    for tray, color in [("a", "red"), ("a", "red"), ("b", "blue")]:
        move("chip", tray=tray, color=color)
    return wait_for(lambda: hub.get("duels"), "the duel to be recorded")


def test_an_evening_from_start_to_restore(rulecraft, tmp_path):
    folder = tmp_path / "Zoë's 教室"
    folder.mkdir()
    with WindowsHub(folder, program=rulecraft) as hub:
        hub.set_timings(**UNHURRIED, reveal=2)
        ana = hub.post("players", {"name": "Ana", "class": "fighter"})["id"]
        wang = hub.post("players", {"name": "王芳", "class": "thief"})["id"]
        hub.post("game/start")
        (duel,) = duel_at_the_virtual_table(hub, ana, wang)
        assert (duel["winner"], duel["table"]) == (ana, "virtual")

        draft = f"drafts/{hub.post('drafts', {'title': 'Blues'})['id']}"
        hub.post(f"{draft}/changes", {"template": "thief-blues"})
        hub.post(f"{draft}/forecast")
        wait_for(lambda: hub.get(f"{draft}/forecast")["state"] != "running", "the forecast")
        assert hub.get(f"{draft}/forecast")["report"]["rows"]
        hub.post(f"{draft}/publish")
        hub.post("game/resume")

        hub.kill()
        hub.start()
        assert hub.get("duels") == [duel]
        assert hub.get("standings")["patch"] == 1
        hub.post("game/end")
        hub.post("games", {"archive_as": "Monday"})
        assert len(hub.get("games")) == 2
        hub.post("games/1/delete")
        assert len(hub.get("games")) == 1
        hub.post("players", {"name": "Bo", "class": "wizard"})

    assert "Number" in run(rulecraft, "restore", "--list", "--data", folder / "data")
    assert "Restored" in run(rulecraft, "restore", "--data", folder / "data")
    with hub:
        assert "Bo" in [it["name"] for it in hub.get("players")]


def test_the_demo_plays_duels_and_stops(rulecraft, tmp_path):
    size = ("--players", 12, "--speed", 20, "--no-browser")
    with WindowsHub(tmp_path, *size, command="demo", program=rulecraft) as demo:
        wait_for(lambda: len(demo.get("duels")) >= 10, "the bots to duel")


def test_the_forecast_command_prints_its_table(rulecraft, tmp_path):
    changes = tmp_path / "changes.json"
    changes.write_text('[{"template": "max-bid", "value": 1}]')
    assert " ± " in run(rulecraft, "forecast", changes, "--players", 12, "--minutes", 20)


@pytest.mark.parametrize("port", ["port", "mqtt_port"])
def test_reset_connections_leave_the_listeners_open(hub, port):
    for _ in range(50):
        with socket.create_connection(("127.0.0.1", getattr(hub, port))) as line:
            line.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    assert hub.request("/healthz")[0] == 200
    assert is_listening(getattr(hub, port))


def test_more_callers_than_the_loop_can_watch_do_not_stop_it(hub):
    with ExitStack() as stack:
        for _ in range(700):
            stack.enter_context(socket.create_connection(("127.0.0.1", hub.port)))
        assert hub.request("/healthz")[0] == 200


@pytest.mark.parametrize(
    ("path", "media_type"),
    [
        ("/static/live.js", "text/javascript"),
        ("/bootstrap/static/css/bootstrap.min.css", "text/css"),
    ],
)
def test_the_registry_does_not_name_media_types(hub, path, media_type):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(hub.url + path) as reply:
        assert reply.headers.get_content_type() == media_type


def test_a_port_that_is_taken_is_named(hub, rulecraft, tmp_path):
    command = [rulecraft, "hub", "--data", tmp_path, "--host", "127.0.0.1", "--port", str(hub.port)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_S)
    assert f"Port {hub.port} is taken" in done.stdout
