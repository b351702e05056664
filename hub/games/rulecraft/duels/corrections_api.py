"""Routes that put duels right."""

from collections.abc import Callable
from functools import partial

from hub.errors import require_unchanged
from hub.games.rulecraft.duels import corrections
from hub.games.rulecraft.duels.bodies import DuelBody
from hub.games.rulecraft.duels.correction_views import Correction, before, correction, what_changed
from hub.games.rulecraft.duels.events import DuelAmended, DuelEvent
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rulings.own_duels import require_impartial
from hub.web.api.bodies import Body
from hub.web.api.routes import Api
from hub.web.context import changing
from hub.web.roles import for_students

blueprint = Api("corrections", __name__, "/duels/<int:duel_id>")


class SeenBody(Body):
    """`version` is the one that the moderator was looking at."""

    version: int | None = None


class VoidBody(SeenBody):
    """Unless `chips_moved`, only the record was wrong, and nobody hands anything back."""

    chips_moved: bool = True


class AmendBody(VoidBody, DuelBody):
    """The duel as it should stand."""


class RevertBody(Body):
    """`version` is the one to go back to, and `from_version` the one that the moderator saw."""

    version: int
    from_version: int | None = None


@blueprint.post("/void")
@for_students
def void_duel(duel_id: int, body: VoidBody) -> Correction:
    """Void a duel."""
    return _correct(
        duel_id, body.version, partial(corrections.void_duel, chips_moved=body.chips_moved)
    )


@blueprint.post("/restore")
@for_students
def restore_duel(duel_id: int, body: SeenBody) -> Correction:
    """Restore a void duel."""
    return _correct(duel_id, body.version, corrections.restore_duel)


@blueprint.post("/release")
@for_students
def release_duel(duel_id: int, body: SeenBody) -> Correction:
    """Accept a held duel."""
    return _correct(duel_id, body.version, corrections.release_duel)


@blueprint.post("/review")
@for_students
def review_duel(duel_id: int, body: SeenBody) -> Correction:
    """Let a flagged duel stand."""
    return _correct(duel_id, body.version, corrections.review_duel)


@blueprint.post("/amend")
@for_students
def amend_duel(duel_id: int, body: AmendBody) -> Correction:
    """Amend a duel."""
    amend = partial(
        corrections.amend_duel,
        players=body.players(),
        plays=body.plays(),
        thief=body.thief,
        conceded=body.conceded,
        declared=body.declared,
        chips_moved=body.chips_moved,
    )
    return _correct(duel_id, body.version, amend)


@blueprint.post("/revert")
@for_students
def revert_duel(duel_id: int, body: RevertBody) -> Correction:
    """Go back to an earlier version of a duel."""
    return _correct(
        duel_id, body.from_version, partial(corrections.revert_duel, version=body.version)
    )


def _correct(
    duel_id: int, seen: int | None, ruling: Callable[[Game, int], DuelEvent]
) -> Correction:
    with changing() as room:
        game = room[Game]
        duel = game.duel(duel_id)
        require_unchanged(seen, len(duel.versions), lambda: what_changed(game, duel, seen or 0))
        was = before(game, duel)
        event = ruling(game, duel_id)
        # Every version counts, or a student could write themselves in, or go back to their win.
        outcomes = [duel.outcome, *duel.earlier]
        outcomes += [event.outcome] if isinstance(event, DuelAmended) else []
        require_impartial(room, (player for it in outcomes for player in it.parts))
        room.record(event)
        return correction(game, duel, was)
