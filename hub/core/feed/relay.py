"""Takes news at each commit, and publishes it from a thread that no tap waits for."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from queue import SimpleQueue

from pydantic import TypeAdapter

from hub import locale
from hub.core.feed import topics
from hub.core.feed.news import Item
from hub.core.room import Room
from hub.words import speaking

log = logging.getLogger(__name__)


@contextmanager
def feeding(
    room: Room, publish: Callable[[str, bytes], None], broker_room: str | None = None
) -> Iterator[None]:
    """Nothing from before the block is published, and all from within it is by its end."""
    waiting: SimpleQueue[Item | None] = SimpleQueue()

    def take_news() -> None:
        try:
            with speaking(locale.serving(room.kit.language)):  # Not that of whoever committed.
                for item in reporter.catch_up():
                    waiting.put(item)
        except Exception:  # The change is on disk, and its tables are still to be lit.
            log.exception("The feed missed some news.")

    def send_news() -> None:
        for item in iter(waiting.get, None):
            try:
                shape: type = type(item)
                payload = _adapter(shape).dump_json(item, by_alias=True)
                publish(topics.topic(item.kind, broker_room), payload)
            except Exception:
                log.exception("The feed could not publish a %s.", item.kind)

    with room.looking():
        reporter = room.games.host.reporter(room)
        room.listeners.append(take_news)
    sender = threading.Thread(target=send_news, name="feed", daemon=True)
    sender.start()
    try:
        yield
    finally:
        with room.looking():
            room.listeners.remove(take_news)
        waiting.put(None)
        sender.join()


@cache
def _adapter(shape: type) -> TypeAdapter[Item]:
    return TypeAdapter(shape)
