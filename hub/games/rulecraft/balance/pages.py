"""/balance: how even the classes are, for moderators or the projector."""

from flask import Blueprint, current_app, render_template
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from hub.games.rulecraft.balance import charts, views
from hub.games.rulecraft.game import Game
from hub.web.context import looking
from hub.web.live import LiveView

REDRAW_S = 3.0

blueprint = Blueprint("balance", __name__)


class Drawing:
    """The page's one part. Figures are redrawn every few seconds, but hiding them never waits."""

    def __init__(self) -> None:
        self._last: tuple[str, float, int, str] | None = None

    def parts(self, afresh: bool = False) -> dict[str, str]:
        with looking() as room:
            if room[Game].balance_is_hidden:
                self._last = None
                return {"balance": render_template("balance/hidden.html")}
            now, version, over = room.monotonic(), room.version, room[Game].phase == "ended"
            game_id = room.kit.game_id
            if self._last and not afresh:
                drawn_game, drawn_at, drawn_version, markup = self._last
                is_recent = version == drawn_version or now - drawn_at < REDRAW_S
                if drawn_game == game_id and is_recent:
                    return {"balance": markup}
            snapshot = views.look(room)
        report = views.report(snapshot)
        markup = render_template(
            "balance/figures.html",
            report=report,
            colors=snapshot.class_colors,
            charts=charts,
            over=over,
        )
        self._last = game_id, now, version, markup
        return {"balance": markup}


@blueprint.record_once
def _set_up(state: BlueprintSetupState) -> None:
    drawing = state.app.extensions["balance"] = Drawing()
    view = LiveView(drawing.parts, interval_s=0.2, polled=True)
    state.app.extensions["hub"].live_views["balance"] = view


@blueprint.get("/balance")
def page() -> ResponseReturnValue:
    parts = current_app.extensions["balance"].parts(afresh=True)
    return render_template("balance/page.html", parts=parts)
