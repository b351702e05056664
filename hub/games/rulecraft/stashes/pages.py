"""Lets any template ask which kind of chips the game has, and say a hand in words."""

from hub.games.rulecraft.game import Game
from hub.games.rulecraft.self_service.receipts import by_colour
from hub.web.api.routes import Pages
from hub.web.context import looking

blueprint = Pages("stashes", __name__)
blueprint.add_app_template_filter(by_colour)


@blueprint.app_template_global()
def virtual_chips() -> bool:
    with looking() as room:
        return room[Game].virtual_chips
