"""What a route can reach of the running hub."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import cast

from flask import current_app, session

from hub import ports
from hub.core.room import Room
from hub.core.tables.floor import Floor
from hub.games.rulecraft.forecast.runner import Forecaster
from table_node.connection import BrokerAddress


@dataclass(frozen=True)
class LiveView:
    """Parts of a page that follow the room, streamed at ``/stream/<name>``.

    ``render`` maps element ids to their content. It runs outside any request, once for all who
    ask for that name and are the same ``viewer``. It runs again when the room changes, at most
    every ``interval_s``; with ``polled`` it runs that often regardless.
    """

    render: Callable[[], dict[str, str]]
    public: bool = False
    interval_s: float = 0.1
    polled: bool = False
    viewer: str = ""


@dataclass
class Context:
    room: Room
    floor: Floor
    moderator_password: str
    broker_is_up: Callable[[], bool]
    web_binds: str = ports.EVERY_INTERFACE
    # What a table's file is made from: its account, and where a broker on this machine listens.
    node_broker: BrokerAddress = field(default_factory=lambda: BrokerAddress("localhost"))
    broker_binds: str = ports.EVERY_INTERFACE
    nodes_share_account: bool = False
    # For the support bundle: what it reports, and more that it must never hold.
    run_log_file: Path | None = None
    other_broker: BrokerAddress | None = None
    passwords: tuple[str, ...] = field(default=(), repr=False)
    forecaster: Forecaster = field(default_factory=Forecaster)
    live_views: dict[str, LiveView] = field(default_factory=dict)
    # Makes the view at ``/stream/<name>/<rest>`` from ``rest``, or None if there is none. It runs
    # in the viewer's own request, so it may read their cookie.
    view_makers: dict[str, Callable[[str], LiveView | None]] = field(default_factory=dict)
    moderator_links: dict[str, str] = field(default_factory=dict)  # Label to path.
    sign_in_tokens: set[str] = field(default_factory=set)


def hub() -> Context:
    return cast(Context, current_app.extensions["hub"])


@contextmanager
def looking() -> Iterator[Room]:
    with hub().room.looking():
        yield hub().room


@contextmanager
def changing(actor: str | None = None) -> Iterator[Room]:
    """The ``actor`` is for the log: by default the moderator, under any name given at sign-in."""
    with hub().room.changing(actor or f"moderator {session.get('name', '')}".strip()):
        yield hub().room
