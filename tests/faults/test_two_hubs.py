"""Two real hubs on one Mosquitto, with the access list that we install and the one before it."""

import time
from contextlib import ExitStack
from dataclasses import replace

import pytest

from hub.errors import CannotStart
from hub.server import Options, running_hub
from table_node.connection import BrokerAddress
from table_node.simulated import SimulatedTable
from tests.faults.proxy import Proxy
from tests.support.brokers import RELEASED_ACL, ShippedMosquitto
from tests.support.processes import UNHURRIED, HubProcess
from tests.support.programs import wait_for
from tests.system.test_end_to_end import chips, join
from tests.system.test_start_up import refusal

EITHER_ACL = pytest.mark.parametrize("acl", [None, RELEASED_ACL], ids=["shipped", "released"])


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def acl():
    return None


@pytest.fixture
def broker(tmp_path, acl, stack):
    return stack.enter_context(ShippedMosquitto(tmp_path, acl))


@pytest.fixture
def start_hub(tmp_path, broker, stack):
    def start(name, room=None):
        address = BrokerAddress.parse(broker.hub_url)
        options = Options(tmp_path / name, "127.0.0.1", 0, 0, address, room=room)
        return stack.enter_context(running_hub(options))

    return start


@pytest.fixture
def start_table(tmp_path, broker, stack):
    def start(room=None):
        table = SimulatedTable("t1", replace(broker.for_nodes, room=room), tmp_path / f"t1-{room}")
        table.start()
        stack.callback(table.stop)
        return table

    return start


@pytest.fixture
def hub_process(tmp_path, stack):
    def start(name, *arguments, **more):
        (tmp_path / name).mkdir()
        return stack.enter_context(HubProcess(tmp_path / name, *arguments, **more))

    return start


def game_at(table):
    return table.lights and table.lights.game


@EITHER_ACL
def test_the_second_is_refused_and_the_first_plays_on(tmp_path, broker, start_hub, start_table):
    first = start_hub("first")
    with pytest.raises(CannotStart, match="Another hub is serving the rulecraft/v1/ topics"):
        start_hub("second")
    assert not (tmp_path / "second").exists()
    table = start_table()
    wait_for(lambda: game_at(table) and not table.unacknowledged, "the first hub's answer")
    assert first.context.room.alerts.open == {}


def test_rooms_share_a_broker_and_a_table_name(start_hub, start_table):
    hubs = {room: start_hub(f"hub-{room}", room) for room in (None, "7b")}
    for room, hub in hubs.items():
        table = start_table(room)
        assert wait_for(lambda table=table: game_at(table)) == hub.context.room.kit.game_id
    with pytest.raises(CannotStart, match="rulecraft-7b/v1/"):
        start_hub("third", "7b")


@pytest.mark.parametrize("acl", [RELEASED_ACL], ids=["released"])
def test_a_room_that_the_broker_bars_names_the_upgrade(tmp_path, start_hub, monkeypatch):
    monkeypatch.setattr("hub.core.tables.mqtt.presence.ECHO_S", 0.1)
    with pytest.raises(CannotStart, match=r"run install\.sh hub again"):
        start_hub("hub", "7b")
    assert not (tmp_path / "hub").exists()


@pytest.mark.slow
def test_the_refusal_is_one_sentence_and_a_killed_hub_starts_again(tmp_path, broker, hub_process):
    hub = hub_process("first", "--broker", broker.hub_url)
    assert "Another hub is serving" in refusal(tmp_path / "second", "--broker", broker.hub_url)
    assert "cannot name a room" in refusal(tmp_path / "second", "--room", "a/#")
    assert not (tmp_path / "second").exists()
    hub.kill()
    hub.start()
    assert (hub.request("/healthz")[0], hub.get("alerts")) == (200, [])


@pytest.mark.slow
def test_the_demo_and_its_virtual_table_play_in_a_room(broker, hub_process):
    options = ("--broker", broker.hub_url, "--room", "7b", "--no-browser", "--speed", 20)
    demo = hub_process("demo", *options, "--players", 4, command="demo")
    with demo.open_stream("virtual-table", as_moderator=True) as page:
        page.readline()
        wait_for(lambda: "virtual" in [it["name"] for it in demo.get("tables")], "its node")
    wait_for(lambda: demo.get("duels"), "the bots to duel")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("acl", "leave"), [(None, "stop"), (RELEASED_ACL, "kill")], ids=["shipped", "released"]
)
def test_two_that_meet_later_lose_no_tap(broker, stack, hub_process, start_table, leave):
    link = Proxy(broker.port)
    stack.callback(link.close)
    first = hub_process(
        "first", "--broker", broker.hub_url.replace(f":{broker.port}", f":{link.port}")
    )
    first.set_timings(**UNHURRIED | {"result": 0.1}, reveal=0.1)
    first.post("game/start")
    (ana, ana_badge), (_, bo_badge) = join(first, "fighter"), join(first, "thief")
    reds, blues = chips(first, "red", 3), chips(first, "blue", 1)
    table = start_table()
    firsts_game = wait_for(lambda: game_at(table), "the first hub's lights")

    link.fault("cut")
    second = hub_process("second", "--broker", broker.hub_url)
    wait_for(lambda: game_at(table) != firsts_game, "the second hub's lights")
    link.mend()
    for hub in (first, second):
        wait_for(lambda hub=hub: "Another hub" in str(hub.get("alerts")), "the alert")
    taps = [("a", [ana_badge]), ("b", [bo_badge]), ("a", reds), ("b", blues)]
    for tray, uids in taps:
        table.feed(tray, uids)
    time.sleep(1.5)  # Long enough for the node to send them all twice.
    assert table.unacknowledged == len(taps)

    getattr(second, leave)()
    (duel,) = wait_for(lambda: first.get("duels"), "the duel")
    assert (duel["winner"], table.unacknowledged, game_at(table)) == (ana, 0, firsts_game)
    wait_for(lambda: "Another hub" not in str(first.get("alerts")), "the alert to go")
