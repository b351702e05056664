"""The bar that leads a player back to /play from other pages, and says when somebody calls."""

from flask import render_template
from markupsafe import Markup

from hub.core.people.phones import own_player
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.self_service import views as self_service
from hub.web.api.routes import Pages
from hub.web.auth import public
from hub.web.context import looking

blueprint = Pages("way_back", __name__)


@blueprint.get("/play/way-back")
@public
def link() -> str:
    """Asked for, since the page that shows it has its one stream already."""
    with looking() as room:
        if (player := own_player(room)) is None:
            return ""
        game = room[Game]
        duel = game.challenges.engaged.get(player)
        is_asked = duel and duel.stage == "asked" and duel.captains["b"] == player
        challenger = game.player(duel.captains["a"]).label if duel and is_asked else None
        call = self_service.call(game, player)
    return render_template(
        "phones/way_back.html", in_duel=bool(duel), challenger=challenger, call=call
    )


@blueprint.app_template_global()
def way_back() -> Markup:
    """Empty unless this is a player's phone."""
    shown = link()
    return Markup(shown and render_template("phones/way_back_bar.html", link=Markup(shown)))
