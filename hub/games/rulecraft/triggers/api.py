"""The route by which a player uses a rule at the desk."""

from hub.games.rulecraft.game import Game
from hub.games.rulecraft.standings.views import Player, player
from hub.games.rulecraft.triggers import using
from hub.web.api.bodies import Keyed
from hub.web.api.routes import Api
from hub.web.context import changing

blueprint = Api("triggers", __name__)


class UseBody(Keyed):
    """`rule` is the key of a trigger on `use`, and `on` the player on whom it is used."""

    rule: str
    on: int | None = None


@blueprint.post("/players/<int:player_id>/use")
def use(player_id: int, body: UseBody) -> Player:
    """Use a rule for a player, such as a shop's."""
    with changing() as room:
        using.use(room, player_id, body.rule, body.on)
        return player(room[Game], player_id)
