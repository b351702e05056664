"""/projector. It is public. Only a moderator's has a control, for the slides."""

from flask import current_app, render_template

from hub.games.rulecraft.announcements.views import announcements
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.play.views import game_status
from hub.games.rulecraft.projector import views
from hub.games.rulecraft.slides.show import Showing, Slideshow
from hub.web.api.routes import Pages
from hub.web.auth import public
from hub.web.context import looking
from hub.web.live import draw_parts
from hub.web.readers import in_room_language

SHOWN = "projector_shown"

blueprint = Pages("projector", __name__)


def has_been_shown() -> bool:
    """Since the hub started."""
    return SHOWN in current_app.extensions


@blueprint.live("projector", public=True, interval_s=0.25)
@in_room_language
def _parts() -> dict[str, str]:
    current_app.extensions[SHOWN] = True
    with looking() as room:
        status, scene = game_status(room), room[Slideshow].showing() or views.scene(room)
        announced = announcements(room[Game], room.clock.ms)
    name = "paused" if isinstance(scene, views.Pause) else status.phase
    template = "slides/slide.html" if isinstance(scene, Showing) else f"projector/{name}.html"
    return draw_parts("standings", ["clock"], game=status) | {
        "scene": render_template("announcements/projector.html", game=status, announced=announced)
        + render_template(template, game=status, **vars(scene))
    }


@blueprint.get("/projector")
@public
@in_room_language
def page() -> str:
    return render_template("projector/page.html", parts=_parts())
