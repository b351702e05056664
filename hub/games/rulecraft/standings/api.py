"""Routes for how the players stand."""

from hub.games.rulecraft.game import Game
from hub.games.rulecraft.standings import views
from hub.web.api.routes import Api
from hub.web.auth import public
from hub.web.context import looking

blueprint = Api("standings", __name__)


@blueprint.get("/standings")
@public
def standings() -> views.Standings:
    """Read the standings."""
    with looking() as room:
        return views.standings(room[Game])


@blueprint.get("/verdict")
def verdict() -> views.Verdict:
    """See who would win now."""
    with looking() as room:
        return views.verdict(room[Game])
