"""A hub, a broker and a node as real processes, from chips to LED pins."""

import json
import signal
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import psutil
import pytest

from tests.support.bench import new_uid
from tests.support.brokers import Mosquitto
from tests.support.processes import PASSWORD, UNHURRIED, HubProcess, NodeProcess
from tests.support.programs import PATIENCE_S, wait_for


@pytest.fixture(params=["embedded", "mosquitto"])
def room(request, tmp_path):
    with ExitStack() as stack:
        if request.param == "mosquitto":
            broker = Mosquitto(tmp_path)
            broker.start()
            stack.callback(broker.stop)
            hub, url = HubProcess(tmp_path, "--broker", broker.url), broker.url
        else:
            hub = HubProcess(tmp_path)
            url = hub.broker_url
        stack.enter_context(hub)
        node = NodeProcess(tmp_path, url)
        stack.callback(node.stop)
        assert hub.request("/healthz")[0] == 200
        hub.set_timings(**UNHURRIED, reveal=0.1)
        hub.post("game/start")
        node.pins_at("idle", "idle")
        yield hub, node


def join(hub, klass):
    badge = new_uid()
    return hub.post("players", {"name": klass, "class": klass, "badge": badge})["id"], badge


def chips(hub, color, how_many):
    uids = [new_uid() for _ in range(how_many)]
    hub.post("tags", {"tags": [{"uid": uid, "kind": "chip", "color": color} for uid in uids]})
    return uids


@pytest.mark.cold
def test_chips_become_a_result_a_level_and_a_patch_on_the_pins(room):
    hub, node = room
    (ana, ana_badge), (bo, bo_badge) = join(hub, "fighter"), join(hub, "thief")
    for _ in range(4):
        rounds = [{"a": {"red": 2}, "b": {"red": 1}}]
        hub.post("duels", {"a": ana, "b": join(hub, "thief")[0], "rounds": rounds})
    reds, blues = chips(hub, "red", 2), chips(hub, "blue", 3)

    node.feed("a", ana_badge)
    assert node.pins_at("seated", "idle") == ("#ff2020", "#003838")
    node.feed("b", bo_badge)
    node.feed("a", *reds)
    node.feed("b", *blues)
    assert node.pins_at("level_up", "lose") == ("#ffb000", "#501000")
    duel = hub.get("duels")[-1]
    assert (duel["winner"], duel["b"], duel["table"]) == (ana, bo, "t1")
    assert duel["rounds"][0]["score"] == {"a": 5, "b": 4}
    assert hub.get("players")[0]["level"] == 2

    hub.set_timings(result=0.1)
    hub.post("patches", {"title": "Help thieves", "changes": [{"template": "thief-blues"}]})
    assert node.pins_at("patch", "patch") == ("#ff00c0", "#ff00c0")
    hub.post("game/resume")
    assert node.pins_at("idle", "idle") == ("#003838", "#003838")


def test_a_duel_outlives_a_killed_hub(room):
    hub, node = room
    (_, ana_badge), (bo, bo_badge) = join(hub, "fighter"), join(hub, "thief")
    reds, blues = chips(hub, "red", 1), chips(hub, "blue", 3)
    node.feed("a", ana_badge, *reds)
    node.feed("b", bo_badge)
    node.pins_at("bidding", "bidding")
    hub.kill()
    node.feed("b", *blues)
    hub.start()
    (duel,) = wait_for(lambda: hub.get("duels"), "the duel")
    assert (duel["winner"], duel["rounds"][0]["score"]) == (bo, {"a": 3, "b": 4})


def test_ctrl_c_stops_the_hub_and_its_broker_with_a_page_open(tmp_path):
    with HubProcess(tmp_path) as hub, hub.open_stream("hub") as stream:
        stream.readline()
        children = psutil.Process(hub.process.pid).children(recursive=True)
        assert children
        hub.process.send_signal(signal.SIGINT)
        assert hub.process.wait(PATIENCE_S) == 0
    assert not any(child.is_running() for child in children)
    assert "Traceback" not in hub.output


def test_the_hub_restarts_its_own_broker(tmp_path):
    with HubProcess(tmp_path) as hub:
        (broker,) = psutil.Process(hub.process.pid).children()
        broker.kill()
        wait_for(lambda: "is back" in hub.output, "the broker to return")
        assert hub.request("/healthz")[0] == 200


def test_a_chunked_body_is_read(tmp_path):
    with HubProcess(tmp_path) as hub, closing(HTTPConnection("127.0.0.1", hub.port)) as http:
        chunks = iter([b'{"name": "Cy",', b' "class": "thief"}'])
        http.request("POST", "/api/v1/players", chunks, {"Authorization": f"Bearer {PASSWORD}"})
        assert json.load(http.getresponse())["name"] == "Cy"
