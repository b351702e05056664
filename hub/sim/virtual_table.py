"""The virtual table: a real node that a moderator feeds by hand. Each game adds its own page."""

from contextlib import ExitStack
from itertools import count
from typing import TYPE_CHECKING

from flask import current_app, render_template

from hub.core.kit.tags import Tag
from hub.core.tables.sides import SIDES, Side
from hub.sim.node import VirtualTable, virtual_uid
from hub.web.api.bodies import Body
from hub.web.api.routes import Pages
from hub.web.context import looking
from hub.web.navigation import Link
from hub.words import N_

if TYPE_CHECKING:
    from hub.server import RunningHub

PATH = "/virtual-table"
REFEREE = virtual_uid("umpire", 0)

blueprint = Pages("virtual_table", __name__, url_prefix=PATH)


class Move(Body):
    """Without a ``tray``, the piece goes where a player would put it."""

    tray: Side | None = None


def add_virtual_table(hub: "RunningHub", stack: ExitStack) -> None:
    room = hub.context.room
    table = hub.app.extensions["virtual_table"] = VirtualTable(room, hub.broker)
    stack.callback(table.close)
    for routes in (blueprint, *(it for game in room.games.all for it in game.virtual_routes)):
        hub.app.register_blueprint(routes)
    hub.context.menu.append(Link(N_("Virtual table"), PATH, needs="tables"))


def virtual_table() -> VirtualTable:
    table: VirtualTable = current_app.extensions["virtual_table"]
    return table


def light_parts() -> dict[str, str]:
    light = virtual_table().light
    return {f"light-{it}": render_template("sim/light.html", light=light(it)) for it in SIDES}


@blueprint.post("/referee")
def tap_referee(body: Move) -> None:
    virtual_table().tap(REFEREE, Tag(REFEREE, "referee"), tray=body.tray or "a")


@blueprint.post("/unknown")
def drop_unknown(body: Move) -> None:
    with looking() as room:  # A moderator may have enrolled the last one.
        uids = (virtual_uid("stranger", n) for n in count())
        uid = next(uid for uid in uids if uid not in room.kit.tags)
    virtual_table().pass_by([uid], body.tray or "a")
