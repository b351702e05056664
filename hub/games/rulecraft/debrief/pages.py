"""/debrief and its saved file, the players' /poll, and /games."""

from typing import Any

from flask import Blueprint, render_template
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from hub.core.log import archive
from hub.core.log.archive import Recalled
from hub.errors import NotNow
from hub.games.rulecraft.archive import api
from hub.games.rulecraft.balance import charts
from hub.games.rulecraft.debrief import views
from hub.games.rulecraft.debrief.naming import Named
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.play.views import unsettled
from hub.web.assets import static_file
from hub.web.context import hub, looking
from hub.web.live import LiveView, draw_parts

FILE_STYLES = (
    "debrief-file.css",
    "theme.css",
    "pieces.css",
    "charts.css",
    "poll.css",
    "debrief.css",
)

blueprint = Blueprint("debrief", __name__)


@blueprint.record_once
def _set_up(state: BlueprintSetupState) -> None:
    context = state.app.extensions["hub"]
    context.live_views.update(
        debrief=LiveView(_live_parts, interval_s=1.0),
    )


def _told(it: Recalled, naming: Named) -> dict[str, Any]:
    return {"game": views.heading(it, naming), "story": views.story(it, naming), "charts": charts}


def _debrief_parts(told: dict[str, Any], live: bool) -> dict[str, str]:
    return draw_parts("debrief", ("verdict", "poll", "story", "save"), live=live, **told)


def _live_parts() -> dict[str, str]:
    with looking() as room:
        number, phase, waiting = room.game_number, room[Game].phase, unsettled(room)
    # While the clock runs, this is drawn every second, and there is no story to read back yet.
    if phase != "ended":
        return _debrief_parts({"game": {"number": number, "phase": phase}}, live=True)
    it = archive.recall(hub().room)
    return _debrief_parts(_told(it, Named(it.facts[Game])) | {"unsettled": waiting}, live=True)


@blueprint.get("/debrief")
def page() -> ResponseReturnValue:
    return render_template("debrief/page.html", parts=_live_parts(), live=True)


@blueprint.get("/debrief/<int:number>")
def past_page(number: int) -> ResponseReturnValue:
    parts = _debrief_parts(_told(*api.recalled(number)), live=False)
    return render_template("debrief/page.html", parts=parts, live=False)


@blueprint.get("/debrief/<int:number>/file")
def saved_file(number: int) -> ResponseReturnValue:
    it, naming = api.recalled(number)
    if it.facts[Game].phase != "ended":
        raise NotNow("That game has not ended, so it has no story; save its exports instead.")
    styles = "\n".join(static_file(name).read_text(encoding="utf-8") for name in FILE_STYLES)
    file = render_template("debrief/file.html", styles=styles, **_told(it, naming))
    return api.download(file, number, naming, "debrief.html")
