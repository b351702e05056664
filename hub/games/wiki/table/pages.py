"""/wiki/table/<name>: a shared screen that stays with its table from one card game to the next."""

from functools import partial

from flask import redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from hub.games.wiki.screen import live
from hub.games.wiki.screen import pages as screen
from hub.games.wiki.table import views
from hub.games.wiki.table.lights import SEAT_COLORS, SeatColor
from hub.web.api.routes import Pages
from hub.web.auth import public
from hub.web.context import hub, looking
from hub.web.live import LiveView, draw_parts
from hub.web.readers import in_room_language
from table_node.messages import TABLE_NAME

blueprint = Pages("table_screen", __name__)


@blueprint.app_template_global()
def wiki_seat_colors() -> tuple[SeatColor, ...]:
    return SEAT_COLORS


@blueprint.live_by_address("wiki-table")
@in_room_language
def _stream(name: str) -> LiveView | None:
    if not TABLE_NAME.fullmatch(name):
        return None
    return LiveView(partial(_parts, name), public=True, interval_s=live.REDRAW_S)


def _parts(name: str) -> dict[str, str]:
    with looking() as room:
        shown = views.scene(room, name) if views.card_table(room, name) else None
        offline = bool(shown) and not hub().floor.links[name].online
    if not shown:
        return {"stage": render_template("table_moved.html", name=name), "countdown": ""}
    return draw_parts(
        "wiki",
        screen.PARTS,
        game=shown.scene,
        tapping=shown.tapping,
        seconds=shown.tapping.seconds,
        offline=offline,
    )


@blueprint.get("/table/<name>")
@public
@in_room_language
def page(name: str) -> ResponseReturnValue:
    with looking() as room:
        if not views.card_table(room, name):
            return redirect(url_for("table_screens.table_screen", name=name))
    return render_template(
        "wiki/screen.html", parts=_parts(name), table=name, stream=f"wiki-table/{name}"
    )
