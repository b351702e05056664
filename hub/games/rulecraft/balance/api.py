"""Routes for the balance of the classes, and for hiding it until the debrief."""

from hub.errors import NotNow
from hub.games.rulecraft.balance import views
from hub.games.rulecraft.balance.events import BalanceHidden
from hub.games.rulecraft.game import Game
from hub.view import View
from hub.web.api.routes import Api
from hub.web.context import changing, looking
from hub.words import _

blueprint = Api("balance", __name__)


class Hidden(View):
    hidden: bool


@blueprint.get("/balance")
def read_balance() -> views.Balance:
    """Read the balance of the classes."""
    with looking() as room:
        snapshot = views.look(room)
    return views.balance(snapshot)


@blueprint.post("/balance/hide")
def hide() -> Hidden:
    """Hide the balance until the debrief."""
    with changing() as room:
        if room[Game].phase == "ended":
            raise NotNow(
                "game_ended", _("The game is over, so the balance stays open for the debrief.")
            )
        room.record(BalanceHidden(True))
    return Hidden(hidden=True)


@blueprint.post("/balance/show")
def show() -> Hidden:
    """Show the balance."""
    with changing() as room:
        room.record(BalanceHidden(False))
    return Hidden(hidden=False)
