"""Routes that list and enter duels."""

from dataclasses import replace

from flask import Blueprint
from flask.typing import ResponseReturnValue

from hub.games.rulecraft.duels import commands as duel_commands
from hub.games.rulecraft.duels import views as duel_views
from hub.games.rulecraft.duels.bodies import DuelBody
from hub.games.rulecraft.duels.views import held_duels
from hub.games.rulecraft.game import Game
from hub.web.api.bodies import body
from hub.web.context import changing, looking

blueprint = Blueprint("duels", __name__)


@blueprint.get("/duels")
def list_duels() -> ResponseReturnValue:
    with looking() as room:
        return [duel_views.duel(duel) for duel in room[Game].duels if not duel.held]


@blueprint.get("/duels/held")
def list_held_duels() -> ResponseReturnValue:
    with looking() as room:
        return held_duels(room[Game])


@blueprint.post("/duels")
def enter_duel() -> ResponseReturnValue:
    given = body(DuelBody)
    plays = [played.plays() for played in given.rounds]
    with changing() as room:
        if given.key and (first := room[Game].duels_by_key.get(given.key)):
            return duel_views.duel(first)
        played = duel_commands.enter_duel(
            room[Game],
            room.clock.ms,
            given.players(),
            plays,
            given.thief,
            given.conceded,
            given.patch,
        )
        room.record(replace(played, key=given.key))
        return duel_views.duel(room[Game].duel(played.id)), 201
