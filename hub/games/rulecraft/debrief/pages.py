"""/debrief, live or of a past game, and its saved file."""

from typing import Any

from flask import Response, render_template

from hub.core.log import archive
from hub.core.log.archive import Recalled
from hub.errors import NotNow
from hub.games.rulecraft.balance import charts
from hub.games.rulecraft.debrief import views
from hub.games.rulecraft.debrief.downloads import download, recalled
from hub.games.rulecraft.debrief.naming import Named
from hub.games.rulecraft.debrief.prompts import prompts
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.play.views import unsettled
from hub.games.rulecraft.roster.participation import attendance
from hub.web.api.routes import Pages
from hub.web.assets import static_file
from hub.web.context import looking
from hub.web.live import draw_parts
from hub.web.readers import in_room_language
from hub.words import _

PARTS = ("verdict", "poll", "prompts", "story", "save", "participation")
FILE_STYLES = ("debrief-file", "theme", "pieces", "charts", "poll", "debrief")

blueprint = Pages("debrief", __name__)


@blueprint.get("/debrief")
def page() -> str:
    return render_template("debrief/page.html", parts=_live_parts(), live=True)


@blueprint.get("/debrief/<int:number>")
def past_page(number: int) -> str:
    parts = draw_parts("debrief", PARTS, **_told(*recalled(number)), live=False)
    return render_template("debrief/page.html", parts=parts, live=False)


@blueprint.get("/debrief/<int:number>/file")
@in_room_language
def saved_file(number: int) -> Response:
    it, naming = recalled(number)
    told = _told(it, naming)
    if not told["story"]:
        raise NotNow(
            "game_not_ended",
            _("That game has not ended, so it has no story; save its exports instead."),
        )
    styles = "\n".join(static_file(f"{name}.css").read_text("utf-8") for name in FILE_STYLES)
    file = render_template("debrief/file.html", **told, styles=styles)
    return download(file, number, naming, "debrief.html")


@blueprint.live("debrief", interval_s=1.0)
def _live_parts() -> dict[str, str]:
    with looking() as room:
        game, waiting = views.present_heading(room), unsettled(room)
    # While the clock runs, this is drawn every second, and there is no story to read back yet.
    told: dict[str, Any] = {"game": game, "story": None, "prompts": [], "attendance": None}
    if game.phase == "ended":
        it = archive.recall(room)
        told = _told(it, Named(it.facts[Game]))
    return draw_parts("debrief", PARTS, **told, live=True, unsettled=waiting)


def _told(it: Recalled, naming: Named) -> dict[str, Any]:
    game, story = it.facts[Game], views.story(it, naming)
    return {
        "game": views.heading(it, naming),
        "story": story,
        "prompts": prompts(game, story),
        "attendance": None if naming.hides else attendance(game),
        "charts": charts,
    }
