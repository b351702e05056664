"""/projector. It is public, and can change nothing."""

from flask import current_app, render_template

from hub.games.rulecraft.play.views import game_status
from hub.games.rulecraft.projector import views
from hub.web.api.routes import Pages
from hub.web.auth import public
from hub.web.context import looking
from hub.web.live import draw_parts

SHOWN = "projector_shown"

blueprint = Pages("projector", __name__)


def has_been_shown() -> bool:
    """Since the hub started."""
    return SHOWN in current_app.extensions


@blueprint.live("projector", public=True, interval_s=0.25)
def _parts() -> dict[str, str]:
    current_app.extensions[SHOWN] = True
    with looking() as room:
        status, scene = game_status(room), views.scene(room)
    name = "paused" if isinstance(scene, views.Pause) else status.phase
    return draw_parts("standings", ["clock"], game=status) | {
        "scene": render_template(f"projector/{name}.html", game=status, **vars(scene))
    }


@blueprint.get("/projector")
@public
def page() -> str:
    return render_template("projector/page.html", parts=_parts())
