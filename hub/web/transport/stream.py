"""Server-Sent Events, beside Flask: an open page costs a coroutine, not a thread.

Each event is a JSON object of the parts that changed (deltas.py). The first holds every part
whole, so a page that reconnects is right at once.
"""

import asyncio
import json
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from flask import Flask, request, session
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware
from werkzeug.datastructures import Headers

from hub import locale
from hub.core.admission import join_code
from hub.core.admission.gate import Admission, require_admission
from hub.errors import HubError
from hub.web import readers, roles
from hub.web.auth import is_staff
from hub.web.context import Context
from hub.web.live import LiveView
from hub.web.refusals import Refusal, as_refusal
from hub.web.transport.channels import Channel, Lane
from hub.web.transport.connections import Connections
from hub.web.transport.exchanges import Exchanges, as_caller, send_in_pieces
from hub.words import _, language, speaking

PREFIX = "/stream/"
HEARTBEAT_S = 3.0
# A phone that vanishes never says so. Its stream ends; a live one reconnects.
LIFETIME_S = 600.0
TELLING = (b"accept-language", b"authorization", b"cookie")  # Of the reader's language.
HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"vary", b"Accept-Language, Cookie"),
    (b"x-accel-buffering", b"no"),  # Caddy goes by the type, but nginx would hold events back.
]


@dataclass(frozen=True)
class Watch:
    """``game`` is that of a page which acts, and so must never show another.

    ``edition`` is that of the join code on a page which shows one. ``way`` is how the room
    played when the page was drawn, which decided what it offers. ``language`` is None for the
    room's, and ``room_language`` is what that was when a page for the whole room was drawn.
    """

    view: LiveView
    by_moderator: bool
    visit: str | None
    game: str | None
    edition: str | None
    admission: Admission
    way: str | None = None
    language: str | None = None
    room_language: str | None = None


class Site:
    """The ASGI application: streams are served here, and everything else by Flask."""

    def __init__(self, app: Flask, connections: Connections | None = None) -> None:
        self._app = app
        self._context: Context = app.extensions["hub"]
        self.connections = connections or Connections()
        self._exchanges = Exchanges(app, self.connections)
        self._lanes: dict[str, Lane] = defaultdict(partial(Lane, app))
        self._streams: set[asyncio.Task[None]] = set()
        self._believing_proxies = ProxyHeadersMiddleware(
            self._answer, [*self._context.front.proxies]
        )

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """``client`` becomes whomever a trusted proxy speaks for; ``connection`` is the socket."""
        await self._believing_proxies(scope | {"connection": scope["client"]}, receive, send)

    async def _answer(self, scope: Any, receive: Any, send: Any) -> None:
        self.connections.used(scope["connection"], scope["client"][0])
        headers = Headers(
            [(k.decode(), v.decode("latin-1")) for k, v in scope["headers"] if k in TELLING]
        )
        code = readers.of_the_reader(headers, self._context.room)
        with speaking(locale.loaded(code) or await asyncio.to_thread(locale.load, code)):
            try:
                was_stream = await self._stream(scope, receive, send)
            except HubError as error:
                await _refuse(send, as_refusal(error))
                return
            if not was_stream:
                await self._exchanges.serve(scope, receive, send)

    async def _stream(self, scope: Any, receive: Any, send: Any) -> bool:
        """Serve the stream that is asked for, if there is one."""
        name = scope["path"].removeprefix(PREFIX)
        if name == scope["path"]:
            return False
        watch = await asyncio.to_thread(self._watch_for, name, scope)
        if watch and self._has_lapsed(watch):  # The status that tells a browser to try no more.
            await send({"type": "http.response.start", "status": 204, "headers": []})
            await send({"type": "http.response.body", "body": b""})
        elif watch:
            member = watch.admission.member
            with self.connections.streaming(scope["connection"], watch.by_moderator, member):
                await self._serve(name, watch, receive, send)
        return watch is not None

    def end_streams(self) -> None:
        """Call in the server's loop. It would otherwise wait for them for ever."""
        for stream in self._streams:
            stream.cancel()

    def _watch_for(self, name: str, scope: Any) -> Watch | None:
        """The view of that name, if this viewer may see it."""
        kind, _slash, rest = name.partition("/")
        with as_caller(self._app, scope):
            admission = require_admission()
            game, edition = (request.args.get(it) or None for it in ("game", "edition"))
            way, by_staff = request.args.get("way"), is_staff()
            make = self._context.view_makers.get(kind)
            view = make(rest) if make else self._context.live_views.get(name)
            drawn_in, room_language = (
                locale.nearest(request.args.get(it, "")) for it in ("language", "room-language")
            )
            is_shared = room_language or readers.is_for_the_room(make or (view and view.render))
            code = drawn_in or (None if is_shared else language().code)
            if view and not view.public and (student := roles.this_student()):
                roles.require_open(make or view.render)
                view = roles.as_drawn_for(student, view)
            if view and not (view.public or by_staff):
                raise Refusal(
                    401, "not_moderator", _("This needs the moderator password; sign in.")
                )
            if not view:
                return None
            visit = session.get("visit")
            return Watch(view, by_staff, visit, game, edition, admission, way, code, room_language)

    def _has_lapsed(self, watch: Watch) -> bool:
        """Its page then connects again, is refused, and reloads."""
        needs_sign_in = not watch.view.public or (watch.by_moderator and self._context.front.url)
        if needs_sign_in and watch.visit in self._context.signed_out:
            return True
        if watch.edition not in (None, join_code.edition(self._context.room)):
            return True
        if watch.way not in (None, self._context.room.kit.way or ""):
            return True
        if watch.room_language not in (None, readers.of_the_room(self._context.room)):
            return True
        if not watch.admission.holds():
            return True
        return watch.game not in (None, self._context.room.kit.game_id)

    async def _serve(self, name: str, watch: Watch, receive: Any, send: Any) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
        lane, news = self._lanes[name.partition("/")[0]], asyncio.Event()
        channel = lane.join(name, watch.view, watch.language, news)
        stream = asyncio.create_task(_push(channel, news, send, partial(self._has_lapsed, watch)))
        gone = asyncio.create_task(_disconnect(receive))
        self._streams.add(stream)
        try:
            await asyncio.wait(
                [stream, gone], timeout=LIFETIME_S, return_when=asyncio.FIRST_COMPLETED
            )
        finally:
            self._streams.discard(stream)
            stream.cancel()
            gone.cancel()
            lane.leave(name, channel, news)
        await send({"type": "http.response.body", "body": b""})


async def _push(
    channel: Channel, news: asyncio.Event, send: Any, has_lapsed: Callable[[], bool]
) -> None:
    async def beat() -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_S)
            news.set()

    heart = asyncio.create_task(beat())
    shown: dict[str, str] = {}
    try:
        await send({"type": "http.response.body", "body": b"retry: 1000\n", "more_body": True})
        if channel.parts:
            news.set()
        while await news.wait() and not (channel.is_gone or has_lapsed()):
            news.clear()
            # With no change the event is empty, and tells the page that the hub is there.
            event, shown = channel.since(shown), channel.parts
            await send_in_pieces(event, send)
    finally:
        heart.cancel()


async def _disconnect(receive: Any) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


async def _refuse(send: Any, refusal: Refusal) -> None:
    fields = refusal.headers | {
        "Content-Type": "application/json",
        "Vary": "Accept-Language, Cookie",
    }
    headers = [(name.lower().encode(), value.encode()) for name, value in fields.items()]
    await send({"type": "http.response.start", "status": refusal.status, "headers": headers})
    body = json.dumps(refusal.json).encode()
    await send({"type": "http.response.body", "body": body})
