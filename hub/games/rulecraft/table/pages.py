"""/table, a screen for one table. It is public, and can change nothing."""

from functools import partial

from flask import redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from hub.core.room import Room
from hub.errors import NotFound
from hub.games.rulecraft.play.views import game_status
from hub.games.rulecraft.table import screen_views
from hub.web.api.routes import Pages
from hub.web.auth import public
from hub.web.context import hub, looking
from hub.web.live import LiveView, draw_parts
from hub.web.readers import in_room_language
from hub.words import _
from table_node.messages import TABLE_NAME

blueprint = Pages("table_screens", __name__)


def _lent_screen(room: Room, name: str) -> str | None:
    station = room.stations.get(name)
    return station.job.screen(name) if station and station.job else None


def _table_parts(name: str) -> dict[str, str]:
    with looking() as room:
        status, floor = game_status(room), hub().floor
        if _lent_screen(room, name):
            template, data = None, {}
        elif name in room.stations:
            template, data = "duel", vars(screen_views.scene(room, floor, name))
        else:
            template, data = "unknown", {"tables": screen_views.tables(room, floor)}
    if not template:
        return {"clock": "", "scene": render_template("table_moved.html", name=name)}
    return draw_parts("standings", ["clock"], game=status) | {
        "scene": render_template(f"table/{template}.html", name=name, game=status, **data)
    }


@blueprint.live_by_address("table")
@in_room_language
def _table_stream(name: str) -> LiveView | None:
    if not TABLE_NAME.fullmatch(name):
        return None
    # Polled, as a table can change while its lights do not: a fighter takes a fighter's seat.
    return LiveView(partial(_table_parts, name), public=True, interval_s=0.2, polled=True)


@blueprint.live("table-list", public=True, interval_s=0.5)
def _list_parts() -> dict[str, str]:
    with looking() as room:
        tables = screen_views.tables(room, hub().floor)
    return draw_parts("table", ["tables"], tables=tables)


@blueprint.get("/table")
@public
def table_list() -> str:
    return render_template("table/list.html", parts=_list_parts())


@blueprint.get("/table/<name>")
@public
@in_room_language
def table_screen(name: str) -> ResponseReturnValue:
    if not TABLE_NAME.fullmatch(name.lower()):
        raise NotFound(
            "bad_table_name",
            _("A table's name is 1 to 32 letters, digits and dashes; choose one at /table."),
        )
    if name != name.lower():
        return redirect(url_for(".table_screen", name=name.lower()))
    with looking() as room:
        if path := _lent_screen(room, name):
            return redirect(path)
    return render_template("table/page.html", name=name, parts=_table_parts(name))
