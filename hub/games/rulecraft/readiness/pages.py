"""/ready: what stands in the way of starting, and the button that starts."""

from flask import Blueprint, render_template
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from hub.core.kit.views import real_tables
from hub.games.rulecraft.play import views as play
from hub.games.rulecraft.readiness.checks import readiness
from hub.games.rulecraft.table.views import table
from hub.web import network
from hub.web.context import hub, looking
from hub.web.live import LiveView, draw_parts

blueprint = Blueprint("ready", __name__)


@blueprint.record_once
def _set_up(state: BlueprintSetupState) -> None:
    # Polled, since neither the broker nor a phone's first visit changes the room.
    state.app.extensions["hub"].live_views["ready"] = LiveView(_parts, interval_s=0.5, polled=True)


def _parts() -> dict[str, str]:
    floor = hub().floor
    with looking() as room:
        data = readiness(room, floor, network.as_it_stands()) | {
            "game": play.game_status(room),
            "tables": [table(room, floor, name) for name in real_tables(room)],
        }
    return draw_parts("ready", ("verdict", "checks", "finder"), **data)


@blueprint.get("/ready")
def page() -> ResponseReturnValue:
    return render_template("ready/page.html", parts=_parts())
