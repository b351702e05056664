"""Drawing live views for those who watch them. All but ``_draw`` runs in the server's loop."""

import asyncio
import logging
import time
from functools import partial

from flask import Flask

from hub import locale
from hub.errors import Invalid, NotFound, NotNow
from hub.web import readers
from hub.web.live import LiveView
from hub.web.transport import deltas
from hub.words import speaking

log = logging.getLogger(__name__)

# How often a lane looks for a change, once its interval has passed.
GLANCE_S = 0.02


class Channel:
    """One view, drawn once for all its viewers. ``change`` leads from ``before`` to ``parts``.

    ``language`` is a code, or None for whichever the room has.
    """

    def __init__(self, view: LiveView, language: str | None) -> None:
        self.view = view
        self.language = language
        self.viewers: set[asyncio.Event] = set()
        self.version: int | None = None
        self.before: dict[str, str] | None = None
        self.parts: dict[str, str] = {}
        self.change = b""
        self.is_gone = False
        self._whole = self.parts, deltas.event({}, {})

    def since(self, shown: dict[str, str]) -> bytes:
        """A slow viewer skips to the latest."""
        if shown is self.before:
            return self.change
        if shown:
            return deltas.event(shown, self.parts)
        if self._whole[0] is not self.parts:  # A room full of pages may open at once.
            self._whole = self.parts, deltas.event({}, self.parts)
        return self._whole[1]


class Lane:
    """The channels of one kind of page, drawn in one go.

    A thread for each of 500 phones would crowd out the tables; one for all pages would make the
    projector wait for a chart.
    """

    def __init__(self, app: Flask) -> None:
        self._app = app
        self._channels: dict[tuple[str, str, str | None], Channel] = {}
        self._task: asyncio.Task[None] | None = None

    def join(
        self, name: str, view: LiveView, language: str | None, viewer: asyncio.Event
    ) -> Channel:
        channel = self._channels.setdefault((name, view.viewer, language), Channel(view, language))
        channel.viewers.add(viewer)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._follow())
        return channel

    def leave(self, name: str, channel: Channel, viewer: asyncio.Event) -> None:
        channel.viewers.discard(viewer)
        if not channel.viewers:
            del self._channels[name, channel.view.viewer, channel.language]

    async def _follow(self) -> None:
        context = self._app.extensions["hub"]
        while self._channels:
            began, version = time.monotonic(), context.room.version
            due = [it for it in self._channels.values() if it.view.polled or it.version != version]
            if not due:
                await asyncio.sleep(GLANCE_S)
                continue
            for channel in due:
                channel.version = version
            try:
                drawn = await asyncio.to_thread(context.reads.run, partial(self._draw, due))
            except NotNow:  # The hub is stopping.
                return
            for channel, parts, change in drawn:
                channel.before, channel.parts, channel.change = channel.parts, parts, change
                for viewer in channel.viewers:
                    viewer.set()
            # Capped, since a hub that was frozen in mid-draw would leave its pages stale for long.
            took = min(time.monotonic() - began, 2.0)
            await asyncio.sleep(max(due[0].view.interval_s - took, took / 2))

    def _draw(self, channels: list[Channel]) -> list[tuple[Channel, dict[str, str], bytes]]:
        changed, of_the_room = [], readers.of_the_room(self._app.extensions["hub"].room)
        with self._app.test_request_context():  # Only so that url_for works.
            for channel in channels:
                try:
                    with speaking(locale.load(channel.language or of_the_room)):
                        parts = channel.view.render()
                    channel.is_gone = False
                except (NotFound, Invalid):  # What it showed has gone, as with a new game.
                    channel.is_gone = True
                    changed.append((channel, channel.parts, b""))
                    continue
                except Exception:
                    log.exception("A live view could not be drawn.")
                    continue
                if parts != channel.parts:
                    changed.append((channel, parts, deltas.event(channel.parts, parts)))
        return changed
