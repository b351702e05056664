"""/projector, and a screen for one table. Both are public, and neither can change anything."""

from functools import partial

from flask import Blueprint, redirect, render_template, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from hub.errors import NotFound
from hub.games.rulecraft.play.views import game_status
from hub.games.rulecraft.projector import views
from hub.games.rulecraft.standings.pages import draw_parts
from hub.games.rulecraft.table import screen_views
from hub.games.wiki.table.views import card_table
from hub.web.auth import public
from hub.web.context import LiveView, hub, looking
from table_node.messages import TABLE_NAME

PROJECTOR_REDRAW_S = 0.25

blueprint = Blueprint("screens", __name__)


@blueprint.record_once
def _set_up(state: BlueprintSetupState) -> None:
    context = state.app.extensions["hub"]
    context.live_views["projector"] = LiveView(
        _projector_parts, public=True, interval_s=PROJECTOR_REDRAW_S
    )
    context.live_views["table-list"] = LiveView(_list_parts, public=True, interval_s=0.5)
    context.view_makers["table"] = _table_stream


def _projector_parts() -> dict[str, str]:
    with looking() as room:
        status, scene = game_status(room), views.scene(room)
    return draw_parts("standings", ["clock"], game=status) | {
        "scene": render_template(f"projector/{status['phase']}.html", game=status, **scene)
    }


def _table_parts(name: str) -> dict[str, str]:
    with looking() as room:
        status, floor = game_status(room), hub().floor
        if card_table(room, name):
            return {"clock": "", "scene": render_template("table_moved.html", name=name)}
        if name in room.stations:
            template, data = "duel", screen_views.scene(room, floor, name)
        else:
            template, data = "unknown", {"tables": screen_views.tables(room, floor)}
    return draw_parts("standings", ["clock"], game=status) | {
        "scene": render_template(f"table_screen/{template}.html", name=name, game=status, **data)
    }


def _table_stream(name: str) -> LiveView | None:
    if not TABLE_NAME.fullmatch(name):
        return None
    # Polled, as a table can change while its lights do not: a fighter takes a fighter's seat.
    return LiveView(partial(_table_parts, name), public=True, interval_s=0.2, polled=True)


def _list_parts() -> dict[str, str]:
    with looking() as room:
        tables = screen_views.tables(room, hub().floor)
    return draw_parts("table_screen", ["tables"], tables=tables)


@blueprint.get("/projector")
@public
def projector() -> ResponseReturnValue:
    return render_template("projector/page.html", parts=_projector_parts())


@blueprint.get("/table")
@public
def table_list() -> ResponseReturnValue:
    return render_template("table_screen/list.html", parts=_list_parts())


@blueprint.get("/table/<name>")
@public
def table_screen(name: str) -> ResponseReturnValue:
    if not TABLE_NAME.fullmatch(name.lower()):
        raise NotFound(
            "A table's name is 1 to 32 letters, digits and dashes; choose one at /table."
        )
    if name != name.lower():
        return redirect(url_for(".table_screen", name=name.lower()))
    with looking() as room:
        if card_table(room, name):
            return redirect(url_for("wiki.table_screen.page", name=name))
    return render_template("table_screen/page.html", name=name, parts=_table_parts(name))
