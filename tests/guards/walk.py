"""Every route and stream of a hub, and ways to call them as the web server would."""

import asyncio
import itertools
import json
import re
import socket
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace

from hub.cli.demo import _mark_as_demo
from hub.plugged.pages import add_plugged_tables
from hub.sim.virtual_table import add_virtual_table
from hub.web.transport.stream import Site
from table_node.connection import BrokerAddress
from tests.support.bench import PASSWORD, Bench

BEARER = {"Authorization": f"Bearer {PASSWORD}"}
VARIABLE = re.compile(r"<(?:(\w+)(?:\((.*?)\))?:)?\w+>")
# What follows the name of each stream that takes more. A new one must be added here.
STREAM_ENDINGS = {
    "play": ["1"],
    "poll": ["own"],
    "table": ["t1", "cards"],
    "draft": ["1"],
    "duels": ["all/0/0"],
    "dispute": ["1", "2"],
    "wiki-phone": ["1", "2"],
    "wiki-screen": ["1", "2", "3"],
    "wiki-table": ["cards"],
}


@contextmanager
def whole_hub(folder, **bench):
    """A bench with all that the demo adds. Its virtual table calls a port that we keep shut."""
    hub = Bench(Path(":memory:"), **bench)
    hub.context = hub.app.extensions["hub"]
    with socket.socket() as shut, ExitStack() as stack:
        shut.bind(("127.0.0.1", 0))
        running = SimpleNamespace(
            app=hub.app,
            context=hub.context,
            broker=BrokerAddress(*shut.getsockname()),
            folder=SimpleNamespace(path=folder),
        )
        stack.callback(hub.log.close)
        stack.callback(hub.context.closing.close)
        for extend in (_mark_as_demo, add_virtual_table, add_plugged_tables):
            extend(running, stack)
        yield hub


def routes(hub, numbers=(1,), words=("t1",)):
    """(method, pattern, path) for each method of each route, and each way to fill it in."""
    for rule in hub.app.url_map.iter_rules():
        pattern = VARIABLE.sub("*", rule.rule)
        choices = [
            listed.split(", ") if kind == "any" else numbers if kind == "int" else words
            for kind, listed in VARIABLE.findall(rule.rule)
        ]
        for values in itertools.product(*choices):
            path = pattern.replace("*", "{}").format(*values)
            for method in sorted(rule.methods):
                yield method, pattern, path


def stream_names(hub):
    made = [f"{kind}/{it}" for kind in hub.context.view_makers for it in STREAM_ENDINGS[kind]]
    return [*hub.context.live_views, *made]


def scope_of(path, headers=None, address="10.0.0.1"):
    path, _, query = path.partition("?")
    return {
        "type": "http",
        "http_version": "1.1",
        "method": "GET",
        "path": path,
        "query_string": query.encode(),
        "headers": [(k.lower().encode(), v.encode()) for k, v in (headers or {}).items()],
        "client": (address, 50_000),
        "server": ("10.0.0.254", 8420),
    }


def open_stream(hub, name, headers=None, address="10.0.0.1"):
    """The status, the headers, and the first parts or the refusal."""
    scope = scope_of(f"/stream/{name}", headers, address)
    reply = SimpleNamespace(body=b"")

    async def call():
        inbox = asyncio.Queue()
        inbox.put_nowait({"type": "http.request", "body": b"", "more_body": False})

        async def send(message):
            if "status" in message:
                reply.status_code = message["status"]
                reply.headers = {k.decode().title(): v.decode() for k, v in message["headers"]}
            reply.body += message.get("body", b"")
            if reply.body.endswith(b"\n\n"):
                inbox.put_nowait({"type": "http.disconnect"})

        await asyncio.wait_for(Site(hub.app)(scope, inbox.get, send), 30)

    asyncio.run(call())
    reply.json = json.loads(re.search(rb"\{.*\}", reply.body)[0])
    return reply


class Browser:
    """It has the sign-in form open, and so has a cookie and a CSRF token."""

    def __init__(self, hub, address="10.0.0.1"):
        self.client = hub.app.test_client()
        self.client.environ_base["REMOTE_ADDR"] = address
        self.open, self.get = self.client.open, self.client.get
        self.token = re.search(r'csrf_token" value="([^"]+)', self.get("/sign-in").text)[1]

    def submit(self, path, **fields):
        return self.client.post(path, data={"csrf_token": self.token, **fields})

    def sign_in(self, password=PASSWORD, **more):
        return self.submit("/sign-in", password=password, **more)

    @property
    def cookie(self):
        return {"Cookie": f"rulecraft={self.client.get_cookie('rulecraft').value}"}

    @property
    def is_moderator(self):
        return self.get("/api/v1/game").status_code == 200
