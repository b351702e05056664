"""Lets any template ask which kind of chips the game has."""

from hub.games.rulecraft.game import Game
from hub.web.api.routes import Pages
from hub.web.context import looking

blueprint = Pages("stashes", __name__)


@blueprint.app_template_global()
def virtual_chips() -> bool:
    with looking() as room:
        return room[Game].virtual_chips
