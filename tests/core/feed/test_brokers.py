"""The feed's user on both real brokers, and the manual's buzzer against a real hub."""

import re
import socket
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import replace
from queue import SimpleQueue

import pytest
from paho.mqtt.client import CallbackAPIVersion, Client

from hub.core.tables.mqtt.broker import EmbeddedBroker
from table_node.connection import BrokerAddress
from tests.support import processes
from tests.support.brokers import FEED_PASSWORD, NODE_PASSWORD, ShippedMosquitto, embedded_broker
from tests.support.processes import HubProcess
from tests.support.programs import PATIENCE_S, ROOT, free_port, wait_for

# Runs the script that it is given, and prints each change of a pin.
ON_MOCK_PINS = """
import runpy, sys
from gpiozero import Device
from gpiozero.pins.mock import MockFactory, MockPin

class ToldPin(MockPin):
    def _change_state(self, value):
        if changed := super()._change_state(value):
            print(self.info.name, "on" if value else "off", flush=True)
        return changed

Device.pin_factory = MockFactory(pin_class=ToldPin)
del sys.argv[0]
runpy.run_path(sys.argv[0], run_name="__main__")
"""


class Caller:
    def __init__(self, stack, address, will=None):
        self.heard, self._answers = [], SimpleQueue()
        client = self.client = Client(CallbackAPIVersion.VERSION2, reconnect_on_failure=False)
        client.username_pw_set(address.username, address.password)
        if will:
            client.will_set(will, "from the feed's user")
        client.on_connect = lambda *it: self._answers.put(it[3])
        client.on_subscribe = lambda *it: self._answers.put(it[3][0])
        client.on_message = lambda *it: self.heard.append(it[2].topic)
        client.connect(address.host, address.port)
        client.loop_start()
        stack.callback(client.disconnect)
        self.is_in = not self._answers.get(timeout=PATIENCE_S).is_failure

    def subscribe(self, topic):
        self.client.subscribe(topic)
        return not self._answers.get(timeout=PATIENCE_S).is_failure

    def publish(self, topic, **options):
        self.client.publish(topic, "{}", qos=1, **options).wait_for_publish(PATIENCE_S)

    def heard_up_to(self, topic):
        wait_for(lambda: topic in self.heard, topic)
        return set(self.heard)


def as_feed(address, password=FEED_PASSWORD):
    return replace(address, username="feed", password=password)


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture(params=["own", "mosquitto"])
def for_hub(request, stack, tmp_path):
    if request.param == "mosquitto":
        return BrokerAddress.parse(stack.enter_context(ShippedMosquitto(tmp_path)).hub_url)
    broker = EmbeddedBroker("127.0.0.1", free_port(), NODE_PASSWORD, FEED_PASSWORD)
    stack.callback(broker.stop)
    broker.start()
    return broker.for_hub


@pytest.fixture
def feed_password(monkeypatch):
    monkeypatch.setitem(processes.ENVIRONMENT, "RULECRAFT_FEED_PASSWORD", FEED_PASSWORD)


def test_the_feeds_user_hears_the_feed_and_nothing_else(stack, for_hub):
    hub = Caller(stack, for_hub)
    hub.subscribe("rulecraft/v1/#")
    hub.publish("rulecraft/v1/t1/status", retain=True)
    hub.heard_up_to("rulecraft/v1/t1/status")
    feed = Caller(stack, as_feed(for_hub))
    for elsewhere in ("#", "rulecraft/#", "+/+/+/reading", "rulecraft/v1/t1/status"):
        feed.subscribe(elsewhere)  # Mosquitto says yes, and then sends nothing.
    assert feed.subscribe("rulecraft/feed/#")
    hub.publish("rulecraft/v1/t1/reading")
    hub.publish("rulecraft/feed/phase")
    assert feed.heard_up_to("rulecraft/feed/phase") == {"rulecraft/feed/phase"}


def test_the_feeds_user_can_publish_nothing_not_even_a_will(stack, for_hub):
    hub, listener = Caller(stack, for_hub), Caller(stack, as_feed(for_hub))
    hub.subscribe("rulecraft/v1/#")
    listener.subscribe("rulecraft/feed/#")
    feed = Caller(stack, as_feed(for_hub), will="rulecraft/v1/t1/tick")
    for topic in ("v1/t1/reading", "v1/t1/lights", "feed/phase"):
        feed.publish(f"rulecraft/{topic}")
    feed.client.socket().shutdown(socket.SHUT_WR)
    wait_for(lambda: not feed.client.is_connected(), "the broker to hang up")
    for caller, last in ((hub, "rulecraft/v1/t1/ack"), (listener, "rulecraft/feed/duel")):
        hub.publish(last)
        assert caller.heard_up_to(last) == {last}


def test_with_no_password_set_there_is_no_such_user(stack):
    broker = embedded_broker()
    stack.callback(broker.stop)
    broker.start()
    for password in ("", NODE_PASSWORD):
        assert not Caller(stack, as_feed(broker.for_nodes, password)).is_in


def test_a_hub_in_a_room_feeds_that_room_through_mosquitto(stack, tmp_path):
    broker = stack.enter_context(ShippedMosquitto(tmp_path))
    feed = Caller(stack, as_feed(broker.for_nodes))
    feed.subscribe("+/feed/#")
    with HubProcess(tmp_path, "--broker", broker.hub_url, "--room", "7b") as hub:
        hub.post("game/start")
        assert feed.heard_up_to("rulecraft-7b/feed/phase") == {"rulecraft-7b/feed/phase"}


def test_the_manuals_script_rings_a_buzzer_at_each_freeze(stack, tmp_path, feed_password):
    page = (ROOT / "docs/reference/feed.md").read_text("utf-8")
    (source,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    script, output = tmp_path / "buzzer.py", tmp_path / "buzzer.out"
    script.write_text(source)
    hub = stack.enter_context(HubProcess(tmp_path))
    buzzer = subprocess.Popen(
        [sys.executable, "-c", ON_MOCK_PINS, script, "127.0.0.1", str(hub.mqtt_port)],
        env=processes.ENVIRONMENT,
        stdout=stack.enter_context(output.open("w")),
    )
    stack.callback(buzzer.wait)
    stack.callback(buzzer.kill)

    def said(words):
        assert buzzer.poll() is None
        return output.read_text().count(words)

    wait_for(lambda: said("Listening."), "the script")
    hub.post("game/start")
    hub.post("patches", {"title": "Fix", "changes": [{"template": "max-bid"}]})
    wait_for(lambda: said("GPIO21 off") == 1, "a ring at the patch")
    hub.post("game/resume")
    hub.post("game/pause")
    wait_for(lambda: said("GPIO21 off") == 2, "a ring at the pause")
    assert said("GPIO21 on") == 2
