import socket
import threading
from contextlib import contextmanager

import pytest
from paho.mqtt.client import Client

from table_node import connection
from table_node.connection import BrokerAddress, Connection
from tests.support.programs import wait_for


@contextmanager
def connected(address, on_message=lambda *_: None):
    states = []
    link = Connection(address, ["rulecraft/v1/t1/ack"], on_message, states.append)
    link.start()
    try:
        yield link, states
    finally:
        link.stop()


@pytest.mark.parametrize(
    ("url", "address"),
    [
        (" mqtt://hub ", BrokerAddress("hub", 1883)),
        ("mqtts://hub/", BrokerAddress("hub", 8883, tls=True)),
        ("mqtt://node:a%2Fb@c@[::1]:99", BrokerAddress("::1", 99, "node", "a/b@c")),
    ],
)
def test_addresses(url, address):
    assert BrokerAddress.parse(url) == address


@pytest.mark.parametrize("url", ["hub:1883", "mqtt://", "mqtt://hub:0", "mqtt://node:a/b@hub"])
def test_a_bad_address_is_shown_the_right_form(url):
    with pytest.raises(ValueError, match="must look like"):
        BrokerAddress.parse(url)


def test_it_survives_a_failing_handler_and_a_restarted_broker(broker):
    heard = []

    def fail(_, payload):
        heard.append(payload)
        raise RuntimeError

    with connected(broker.for_hub, fail) as (link, states):
        wait_for(lambda: link.is_up)
        link.publish("rulecraft/v1/t1/ack", b"1")
        link.publish("rulecraft/v1/t1/ack", b"2")
        wait_for(lambda: len(heard) == 2)
        broker.stop()
        wait_for(lambda: states[-1], "the loss to be reported")
        link.publish("rulecraft/v1/t1/ack", b"never queued")
        broker.start()
        wait_for(lambda: states[-1] is None, "the reconnection")
        link.publish("rulecraft/v1/t1/ack", b"3")
        wait_for(lambda: len(heard) == 3)
    assert heard == [b"1", b"2", b"3"]
    assert states[1].startswith("Lost the MQTT broker")


def test_no_message_waits_for_the_network_threads_next_turn(broker, monkeypatch):
    loop_forever, heard = Client.loop_forever, []
    monkeypatch.setattr(Client, "loop_forever", lambda client, *_: loop_forever(client, 3600))
    monkeypatch.setattr(connection, "KEEPALIVE_S", 3600)

    def answer(topic, payload):
        heard.append(payload)
        if payload == b"from another thread":
            link.publish(topic, b"from its own")

    with connected(broker.for_hub, answer) as (link, _):
        wait_for(lambda: link.is_up)
        for count in (2, 4):  # By the second time, the thread has gone to sleep.
            link.publish("rulecraft/v1/t1/ack", b"from another thread")
            wait_for(lambda count=count: len(heard) == count)
    assert heard == [b"from another thread", b"from its own"] * 2


@pytest.mark.parametrize("answer", [b"", b"HTTP/1.1 400 Bad Request\r\n\r\n", b"\x90\x00"])
def test_a_server_that_is_no_broker_is_reported_once_and_leaves_no_threads(monkeypatch, answer):
    monkeypatch.setattr(connection, "RETRY_S", 0.01)
    monkeypatch.setattr(connection, "CONNECT_TIMEOUT_S", 0.1)
    before = set(threading.enumerate())
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        connected(BrokerAddress(*server.getsockname())) as (_, states),
    ):
        callers = []
        for _ in range(3):
            callers.append(server.accept()[0])
            callers[-1].sendall(answer)
        (trouble,) = states
    assert "did not answer as a broker should" in trouble
    wait_for(lambda: set(threading.enumerate()) <= before, "the clients' threads to end")
    for caller in callers:
        caller.close()
