"""/projector. It is public, and can change nothing."""

from flask import Blueprint, render_template
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from hub.games.rulecraft.play.views import game_status
from hub.games.rulecraft.projector import views
from hub.web.auth import public
from hub.web.context import looking
from hub.web.live import LiveView, draw_parts

PROJECTOR_REDRAW_S = 0.25

blueprint = Blueprint("screens", __name__)


@blueprint.record_once
def _set_up(state: BlueprintSetupState) -> None:
    context = state.app.extensions["hub"]
    context.live_views["projector"] = LiveView(
        _projector_parts, public=True, interval_s=PROJECTOR_REDRAW_S
    )


def _projector_parts() -> dict[str, str]:
    with looking() as room:
        status, scene = game_status(room), views.scene(room)
    return draw_parts("standings", ["clock"], game=status) | {
        "scene": render_template(f"projector/{status['phase']}.html", game=status, **scene)
    }


@blueprint.get("/projector")
@public
def projector() -> ResponseReturnValue:
    return render_template("projector/page.html", parts=_projector_parts())
