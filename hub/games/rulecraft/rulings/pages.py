"""/rulings: the duels under way, and those that have just ended."""

from flask import render_template

from hub.core.tables.sides import Side
from hub.games.rulecraft.duels import page_views
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rulings.views import LiveDuel, live_duels
from hub.view import View
from hub.web.api.routes import Pages
from hub.web.context import looking
from hub.web.live import draw_parts
from hub.web.roles import for_students

LATEST = 6

blueprint = Pages("rulings_page", __name__, url_prefix="/rulings")


class Row(View):
    duel: LiveDuel
    names: dict[Side, list[str]]


@blueprint.get("")
@for_students
def page() -> str:
    return render_template("rulings/page.html", parts=_parts())


@blueprint.live("rulings", interval_s=0.2)
@for_students
def _parts() -> dict[str, str]:
    with looking() as room:
        game = room[Game]
        rows = [Row(duel=it, names=_names(game, it)) for it in live_duels(room)]
        latest = [page_views.duel(game, it) for it in reversed(game.duels[-LATEST:])]
    return draw_parts("rulings", ("under-way", "finished"), rows=rows, latest=latest)


def _names(game: Game, duel: LiveDuel) -> dict[Side, list[str]]:
    return {side: [game.player(it).label for it in ids] for side, ids in duel.sides.items()}
