"""The public standings page. A live part is a template, drawn into the element of that id."""

from functools import lru_cache, partial

from flask import render_template
from markupsafe import Markup

from hub.games.rulecraft.announcements.views import announcements
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.standings.board import Rank, board
from hub.web.api.routes import Pages
from hub.web.auth import public
from hub.web.context import hub, looking
from hub.web.live import draw_parts
from hub.words import Language, language

PARTS = ("clock", "headline", "standings", "tables", "feed", "rules")
REDRAW_S = 0.1

blueprint = Pages("standings", __name__)


@lru_cache(maxsize=2048)
def _rank_line(drawn_in: Language, player: Rank, box_size: int) -> Markup:
    """A duel changes one or two lines of the standings, so the rest are not drawn again."""
    return Markup(render_template("standings/rank.html", player=player, box_size=box_size))


@blueprint.live("hub", public=True, interval_s=REDRAW_S)
def _parts() -> dict[str, str]:
    with looking() as room:
        view = board(room, hub().floor)
        announced = announcements(room[Game], room.clock.ms)
    parts = draw_parts("standings", PARTS, rank_line=partial(_rank_line, language()), **vars(view))
    return parts | draw_parts("announcements", ["announced"], announced=announced)


@blueprint.get("/")
@public
def page() -> str:
    return render_template("standings/page.html", parts=_parts())
