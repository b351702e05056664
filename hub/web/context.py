"""What a route can reach of the running hub."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar, cast

from flask import current_app, g, session

from hub import ports
from hub.core.room import Room
from hub.core.tables.floor import Floor
from hub.errors import NotNow
from hub.web.front import Front
from hub.web.live import LiveView, ViewMaker
from hub.web.navigation import Link
from hub.web.reads import Reads
from hub.words import _
from table_node.connection import BrokerAddress

AT_A_TIME = 200

T = TypeVar("T")
V = TypeVar("V")


@dataclass
class Context:
    room: Room
    floor: Floor
    moderator_password: str
    broker_is_up: Callable[[], bool]
    web_binds: str = ports.EVERY_INTERFACE
    front: Front = field(default_factory=Front)
    # What a table's file is made from: its account, and where a broker on this machine listens.
    node_broker: BrokerAddress = field(default_factory=lambda: BrokerAddress("localhost"))
    broker_binds: str = ports.EVERY_INTERFACE
    nodes_share_account: bool = False
    # For the support bundle: what it reports, and more that it must never hold.
    run_log_file: Path | None = None
    other_broker: BrokerAddress | None = None
    passwords: tuple[str, ...] = field(default=(), repr=False)
    live_views: dict[str, LiveView] = field(default_factory=dict)
    view_makers: dict[str, ViewMaker] = field(default_factory=dict)
    menu: list[Link] = field(default_factory=list)  # In order.
    closing: ExitStack = field(default_factory=ExitStack)  # What a feature starts, it stops here.
    reads: Reads = field(default_factory=Reads)
    sign_in_tokens: set[str] = field(default_factory=set)
    signed_out: set[str] = field(default_factory=set)  # The ids of visits that have ended.


def hub() -> Context:
    return cast(Context, current_app.extensions["hub"])


@contextmanager
def looking() -> Iterator[Room]:
    with hub().room.looking():
        yield hub().room


def in_turns(things: Sequence[T], view: Callable[[T], V]) -> list[V]:
    """Views of a long list, a few at a time under the lock, so that no table waits for all."""
    views: list[V] = []
    for start in range(0, len(things), AT_A_TIME):
        with looking():
            views += map(view, things[start : start + AT_A_TIME])
        time.sleep(0.001)  # The lock is not fair: a waiting thread needs time to wake.
    return views


@contextmanager
def changing(actor: str | None = None) -> Iterator[Room]:
    """The ``actor`` is for the log: by default the moderator, under any name given at sign-in."""
    room, student = hub().room, None if actor else g.get("student")
    moderator = student.actor if student else f"moderator {session.get('name', '')}".strip()
    with room.changing(actor or moderator, g.get("receipt")):
        require_game(room)
        if student and student not in room.students.present.values():  # While it waited its turn.
            raise role_changed()
        yield room


def role_changed() -> NotNow:
    return NotNow("role_changed", _("The teacher has just changed your role; reload the page."))


def require_game(room: Room) -> None:
    """That of the page which sent this request, if it named one (actions.py)."""
    if (g.get("game_seen") or room.kit.game_id) != room.kit.game_id:
        sentence = _("That page was from the last game, so nothing changed; this is the new one.")
        raise NotNow("stale_game", sentence)
