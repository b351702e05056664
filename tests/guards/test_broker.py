"""The brokers' limits in docs/reference/security.md. Callers use several loopback addresses."""

import asyncio
import json
import queue
import resource
import socket
import struct
import subprocess
import sys
import tracemalloc
from contextlib import ExitStack, contextmanager, suppress

import psutil
import pytest

from hub.core.tables.mqtt import door, incoming
from hub.core.tables.mqtt.broker_process import new_broker
from hub.core.tables.mqtt.line import MAX_CONNECT_BYTES, MAX_PACKET_BYTES
from hub.core.tables.mqtt.sign_ins import FREE_GUESSES, LONGEST_WAIT_S, SignIns, Verdict
from hub.server import Options, running_hub
from table_node.connection import BrokerAddress, Connection
from table_node.messages import MAX_MESSAGE_BYTES
from tests.support.brokers import NODE_PASSWORD, Mosquitto, ShippedMosquitto
from tests.support.programs import PATIENCE_S, free_port, wait_for

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has all of 127/8")

WELCOME, REFUSED, BUSY = (bytes([0x20, 2, 0, code]) for code in (0, 5, 3))
PING, PONG = b"\xc0\0", b"\xd0\0"
MEMORY_CAP = 400 << 20


def header(kind, length):
    digits = [length >> shift & 0x7F for shift in range(0, length.bit_length() or 1, 7)]
    return bytes([kind, *(it | 0x80 for it in digits[:-1]), digits[-1]])


def text(word):
    return len(word).to_bytes(2) + word.encode()


def connect(password=NODE_PASSWORD, client="", user="node"):
    body = b"\0\4MQTT\4\xc2\0\x3c" + text(client) + text(user) + text(password)
    return header(0x10, len(body)) + body


def publish(topic, payload):
    return header(0x30, len(text(topic) + payload)) + text(topic) + payload


def answer(line):
    """What comes next, or nothing if the broker has hung up."""
    with suppress(ConnectionResetError):
        return line.recv(4)
    return b""


@contextmanager
def capped_broker(soft, hard):
    """The embedded broker, with these limits on open files, and caps on memory and time."""
    limits = {"NOFILE": (soft, hard), "DATA": (MEMORY_CAP,) * 2, "CPU": (20, 20)}
    command = [sys.executable, "-m", "hub.core.tables.mqtt.broker_process"]
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process:
        for name, limit in limits.items():
            resource.prlimit(process.pid, getattr(resource, f"RLIMIT_{name}"), limit)
        process.port = free_port()
        passwords = {"node": NODE_PASSWORD, "hub": "hubs"}
        settings = {"host": "127.0.0.1", "port": process.port, "passwords": passwords}
        print(json.dumps(settings), file=process.stdin, flush=True)
        try:
            assert json.loads(process.stdout.readline()) == {"error": None}
            yield process
        finally:
            process.kill()


@pytest.fixture(scope="module")
def broker():
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 4096), hard))
    with capped_broker(256, 256) as process:
        yield process


@pytest.fixture
def call(broker):
    with ExitStack() as stack:

        def call(data=b"", source="127.0.0.1", port=broker.port):
            address = ("127.0.0.1", port)
            line = stack.enter_context(socket.create_connection(address, PATIENCE_S, (source, 0)))
            line.sendall(data)
            return line

        yield call


def test_idle_connections_keep_no_table_out(broker, call):
    playing, slow = call(connect()), call(source="127.0.0.3")
    assert answer(playing) == WELCOME
    for _ in range(1074):
        call()
    assert answer(call(connect())) == WELCOME
    slow.sendall(connect())
    playing.sendall(PING)
    assert (answer(slow), answer(playing)) == (WELCOME, PONG)
    assert psutil.Process(broker.pid).num_fds() < 100


def test_dead_tables_make_way_for_a_new_one_and_the_hub_stays(call):
    hub = call(connect("hubs", user="hub"))
    assert answer(hub) == WELCOME
    tables = []
    for _ in range(170):
        tables.append(call(connect()))
        assert answer(tables[-1]) == WELCOME
    hub.sendall(PING)
    assert (answer(tables[0]), answer(hub)) == (b"", PONG)


def test_the_soft_limit_on_files_is_raised():
    with capped_broker(256, 4096) as process:
        assert resource.prlimit(process.pid, resource.RLIMIT_NOFILE)[0] > 800


def test_callers_that_reset_or_talk_nonsense_do_no_harm(call):
    for data in (b"", b"\x10", b"GET / HTTP/1.1\r\n\r\n", b"\x10\0", connect()[:-1], connect()) * 5:
        with call(data) as line:
            line.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    assert answer(call(connect())) == WELCOME


def test_a_wrong_password_does_not_end_the_session_that_it_names(call):
    table = call(connect(client="t1"))
    assert answer(table) == WELCOME
    table.sendall(b"\x82\6\0\1" + text("x") + b"\0")
    assert table.recv(5) == b"\x90\3\0\1\0"
    assert answer(call(connect("no", client="t1"), source="127.0.0.4")) == REFUSED
    table.sendall(publish("x", b""))
    assert table.recv(5) == publish("x", b"")


def test_a_guesser_is_held_up_and_a_table_at_its_address_is_not(call):
    assert answer(call(connect(), source="127.0.0.5")) == WELCOME
    for number in range(FREE_GUESSES):
        assert answer(call(connect(f"guess {number}"), source="127.0.0.5")) == REFUSED
    guesses = [call(connect(f"guess {number}"), source="127.0.0.5") for number in range(30)]
    assert answer(guesses[-1]) == BUSY
    for source in ("127.0.0.5", "127.0.0.6", "127.0.0.1"):
        assert answer(call(connect(), source=source)) == WELCOME


def test_an_address_gets_a_guess_a_second_and_its_wait_ends_with_the_guessing():
    now = 0
    sign_ins = SignIns({"node": "right"}, lambda: now)

    def attempt(password, own=False):
        return sign_ins.judge("node", password, "10.0.0.9", own)

    answers = []
    for now in range(60):
        answers += [attempt(f"{now} {number}").answer for number in range(50)]
    assert answers.count("wrong") == FREE_GUESSES + LONGEST_WAIT_S + 59
    assert (attempt("right"), attempt("right", own=True)) == (Verdict("busy"), Verdict("right"))
    now += 1
    assert attempt("right") == Verdict("right", LONGEST_WAIT_S)


def test_a_long_connect_is_cut_at_its_header(call):
    assert answer(call(header(0x10, MAX_CONNECT_BYTES + 1))) == b""


@pytest.mark.parametrize("kind", ["embedded", "mosquitto"])
def test_a_long_packet_is_cut_at_its_header(broker, call, tmp_path, kind):
    with ExitStack() as stack:
        if kind == "mosquitto":
            broker = stack.enter_context(ShippedMosquitto(tmp_path))
        line = call(connect(), port=broker.port)
        assert answer(line) == WELCOME
        line.sendall(publish("x", bytes(MAX_PACKET_BYTES - 8)) + PING)
        assert answer(line) == PONG
        line.sendall(header(0x30, MAX_PACKET_BYTES + 1))
        assert answer(line) == b""


def test_the_door_outlasts_a_failed_accept_and_has_a_deadline(monkeypatch):
    class ResetOnce(socket.socket):
        def accept(self):
            monkeypatch.delattr(ResetOnce, "accept")
            raise ConnectionResetError

    async def knock(listener):
        broker = new_broker()
        await broker.start()
        keeping = asyncio.create_task(door.Door(broker, SignIns({}, float), 8).keep(listener))
        for data, reply in ((connect()[:-1], b""), (connect(), REFUSED)):
            reader, writer = await asyncio.open_connection(*listener.getsockname())
            writer.write(data)
            assert await reader.read() == reply
            writer.close()
        assert not broker.sessions
        keeping.cancel()
        await broker.shutdown()

    monkeypatch.setattr(door, "SIGN_IN_S", 0.3)
    with ResetOnce() as listener:
        listener.bind(("127.0.0.1", 0))
        listener.listen()
        asyncio.run(asyncio.wait_for(knock(listener), PATIENCE_S))


def test_a_hub_or_node_keeps_little_of_21_mb_from_a_broker_with_no_limit(call, tmp_path):
    flood = publish("x", bytes(21_000_000)) + publish("x", b"next")
    heard, broker = queue.SimpleQueue(), Mosquitto(tmp_path)
    with ExitStack() as stack:
        broker.start()
        stack.callback(broker.stop)
        address = BrokerAddress.parse(broker.url)
        link = Connection(address, ["x"], lambda _, it: heard.put(len(it)), heard.put)
        link.start()
        stack.callback(link.stop)
        assert heard.get(timeout=PATIENCE_S) is None
        tracemalloc.start()
        stack.callback(tracemalloc.stop)
        call(connect(), port=broker.port).sendall(flood)
        assert heard.get(timeout=PATIENCE_S) > MAX_MESSAGE_BYTES
        assert heard.get(timeout=PATIENCE_S) == 4
        assert tracemalloc.get_traced_memory()[1] < 5_000_000


def test_a_reading_of_21_mb_gets_its_turn_without_being_parsed(hub):
    table = hub.table()
    start = json.dumps(table.next_reading("a", passed=[])).encode()[:-1]
    payload = start + b', "more": [' + b"[]," * 7_000_000 + b"[]]}"
    tracemalloc.start()
    try:
        table.publish("reading", payload)
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()
    assert (table.acked, table.health["bad_messages"]) == (table.seq, 1)


def test_a_number_that_the_limit_cuts_through_is_not_believed():
    payload = b'{"boot": "b", "seq": 1'.rjust(MAX_MESSAGE_BYTES) + b"2}"
    assert incoming.salvage(payload, incoming.parse("reading", payload)) is None


def test_healthz_is_503_while_the_broker_is_connected_and_silent(tmp_path, monkeypatch):
    monkeypatch.setattr("table_node.connection.KEEPALIVE_S", 600)
    monkeypatch.setattr("hub.core.tables.mqtt.presence.BEAT_S", 0.05)
    monkeypatch.setattr("hub.core.tables.mqtt.presence.SILENT_S", 0.3)
    with ShippedMosquitto(tmp_path) as broker:
        options = Options(tmp_path / "data", "127.0.0.1", 0, 0, BrokerAddress.parse(broker.hub_url))
        with running_hub(options) as hub:
            client, process = hub.app.test_client(), psutil.Process(broker.process.pid)
            process.suspend()
            wait_for(lambda: client.get("/healthz").status_code == 503, "the hub to notice")
            process.resume()
            wait_for(lambda: client.get("/healthz").status_code == 200, "the hub to recover")
