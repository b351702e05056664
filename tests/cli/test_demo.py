"""``rulecraft demo`` as a real process."""

import signal
import subprocess
import sys
import urllib.request

import psutil
import pytest

from tests.support.brokers import Mosquitto
from tests.support.processes import ENVIRONMENT, HubProcess
from tests.support.programs import PATIENCE_S, our_command, wait_for

ANY_PORTS = ("--port", "0", "--mqtt-port", "0")


def demo_process(folder, *arguments):
    return HubProcess(folder, "--no-browser", *arguments, command="demo")


def refusal(*arguments):
    command = [our_command("rulecraft"), "demo", "--no-browser", *ANY_PORTS, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_S, check=False)
    assert done.returncode == 1
    (sentence,) = done.stderr.splitlines()
    return sentence


@pytest.mark.long
def test_a_fast_game_plays_through_a_patch_to_its_end(tmp_path):
    with demo_process(tmp_path, "--players", 15, "--speed", 100) as demo:
        assert demo.get("standings")["phase"] == "running"
        demo.post("game/timings", {"timings": {"game": 86_400}})  # However slow the machine.
        wait_for(lambda: any(duel["level_ups"] for duel in demo.get("duels")), "a level")
        wait_for(lambda: demo.get("complaints"), "a complaint")

        changes = [{"template": it} for it in ("refill", "teams", "raid-boss", "rematch-cooldown")]
        demo.post("patches", {"title": "Together", "changes": changes})
        wait_for(lambda: {it["lights"]["a"]["cue"] for it in demo.get("tables")} == {"patch"})
        demo.post("game/resume")
        wait_for(lambda: any(len(it["sides"]["a"]) > 1 for it in demo.get("duels")), "a team")

        demo.post("game/timings", {"timings": {"game": 1}})
        wait_for(lambda: "pages stay up" in demo.output, "the champions")
        assert demo.get("standings")["phase"] == "ended"
        players = {player["id"]: player for player in demo.get("players")}
        for champions in demo.get("verdict")["champions"].values():
            assert players[champions[0]]["name"] in demo.output

        assert sum(it["boss"] for it in players.values()) == 1
        guests = {it["name"]: n for n, it in players.items() if it["moderator"] and not it["boss"]}
        assert list(guests) == ["Guest Fighter", "Guest Wizard", "Guest Thief"]
        for duel in demo.get("duels"):
            assert not duel["flags"]
            assert {duel["a"], duel["b"], duel["thief"]}.isdisjoint(guests.values())
        tables = [it for it in demo.get("tables") if it["name"].startswith("bots-")]
        assert [table["bad_messages"] for table in tables] == [0, 0, 0]
        assert demo.get("alerts") == []
    assert "Traceback" not in demo.output


@pytest.mark.parametrize("in_a_hurry", [False, True])
def test_the_bots_join_a_new_game_and_wait_for_its_start(tmp_path, in_a_hurry):
    with demo_process(tmp_path, "--players", 6, "--speed", 20) as demo:
        for page in ("projector", "play"):
            assert f"{demo.url}/{page}\n" in demo.output
        wait_for(lambda: demo.get("duels"), "a duel")
        demo.post("game/end")
        if not in_a_hurry:
            wait_for(lambda: "pages stay up" in demo.output, "the champions")
        demo.post("games")
        wait_for(lambda: "joined the new game" in demo.output, "the bots")
        assert (demo.get("game")["phase"], len(demo.get("players"))) == ("setup", 6 + 3)
        demo.post("game/start")
        duels = wait_for(lambda: demo.get("duels"), "a duel in the new game")
        assert not any(duel["flags"] or duel["held"] for duel in duels)
        assert demo.get("alerts") == []
    assert "Traceback" not in demo.output


def test_it_plays_through_another_broker_and_carries_on_in_its_folder(tmp_path):
    broker = Mosquitto(tmp_path)
    broker.start()
    try:
        arguments = ("--speed", 30, "--broker", broker.url)
        with demo_process(tmp_path, "--players", 6, *arguments) as demo:
            demo.set_timings(game=86_400)
            first = wait_for(lambda: demo.get("duels"), "a duel")
        with demo_process(tmp_path, *arguments) as demo:
            assert len(demo.get("players")) == 6 + 3
            kept = demo.get("duels")
            assert kept[: len(first)] == first
            wait_for(lambda: len(demo.get("duels")) > len(kept), "another duel")
    finally:
        broker.stop()


@pytest.mark.skipif(sys.platform != "linux", reason="the stand-in browser is a shell script")
@pytest.mark.cold
def test_it_opens_a_browser_signed_in_and_ctrl_c_leaves_nothing(tmp_path):
    browser, link, temporary = tmp_path / "browser", tmp_path / "link", tmp_path / "temporary"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{link}"\nexec sleep 1000\n')  # Never quits.
    browser.chmod(0o755)
    temporary.mkdir()
    no_desktop = {"DISPLAY": "", "WAYLAND_DISPLAY": ""}
    with subprocess.Popen(
        [our_command("rulecraft"), "demo", "--players", "4", *ANY_PORTS],
        env=ENVIRONMENT | no_desktop | {"BROWSER": str(browser), "TMPDIR": str(temporary)},
        stdout=subprocess.PIPE,
        text=True,
    ) as demo:
        try:
            assert any("Ctrl-C" in line for line in demo.stdout)
            url = wait_for(lambda: link.exists() and link.read_text().strip(), "the browser")
            visitor = urllib.request.build_opener(
                urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
            )
            visitor.open(url).close()
            with visitor.open(url.partition("/sign-in")[0] + "/virtual-table") as reply:
                assert b"Guest Thief" in reply.read()
            children = psutil.Process(demo.pid).children(recursive=True)
            assert children
            assert list(temporary.iterdir())
        finally:
            demo.send_signal(signal.SIGINT)
        assert demo.wait(PATIENCE_S) == 0
    wait_for(lambda: not any(map(is_alive, children)), "its processes to end")
    assert not list(temporary.iterdir())


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_it_refuses_a_real_game_and_leaves_it_alone(tmp_path):
    with HubProcess(tmp_path) as hub:
        hub.post("players", {"name": "Ana", "class": "fighter"})
    data = tmp_path / "data"
    before = {file: file.read_bytes() for file in data.rglob("*.*")}
    assert "holds a real game" in refusal("--data", data)
    assert {file: file.read_bytes() for file in data.rglob("*.*")} == before


@pytest.mark.parametrize(
    ("option", "value"),
    [("--players", "1"), ("--tables", "2.5"), ("--speed", "nan"), ("--seed", "lucky")],
)
def test_a_bad_value_gets_one_sentence(option, value):
    assert f"{option} cannot be '{value}'; give a" in refusal(option, value)
