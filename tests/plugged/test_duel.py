"""Modelled chips, the firmware under MicroPython and a pty, into a hub that adopted it."""

from contextlib import ExitStack

import pytest

from hub.plugged.pages import add_plugged_tables
from hub.server import Options, running_hub
from table_node.connection import BrokerAddress
from table_node.versions import FIRMWARE, SOFTWARE
from tests.bridge.pico import Pico
from tests.bridge.test_duel import IDLE, picture
from tests.plugged.sockets import AddATable
from tests.support.bench import new_uid
from tests.support.brokers import ShippedMosquitto
from tests.support.processes import UNHURRIED
from tests.support.programs import wait_for

NUMBER = "E6614C311B4A5C21"


@pytest.fixture
def pico(tmp_path):
    """As from the shop, once MicroPython is on it."""
    pico = Pico(tmp_path, installed=False)
    pico.power_on()
    yield pico
    pico.put_away()


def join(page, klass):
    badge = new_uid()
    return page.api("players", {"name": klass, "class": klass, "badge": badge})["id"], badge


def chips(page, color, how_many):
    uids = [new_uid() for _ in range(how_many)]
    page.api("tags", {"tags": [{"uid": uid, "kind": "chip", "color": color} for uid in uids]})
    return uids


def bid_sizes(hub):
    room = hub.context.room
    with room.looking():
        trays = room.stations["window"].home.state.trays
        return tuple(len(trays[side].bid) for side in "ab")


def time_at_next_tick(hub):
    link = hub.context.floor.links["window"]
    last = link.heard_at
    wait_for(lambda: link.heard_at != last, "a tick")
    with hub.context.room.looking():
        return hub.context.room.stations["window"].now


def until_readers(page, health):
    wanted = [{"a": health, "b": health}]
    wait_for(lambda: [it["readers"] for it in page.api("tables")] == wanted, f"readers {health}")


@pytest.fixture(params=["its own broker", "--broker"])
def broker(request, tmp_path):
    if request.param == "--broker":
        with ShippedMosquitto(tmp_path) as mosquitto:
            yield BrokerAddress.parse(mosquitto.hub_url)
    else:
        yield None


@pytest.mark.long
def test_an_adopted_pico_plays_a_duel_through_an_unplugging(sockets, pico, broker, tmp_path):
    options = Options(tmp_path / "data", "127.0.0.1", 0, 0, broker=broker, room="hall")
    first_port = pico.port
    sockets.plug(first_port, NUMBER)
    sockets.plug(tmp_path / "someone-elses", "E660000000000000")
    with ExitStack() as stack:
        hub = stack.enter_context(running_hub(options, [add_plugged_tables]))
        page = AddATable(hub.app)
        assert NUMBER in page.offered
        assert not sockets.opened
        assert page.add("window", NUMBER) is None
        page.until(window="no_firmware")
        assert "Install the firmware" in page.text
        assert page.press("/window/install") is None
        assert page.press("/window/forget") == "installing"
        page.until(window="ready")
        current = [{"software": SOFTWARE, "firmware": FIRMWARE, "mismatch": None}]
        wait_for(lambda: [it["versions"] for it in page.api("tables")] == current, "its versions")
        assert page.press("/window/gains", a="33", b="43") is None
        wait_for(lambda: [it.gain_db for it in pico.readers.values()] == [33, 43], "the gain")

        page.api("game/timings", {"timings": UNHURRIED | {"reveal": 3600, "result_hold": 3600}})
        page.api("game/start", {})
        (ana, ana_badge), (bo, bo_badge) = join(page, "fighter"), join(page, "thief")
        reds, blues = chips(page, "red", 2), chips(page, "blue", 3)
        wait_for(lambda: pico.rings == {"a": IDLE, "b": IDLE}, "idle rings")
        pico.roll("a", [ana_badge])
        pico.roll("b", [bo_badge])
        wait_for(lambda: IDLE not in pico.rings.values(), "both seats")
        pico.roll("a", reds)
        pico.roll("b", blues[:1])
        wait_for(lambda: bid_sizes(hub) == (2, 1), "the first chips")

        pico.power_off()  # The cable is its power too.
        sockets.unplug(first_port)
        until_readers(page, "unplugged")
        page.until(window="unplugged")
        assert time_at_next_tick(hub) == time_at_next_tick(hub)
        pico.cable.port = tmp_path / "ttyACM7"
        pico.power_on()
        sockets.plug(pico.cable.port, NUMBER)
        until_readers(page, "ok")
        assert time_at_next_tick(hub) < time_at_next_tick(hub)
        pico.roll("b", blues[1:])
        wait_for(lambda: bid_sizes(hub) == (2, 3), "every chip")
        page.api("game/timings", {"timings": {"reveal": 0.1}})
        wait_for(lambda: picture(pico.rings["b"]).startswith("bbb."), "the reveal")
        (duel,) = wait_for(lambda: page.api("duels"), "the duel")
        assert (duel["winner"], duel["b"], duel["table"]) == (ana, bo, "window")
        assert duel["rounds"][0]["score"] == {"a": 5, "b": 4}

        stack.close()
        page = AddATable(stack.enter_context(running_hub(options, [add_plugged_tables])).app)
        page.until(window="ready")
        until_readers(page, "ok")
        assert page.add("window", "E660000000000000") == "table_name_in_use"
        assert page.press("/window/forget") is None
        assert not any(it["online"] for it in page.api("tables"))
        assert len(page.api("duels")) == 1
    assert sockets.opened == {first_port, str(pico.cable.port)}
