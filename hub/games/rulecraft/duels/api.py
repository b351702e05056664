"""Routes that list and enter duels."""

from hub.games.rulecraft.duels import commands
from hub.games.rulecraft.duels.bodies import DuelBody
from hub.games.rulecraft.duels.views import Duel, duel
from hub.games.rulecraft.game import Game
from hub.web.api.routes import Api, Created
from hub.web.context import changing, in_turns, looking
from hub.web.roles import for_students

blueprint = Api("duels", __name__, "/duels")


@blueprint.get("")
@for_students
def list_duels() -> list[Duel]:
    """List finished duels, void ones too."""
    with looking() as room:
        duels = [it for it in room[Game].duels if not it.held]
    return in_turns(duels, duel)


@blueprint.get("/held")
@for_students
def list_held_duels() -> list[Duel]:
    """List late duels that wait for a moderator."""
    with looking() as room:
        return [duel(it) for it in room[Game].disputed if it.is_waiting]


@blueprint.post("")
def enter_duel(body: DuelBody) -> Created[Duel] | Duel:
    """Enter a duel."""
    with changing() as room:
        game = room[Game]
        if body.key and (first := game.duels_by_key.get(body.key)):
            return duel(first)
        played = commands.enter_duel(
            game,
            room.clock.ms,
            body.players(),
            body.plays(),
            body.thief,
            body.conceded,
            body.patch,
            body.declared,
            body.key,
        )
        room.record(played)
        return Created(duel(game.duel(played.id)))
