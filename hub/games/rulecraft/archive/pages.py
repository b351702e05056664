"""/games: the present game, and those that are kept."""

from flask import render_template
from flask.typing import ResponseReturnValue

from hub.games.rulecraft.archive import api
from hub.games.rulecraft.archive.commands import MAX_TITLE, is_blank
from hub.games.rulecraft.game import Game
from hub.web.api.routes import Pages
from hub.web.context import looking
from hub.web.live import draw_parts

blueprint = Pages("games", __name__)


@blueprint.live("games", interval_s=0.3)
def _games_parts() -> dict[str, str]:
    with looking() as room:
        *past, present = api.games(room)
        state = {"phase": room[Game].phase, "is_blank": is_blank(room[Game])}
    longest = MAX_TITLE
    return draw_parts(
        "archive", ("present", "past"), game=present | state, past=past, longest=longest
    )


@blueprint.get("/games")
def games_page() -> ResponseReturnValue:
    return render_template("archive/page.html", parts=_games_parts())
