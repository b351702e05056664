"""Routes that list the duels under way, and rule on them."""

from hub.core.tables.sides import Side
from hub.games.rulecraft.duels.bodies import RulingBody
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.live_ruling import LiveRuling
from hub.games.rulecraft.rulings import commands
from hub.games.rulecraft.rulings.own_duels import require_impartial
from hub.games.rulecraft.rulings.views import LiveDuel, live_duels
from hub.view import View
from hub.web.api.bodies import Body
from hub.web.api.routes import Api
from hub.web.context import changing, hub, looking
from hub.web.roles import for_students

blueprint = Api("rulings", __name__)


class LiveDuelBody(Body):
    """The duel and round that the moderator saw, as `GET /duels/live` gave them."""

    table: str | None = None
    number: int
    round: int
    version: int | None = None


class LiveRulingBody(RulingBody, LiveDuelBody):
    """Either points to add, or the side that is `declared` the winner."""

    declared: Side | None = None


class Ruled(View):
    """`live` is null if the ruling ended the duel. Unless that was practice, `duel` is its id."""

    live: LiveDuel | None
    duel: int | None


@blueprint.get("/duels/live")
@for_students
def list_live_duels() -> list[LiveDuel]:
    """List the duels under way, without their bids."""
    with looking() as room:
        return live_duels(room)


@blueprint.post("/rulings")
@for_students
def make_ruling(body: LiveRulingBody) -> Ruled:
    """Add to a score, or name the winner, of a duel under way."""
    return _rule(body, LiveRuling(body.a, body.b, body.declared, body.tidy_note()))


@blueprint.post("/rulings/withdraw")
@for_students
def withdraw_rulings(body: LiveDuelBody) -> Ruled:
    """Withdraw the rulings on the round that is being played."""
    return _rule(body, None)


def _rule(seen: LiveDuelBody, ruling: LiveRuling | None) -> Ruled:
    with changing() as room:
        duel = commands.as_seen(room, seen.table, seen.number, seen.round, seen.version)
        require_impartial(room, [*duel.sides["a"], *duel.sides["b"]])
        duels = room[Game].duels
        before = len(duels)
        commands.rule(room, hub().floor, duel, ruling)
        still = (
            it for it in live_duels(room) if (it.table, it.number) == (duel.table, duel.number)
        )
        reply = Ruled(live=next(still, None), duel=duels[-1].id if len(duels) > before else None)
    hub().floor.relight()
    return reply
