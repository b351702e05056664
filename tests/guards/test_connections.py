"""Strangers who hold connections, on a real hub. They call from other loopback addresses."""

import asyncio
import http.client
import json
import resource
import select
import socket
import sys
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import psutil
import pytest

from hub.web.transport import connections
from hub.web.transport.stream import Site
from tests.guards.walk import scope_of
from tests.support.processes import PASSWORD, HubProcess
from tests.support.programs import PATIENCE_S, tuned_hub, wait_for

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has all of 127/8")

HOG = "127.0.0.2"
MODERATOR = f"Authorization: Bearer {PASSWORD}"
CHUNKED = "Transfer-Encoding: chunked"
LARGE = "/bootstrap/static/css/bootstrap.min.css"


@pytest.fixture(scope="module")
def hub(tmp_path_factory):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 4096), hard))
    with HubProcess(tmp_path_factory.mktemp("hub")) as hub:
        yield hub
    assert "Traceback" not in hub.output


@contextmanager
def calling(hub):
    with ExitStack() as stack:

        def call(request="", source=HOG):
            line = stack.enter_context(socket.socket())
            line.settimeout(PATIENCE_S)
            line.bind((source, 0))
            line.connect(("127.0.0.1", hub.port))
            line.sendall(request.encode())
            return line

        yield call


@pytest.fixture
def call(hub):
    with calling(hub) as call:
        yield call


def get(path, *headers):
    return "\r\n".join([f"GET {path} HTTP/1.1", "Host: hub", *headers, "", ""])


def upload(path, *headers, kind="application/x-www-form-urlencoded"):
    return get(path, f"Content-Type: {kind}", *headers).replace("GET", "POST", 1)


def chunk(text):
    return f"{len(text):x}\r\n{text}\r\n"


def hung_up(lines):
    """Of lines on which the hub has nothing to say."""
    return select.select(lines, [], [], 0)[0]


def reply_on(line):
    reply = http.client.HTTPResponse(line)
    reply.begin()
    return reply


def test_slow_senders_hold_no_thread(hub, call):
    post = "POST /sign-in HTTP/1.1\r\nHost: hub\r\n"
    post += "Content-Type: application/x-www-form-urlencoded\r\n"
    for _ in range(12):  # Flask has ten.
        call(f"{post}Content-Length: 100\r\n\r\na=")
        call(f"{post}Transfer-Encoding: chunked\r\n\r\n2\r\na=\r\n")
        large = call(f"{post}Content-Length: 1000000\r\n\r\n{'a' * 65_000}")
        assert reply_on(large).status == 413
    assert hub.get("game")["phase"] == "setup"


@pytest.mark.parametrize("headers", [[], [MODERATOR]], ids=["stranger", "moderator"])
@pytest.mark.parametrize("route", ["/api/v1/roster", "/sign-in"])
def test_stalled_uploads_hold_no_thread(hub, call, route, headers):
    for _ in range(12):
        call(upload(route, "Content-Length: 1000000", *headers) + "a" * 200_000)
        call(upload(route, CHUNKED, *headers) + chunk("a" * 200_000))
    assert hub.request("/healthz") == (200, {"status": "ok"})


@pytest.mark.parametrize(
    ("route", "headers", "size", "limit"),
    [("/sign-in", [], 64_001, b"64 kB"), ("/api/v1/tags", [MODERATOR], 2_000_001, b"2 MB")],
)
def test_a_body_of_unstated_length_is_refused_at_its_limit(call, route, headers, size, limit):
    reply = reply_on(call(upload(route, CHUNKED, *headers) + chunk("a" * size)))
    assert reply.status == 413
    assert limit in reply.read()


def test_a_body_of_unstated_length_arrives_whole(call):
    body = json.dumps({"tags": [{"uid": "AB:CD:EF:01", "kind": "chip", "color": "red"}]})
    request = upload("/api/v1/tags", CHUNKED, MODERATOR, kind="application/json")
    reply = reply_on(call(request + chunk(" " * 100_000) + chunk(body) + chunk("")))
    assert json.load(reply) == {"enrolled": 1}


def test_stalled_uploads_past_the_bound_cost_only_their_own_address(hub, call):
    head = upload("/api/v1/tags", "Content-Length: 2000000", MODERATOR, kind="application/json")
    patient = call(head + " " * 1_900_000, source="127.0.0.3")
    hogs = [call(head + " " * 1_900_000) for _ in range(50)]
    fit = connections.MAX_HELD_BYTES // 1_900_000
    wait_for(lambda: len(hogs) - len(hung_up(hogs)) < fit, "the hub to hang up")
    tags = json.dumps({"tags": [{"uid": "AB:CD:EF:02", "kind": "chip", "color": "red"}]})
    patient.sendall(tags.rjust(100_000).encode())
    assert json.load(reply_on(patient)) == {"enrolled": 1}


def test_unread_replies_past_the_bound_cost_only_their_own_address(new_hub, monkeypatch):
    async def ask_and_never_read():
        site, begun, ended = Site(new_hub.app), asyncio.Queue(), []

        async def ask(client):
            gone = asyncio.Event()

            async def receive():
                return {"type": "http.request", "body": b"", "more_body": False}

            async def send(message):
                if message["type"] == "http.response.start":
                    begun.put_nowait(client)
                await gone.wait()

            line = SimpleNamespace(abort=lambda: (ended.append(client), gone.set()))
            site.connections.opened(client, line)
            await site(scope_of(LARGE) | {"client": client}, receive, send)

        calls = []
        for client in [("patient", 0), *(("hog", port) for port in range(6))]:
            calls.append(asyncio.create_task(ask(client)))
            await asyncio.wait_for(begun.get(), PATIENCE_S)
        return ended

    size = len(new_hub.app.test_client().get(LARGE).data)
    monkeypatch.setattr(connections, "MAX_HELD_BYTES", 4 * size)
    assert asyncio.run(ask_and_never_read()) == [("hog", 0), ("hog", 1), ("hog", 2)]


def test_replies_that_nobody_reads_hold_no_thread(new_hub):
    async def ask_and_never_read():
        site, begun, read = Site(new_hub.app), asyncio.Queue(), asyncio.Event()

        async def receive():
            return {"type": "http.request", "body": b"", "more_body": False}

        async def send(message):
            begun.put_nowait(message.get("status"))
            await read.wait()

        calls = [asyncio.create_task(site(scope_of(LARGE), receive, send)) for _ in range(12)]
        try:
            return [await asyncio.wait_for(begun.get(), PATIENCE_S) for _ in calls]
        finally:
            read.set()
            await asyncio.gather(*calls)

    assert asyncio.run(ask_and_never_read()) == [200] * 12


def test_an_upload_longer_than_the_read_ahead_arrives_whole(hub):
    tags = [{"uid": f"{n:08X}", "kind": "chip", "color": "red"} for n in range(2000)]
    assert hub.post("tags", {"tags": tags}) == {"enrolled": 2000}


def test_a_hog_keeps_nobody_from_a_stream_and_the_hub_from_no_broker(hub, call):
    for line in [call(get("/stream/rules")) for _ in range(750)]:
        assert reply_on(line).status == 200
    refused = reply_on(call(get("/stream/rules")))
    assert (refused.status, refused.headers["Retry-After"]) == (429, "5")
    assert b"750 live pages" in refused.read()

    patient = call(source="127.0.0.3")
    for _ in range(600):
        call("GET / HT")
    patient.sendall(get("/stream/rules").encode())
    assert reply_on(patient).status == 200
    for _ in range(55):  # More than are kept for moderators, and from the hog's own address.
        console = call(get("/stream/console", MODERATOR))
        assert reply_on(console).status == 200

    process = psutil.Process(hub.process.pid)
    assert 880 < max(it.fd for it in process.net_connections()) < 1000
    (broker,) = process.children()
    broker.kill()
    wait_for(lambda: "broker is back" in hub.output, "the hub to reach its new broker")


def hub_with_open_files(folder, soft, hard):
    limit = f"resource.setrlimit(resource.RLIMIT_NOFILE, ({soft}, {hard}))"
    return HubProcess(folder, program=tuned_hub(folder, "import resource", limit))


def test_a_low_soft_limit_on_open_files_is_raised(tmp_path):
    with hub_with_open_files(tmp_path, 256, 1024) as hub, calling(hub) as call:
        for line in [call(get("/stream/rules")) for _ in range(300)]:
            assert reply_on(line).status == 200
    assert "open files" not in hub.output


@pytest.mark.long
def test_a_hard_limit_of_256_open_files_lowers_the_caps(tmp_path):
    with hub_with_open_files(tmp_path, 256, 256) as hub, calling(hub) as call:
        streams = [reply_on(call(get("/stream/rules"))).status for _ in range(125)]
        assert streams == [200] * 121 + [429] * 4
        for _ in range(300):
            call("GET / HT")
        assert reply_on(call(get(LARGE), source="127.0.0.3")).status == 200
        assert reply_on(call(get("/stream/console", MODERATOR))).status == 200
        hub.post("players", {"name": "Ana", "class": "thief"})
        (broker,) = psutil.Process(hub.process.pid).children()
        broker.kill()
        wait_for(lambda: "broker is back" in hub.output, "the hub to reach its new broker")
    assert "only 256 open files, so the hub serves 121 live pages" in hub.output
    assert "Traceback" not in hub.output
