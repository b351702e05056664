"""/games: the present game, and those that are kept."""

from flask import render_template

from hub.core.log.restoring import command_to_go_back
from hub.games.rulecraft.archive.commands import MAX_TITLE, is_blank
from hub.games.rulecraft.archive.views import games
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.play.views import unsettled
from hub.web.api.routes import Pages
from hub.web.context import hub, looking
from hub.web.live import draw_parts

blueprint = Pages("games", __name__)


@blueprint.get("/games")
def page() -> str:
    go_back = command_to_go_back(hub().room)
    return render_template("archive/page.html", parts=_parts(), go_back=go_back)


@blueprint.live("games", interval_s=0.3)
def _parts() -> dict[str, str]:
    with looking() as room:
        *past, present = games(room)
        phase, blank, waiting = room[Game].phase, is_blank(room[Game]), unsettled(room)
    return draw_parts(
        "archive",
        ("present", "past"),
        game=present,
        past=past,
        phase=phase,
        is_blank=blank,
        unsettled=waiting,
        longest=MAX_TITLE,
    )
