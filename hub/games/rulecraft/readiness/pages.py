"""/ready: the steps to a start, what stands in their way, and the button that starts."""

from dataclasses import replace

from flask import render_template

from hub.core.kit.views import real_tables
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.phones.views import classes
from hub.games.rulecraft.play.views import game_status
from hub.games.rulecraft.projector.pages import has_been_shown
from hub.games.rulecraft.readiness.checks import Check, Readiness, readiness
from hub.games.rulecraft.readiness.steps import steps
from hub.games.rulecraft.slides.show import Slideshow
from hub.games.rulecraft.table.views import table
from hub.web import network
from hub.web.addresses import other_addresses
from hub.web.api.routes import Pages
from hub.web.context import hub, looking
from hub.web.live import draw_parts
from hub.words import _

blueprint = Pages("ready", __name__)


# Polled, since neither the broker nor a phone's first visit changes the room.
@blueprint.live("ready", interval_s=0.5, polled=True)
def _parts() -> dict[str, str]:
    floor = hub().floor
    with looking() as room:
        found, way = readiness(room, floor, network.as_it_stands()), room.kit.way
        data = {
            "game": game_status(room),
            "tables": [table(room, floor, name) for name in real_tables(room)],
            "classes": classes(room[Game], room.clock.ms),
            "showing": room[Slideshow].showing(),
            "steps": steps(way, _with_projector(found)) if way else [],
        }
    names = ("verdict", "steps" if way else "checks", "finder")
    return draw_parts("readiness", names, **data, **vars(found))


def _with_projector(found: Readiness) -> Readiness:
    """A game can do without one, so it is never a problem."""
    shown = [Check("projector", _("The projector's page has been opened."))] * has_been_shown()
    return replace(found, passed=[*found.passed, *shown])


@blueprint.get("/ready")
def page() -> str:
    return render_template(
        "readiness/page.html",
        parts=_parts(),
        network=network.as_it_stands(),
        others=other_addresses(),
    )
