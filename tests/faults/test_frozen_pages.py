"""A hub that stands still while it draws a page, as on a laptop that sleeps."""

import asyncio
import time
from types import SimpleNamespace

from hub.web.live import LiveView
from hub.web.transport.channels import Lane


def test_the_page_is_drawn_again_however_long_one_drawing_took(hub, monkeypatch):
    draws = []
    clock = SimpleNamespace(monotonic=lambda: time.monotonic() + 86_400 * bool(draws))
    monkeypatch.setattr("hub.web.transport.channels.time", clock)

    def render():
        draws.append(len(draws))
        return {"part": str(draws)}

    async def watch():
        news = asyncio.Event()
        channel = Lane(hub.app).join("view", LiveView(render, polled=True), None, news)
        while channel.parts.get("part") in (None, "[0]"):
            await asyncio.wait_for(news.wait(), 60)
            news.clear()

    asyncio.run(watch())
    assert len(draws) > 1
