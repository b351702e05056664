"""All that a game in another package may import from the hub (docs/developing/new-game.md)."""

from hub.core.plugins import Plugin
from hub.core.room import Room
from hub.core.tables import loans
from hub.core.tables.jobs import Job, Loan
from hub.errors import Invalid, NotFound, NotNow
from hub.web.api.bodies import Body
from hub.web.api.routes import Pages
from hub.web.auth import public
from hub.web.context import changing, hub, looking
from hub.web.live import draw_parts
from hub.web.navigation import Link
from table_node.messages import TrayLight

__all__ = [
    "Body",
    "Invalid",
    "Job",
    "Link",
    "Loan",
    "NotFound",
    "NotNow",
    "Pages",
    "Plugin",
    "TrayLight",
    "changing",
    "draw_parts",
    "lend",
    "looking",
    "public",
    "take_back",
]


def lend(room: Room, table: str, job: Job) -> None:
    """Give a table to a job, in place of any of the same class. A busy table is refused."""
    loans.lend(room, hub().floor.links, table, job, replaces=(type(job),))
    room.after_commit(hub().floor.relight)


def take_back(room: Room, kind: type[Job]) -> None:
    """End every job of this class."""
    for name, station in room.stations.items():
        if isinstance(station.job, kind):
            loans.take_back(room, name)
    room.after_commit(hub().floor.relight)
