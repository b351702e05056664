"""Routes for the balance of the classes, and for hiding it until the debrief."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from hub.games.rulecraft.balance import figures, views
from hub.games.rulecraft.balance.events import BalanceHidden
from hub.games.rulecraft.game import Game
from hub.web.context import changing, looking

blueprint = Blueprint("balance", __name__)


@blueprint.get("/balance")
def read_balance() -> ResponseReturnValue:
    with looking() as room:
        snapshot = views.look(room)
    return views.report(snapshot)


@blueprint.post("/balance/<any(hide, show):wish>")
def hide_or_show(wish: str) -> ResponseReturnValue:
    with changing() as room:
        room.record(figures.hide(room[Game]) if wish == "hide" else BalanceHidden(False))
        return {"hidden": room[Game].balance_is_hidden}
