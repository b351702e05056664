"""Routes for how the players stand."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from hub.games.rulecraft.game import Game
from hub.games.rulecraft.standings import views as standing_views
from hub.web.auth import public
from hub.web.context import looking

blueprint = Blueprint("standings", __name__)


@blueprint.get("/standings")
@public
def standings() -> ResponseReturnValue:
    with looking() as room:
        return standing_views.standings(room[Game])


@blueprint.get("/verdict")
def verdict() -> ResponseReturnValue:
    with looking() as room:
        return standing_views.verdict(room[Game])
