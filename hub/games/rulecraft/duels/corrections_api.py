"""Routes that put duels right."""

from collections.abc import Callable
from functools import partial

from flask import Blueprint
from flask.typing import ResponseReturnValue

from hub.games.rulecraft.duels import correction_views as views
from hub.games.rulecraft.duels import corrections
from hub.games.rulecraft.duels.bodies import DuelBody
from hub.games.rulecraft.events import GameEvent
from hub.games.rulecraft.game import Game
from hub.untyped import Untyped
from hub.web.api.bodies import Body, body
from hub.web.context import changing

blueprint = Blueprint("corrections", __name__)

Ruling = Callable[[Game, int], GameEvent]

RULINGS: dict[str, Ruling] = {
    "void": corrections.void_duel,
    "restore": corrections.restore_duel,
    "release": corrections.release_duel,
    "review": corrections.review_duel,
}


class VersionBody(Body):
    version: int


def _correct(duel_id: int, ruling: Ruling) -> Untyped:
    with changing() as room:
        duel = room[Game].duel(duel_id)
        before = views.before(room[Game], duel)
        room.record(ruling(room[Game], duel_id))
        return views.correction(room[Game], duel, before)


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
