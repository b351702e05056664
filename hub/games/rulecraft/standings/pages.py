"""The public standings page. A live part is a template, drawn into the element of that id."""

from functools import lru_cache

from flask import Blueprint, render_template
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from hub.games.rulecraft.standings import board
from hub.web.auth import public
from hub.web.context import hub
from hub.web.live import LiveView, draw_parts

PARTS = ("clock", "headline", "standings", "tables", "feed", "rules")
REDRAW_S = 0.1

blueprint = Blueprint("pages", __name__)


@blueprint.record_once
def _set_up(state: BlueprintSetupState) -> None:
    state.app.add_template_global(rank_line)
    state.app.extensions["hub"].live_views["hub"] = LiveView(
        _parts, public=True, interval_s=REDRAW_S
    )


@lru_cache(maxsize=2048)
def rank_line(player: board.Rank, box_size: int) -> Markup:
    """A duel changes one or two lines of the standings, so the rest are not drawn again."""
    return Markup(render_template("standings/rank.html", player=player, box_size=box_size))


def _parts() -> dict[str, str]:
    room = hub().room
    with room.looking():
        data = board.board(room, hub().floor)
    return draw_parts("standings", PARTS, **data)


@blueprint.get("/")
@public
def hub_page() -> ResponseReturnValue:
    return render_template("standings/page.html", parts=_parts())
