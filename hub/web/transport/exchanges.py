"""Requests that Flask answers. Its few threads never wait for a caller.

A request is read whole before it gets a thread, and its reply is sent after the thread has gone.
Both lie in memory meanwhile, which ``Connections.holding`` bounds.
"""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Any

from a2wsgi import WSGIMiddleware
from flask import Flask
from werkzeug.wsgi import ClosingIterator

from hub.errors import HubError
from hub.web.auth import MAX_PUBLIC_BYTES, check_bearer, is_staff
from hub.web.transport.connections import Connections

# The server copies what a slow phone has yet to take, so it is handed over in pieces.
PIECE_BYTES = 16_384


class Exchanges:
    def __init__(self, app: Flask, connections: Connections) -> None:
        self._app = app
        self._connections = connections
        self._flask: Any = WSGIMiddleware(self._in_one_piece)

    async def serve(self, scope: Any, receive: Any, send: Any) -> None:
        with self._connections.holding(scope["connection"]) as hold:
            if reply := await self._answer(scope, receive, hold):
                start, body = reply
                hold(len(body))
                await send(start)
                await send_in_pieces(body, send)
                await send({"type": "http.response.body", "body": b""})

    async def _answer(
        self, scope: Any, receive: Any, hold: Callable[[int], None]
    ) -> tuple[Any, bytes] | None:
        """None if the caller has gone before it had said everything."""
        most = self._app.config["MAX_CONTENT_LENGTH"]
        stated = int(dict(scope["headers"]).get(b"content-length", 0))
        body, more, limit = bytearray(), True, MAX_PUBLIC_BYTES
        while more and len(body) <= limit:
            message = await receive()
            if message["type"] == "http.disconnect":
                return None
            body += message["body"]
            hold(len(message["body"]))
            more = message["more_body"]
            needs_leave = more and limit < len(body) <= most and stated <= most
            if needs_leave and await asyncio.to_thread(self._is_staff, scope):
                limit = most
        # Flask refuses one that was cut short for its length, and never takes a part for the whole.
        return await self._call_flask(_sized(scope, most + 1 if more else len(body)), body)

    def _is_staff(self, scope: Any) -> bool:
        try:
            with as_caller(self._app, scope):
                return is_staff()
        except HubError:  # Flask will say why.
            return False

    async def _call_flask(self, scope: Any, body: bytearray) -> tuple[Any, bytes]:
        messages: list[Any] = []

        async def receive() -> Any:
            return {"type": "http.request", "body": body, "more_body": False}

        async def keep(message: Any) -> None:
            messages.append(message)

        await self._flask(scope, receive, keep)
        return messages[0], b"".join(it["body"] for it in messages[1:])

    def _in_one_piece(self, environ: Any, start_response: Any) -> list[bytes]:
        """A thread would otherwise wait for the loop after every 8 kB of a file."""
        with closing(ClosingIterator(self._app(environ, start_response))) as pieces:
            return [b"".join(pieces)]


@contextmanager
def as_caller(app: Flask, scope: Any) -> Iterator[None]:
    """A request's context with only what tells who is calling."""
    wanted = (b"cookie", b"authorization")
    headers = [(k.decode(), v.decode("latin-1")) for k, v in scope["headers"] if k in wanted]
    ends = {"REMOTE_ADDR": scope["client"][0], "SERVER_NAME": scope["server"][0]}
    ends["QUERY_STRING"] = scope["query_string"].decode("latin-1")
    with app.test_request_context(headers=headers, environ_overrides=ends):
        check_bearer()
        yield


async def send_in_pieces(body: bytes, send: Any) -> None:
    for at in range(0, len(body), PIECE_BYTES):
        if at:  # The loop may then notice that the reader has gone.
            await asyncio.sleep(0)
        piece = body[at : at + PIECE_BYTES]
        await send({"type": "http.response.body", "body": piece, "more_body": True})


def _sized(scope: Any, length: int) -> Any:
    framing = (b"content-length", b"transfer-encoding")
    headers = [it for it in scope["headers"] if it[0] not in framing]
    return scope | {"headers": [*headers, (b"content-length", b"%d" % length)]}
