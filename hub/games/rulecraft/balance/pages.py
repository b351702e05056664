"""/balance: how even the classes are, for moderators or the projector."""

from dataclasses import dataclass

from flask import current_app, render_template

from hub.games.rulecraft.balance import charts, views
from hub.games.rulecraft.game import Game
from hub.web.api.routes import Pages
from hub.web.context import looking
from hub.words import Language, language

REDRAW_S = 3.0

blueprint = Pages("balance", __name__)


@dataclass(frozen=True)
class Drawn:
    game_id: str
    version: int
    at: float
    markup: str


@blueprint.get("/balance")
def page() -> str:
    _drawn().pop(language(), None)
    return render_template("balance/page.html", parts=_parts())


@blueprint.live("balance", interval_s=0.2, polled=True)
def _parts() -> dict[str, str]:
    """Figures are redrawn every few seconds, but hiding them never waits."""
    if markup := _figures():
        return {"balance": markup}
    return {"balance": render_template("balance/hidden.html")}


def _figures() -> str | None:
    """None while they are hidden."""
    drawn = _drawn()
    with looking() as room:
        if room[Game].balance_is_hidden:
            drawn.clear()
            return None
        game_id, version, now = room.kit.game_id, room.version, room.monotonic()
        last = drawn.get(language())
        if (
            last
            and last.game_id == game_id
            and (last.version == version or now - last.at < REDRAW_S)
        ):
            return last.markup
        snapshot, over = views.look(room), room[Game].phase == "ended"
    markup = render_template(
        "balance/figures.html",
        report=views.balance(snapshot),
        colors=snapshot.class_colors,
        charts=charts,
        over=over,
    )
    drawn[language()] = Drawn(game_id, version, now, markup)
    return markup


def _drawn() -> dict[Language, Drawn]:
    kept: dict[Language, Drawn] = current_app.extensions.setdefault("balance", {})
    return kept
