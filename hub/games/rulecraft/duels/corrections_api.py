"""Routes that put duels right, and for what the desk owes."""

from collections.abc import Callable
from functools import partial

from flask import Blueprint
from flask.typing import ResponseReturnValue

from hub.games.rulecraft.desk import commands as desk
from hub.games.rulecraft.duels import correction_views as views
from hub.games.rulecraft.duels import corrections
from hub.games.rulecraft.events import GameEvent
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.play import commands
from hub.untyped import Untyped
from hub.web.api.bodies import Body, DuelBody, body
from hub.web.context import changing, looking

blueprint = Blueprint("corrections", __name__)

Ruling = Callable[[Game, int], GameEvent]

RULINGS: dict[str, Ruling] = {
    "void": commands.void_duel,
    "restore": corrections.restore_duel,
    "release": commands.release_duel,
    "review": corrections.review_duel,
}


class VersionBody(Body):
    version: int


class HandOverBody(Body):
    chips: int = 0
    stickers: int = 0


def _correct(duel_id: int, ruling: Ruling) -> Untyped:
    with changing() as room:
        duel = room.game.duel(duel_id)
        before = views.before(room.game, duel)
        room.record(ruling(room.game, duel_id))
        return views.correction(room.game, duel, before)


@blueprint.post("/duels/<int:duel_id>/<any(void, restore, release, review):ruling>")
def rule_on_duel(duel_id: int, ruling: str) -> ResponseReturnValue:
    return _correct(duel_id, RULINGS[ruling])


@blueprint.post("/duels/<int:duel_id>/amend")
def amend_duel(duel_id: int) -> ResponseReturnValue:
    given = body(DuelBody)
    amend = partial(
        corrections.amend_duel,
        players=given.players(),
        plays=[played.plays() for played in given.rounds],
        thief=given.thief,
        conceded=given.conceded,
    )
    return _correct(duel_id, amend)


@blueprint.post("/duels/<int:duel_id>/revert")
def revert_duel(duel_id: int) -> ResponseReturnValue:
    return _correct(duel_id, partial(corrections.revert_duel, version=body(VersionBody).version))


@blueprint.get("/owed")
def list_owed() -> ResponseReturnValue:
    with looking() as room:
        return views.owed(room.game)


@blueprint.post("/players/<int:player_id>/hand-over")
def hand_over(player_id: int) -> ResponseReturnValue:
    given = body(HandOverBody)
    with changing() as room:
        room.record(desk.hand_over(room.game, player_id, given.chips, given.stickers))
        return views.owed(room.game)
