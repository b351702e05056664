"""/ready: what stands in the way of starting, and the button that starts."""

from flask import render_template

from hub.core.kit.views import real_tables
from hub.games.rulecraft.play.views import game_status
from hub.games.rulecraft.readiness.checks import readiness
from hub.games.rulecraft.table.views import table
from hub.web import network
from hub.web.api.routes import Pages
from hub.web.context import hub, looking
from hub.web.live import draw_parts

PARTS = ("verdict", "checks", "finder")

blueprint = Pages("ready", __name__)


# Polled, since neither the broker nor a phone's first visit changes the room.
@blueprint.live("ready", interval_s=0.5, polled=True)
def _parts() -> dict[str, str]:
    floor = hub().floor
    with looking() as room:
        checks, status = readiness(room, floor, network.as_it_stands()), game_status(room)
        tables = [table(room, floor, name) for name in real_tables(room)]
    return draw_parts("ready", PARTS, game=status, tables=tables, **vars(checks))


@blueprint.get("/ready")
def page() -> str:
    return render_template("ready/page.html", parts=_parts())
