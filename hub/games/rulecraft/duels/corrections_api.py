"""Routes that put duels right."""

from collections.abc import Callable
from functools import partial

from hub.games.rulecraft.duels import corrections
from hub.games.rulecraft.duels.bodies import DuelBody
from hub.games.rulecraft.duels.correction_views import Correction, before, correction
from hub.games.rulecraft.duels.events import DuelEvent
from hub.games.rulecraft.game import Game
from hub.web.api.bodies import Body
from hub.web.api.routes import Api
from hub.web.context import changing

blueprint = Api("corrections", __name__, "/duels/<int:duel_id>")


class VersionBody(Body):
    version: int


@blueprint.post("/void")
def void_duel(duel_id: int) -> Correction:
    """Void a duel."""
    return _correct(duel_id, corrections.void_duel)


@blueprint.post("/restore")
def restore_duel(duel_id: int) -> Correction:
    """Restore a void duel."""
    return _correct(duel_id, corrections.restore_duel)


@blueprint.post("/release")
def release_duel(duel_id: int) -> Correction:
    """Accept a held duel."""
    return _correct(duel_id, corrections.release_duel)


@blueprint.post("/review")
def review_duel(duel_id: int) -> Correction:
    """Let a flagged duel stand."""
    return _correct(duel_id, corrections.review_duel)


@blueprint.post("/amend")
def amend_duel(duel_id: int, body: DuelBody) -> Correction:
    """Amend a duel."""
    amend = partial(
        corrections.amend_duel,
        players=body.players(),
        plays=body.plays(),
        thief=body.thief,
        conceded=body.conceded,
    )
    return _correct(duel_id, amend)


@blueprint.post("/revert")
def revert_duel(duel_id: int, body: VersionBody) -> Correction:
    """Go back to an earlier version of a duel."""
    return _correct(duel_id, partial(corrections.revert_duel, version=body.version))


def _correct(duel_id: int, ruling: Callable[[Game, int], DuelEvent]) -> Correction:
    with changing() as room:
        game = room[Game]
        duel = game.duel(duel_id)
        was = before(game, duel)
        room.record(ruling(game, duel_id))
        return correction(game, duel, was)
