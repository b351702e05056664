"""Routes for the desk: teams, awards, and what patches let moderators do for players."""

from dataclasses import replace

from flask import Blueprint
from flask.typing import ResponseReturnValue
from pydantic import Field

from hub.games.rulecraft.desk import commands
from hub.games.rulecraft.play import views
from hub.web.api.bodies import MAX_KEY, Body, body
from hub.web.context import changing, looking

blueprint = Blueprint("desk", __name__)


class ClassBody(Body):
    klass: str = Field(alias="class")


class AwardBody(Body):
    chips: int = 0
    levels: int = 0
    note: str = ""
    key: str | None = Field(default=None, min_length=1, max_length=MAX_KEY)


class TradeBody(Body):
    a: int
    b: int
    a_gives: int = 0
    b_gives: int = 0


class TeamBody(Body):
    members: list[int] = Field(max_length=100)


@blueprint.post("/players/<int:player_id>/refill")
def refill(player_id: int) -> ResponseReturnValue:
    with changing() as room:
        room.record(commands.refill(room.game, player_id))
        return views.player(room.game, player_id)


@blueprint.post("/players/<int:player_id>/class")
def change_class(player_id: int) -> ResponseReturnValue:
    given = body(ClassBody)
    with changing() as room:
        room.record(commands.change_class(room.game, player_id, given.klass))
        return views.player(room.game, player_id)


@blueprint.post("/players/<int:player_id>/awards")
def award(player_id: int) -> ResponseReturnValue:
    given = body(AwardBody)
    with changing() as room:
        if given.key in room.game.award_keys:
            return views.player(room.game, player_id)
        awarded = commands.award(room.game, player_id, given.chips, given.levels, given.note)
        room.record(replace(awarded, key=given.key))
        return views.player(room.game, player_id), 201


@blueprint.post("/trades")
def trade() -> ResponseReturnValue:
    given = body(TradeBody)
    with changing() as room:
        room.record(commands.trade(room.game, given.a, given.b, given.a_gives, given.b_gives))
        return [views.player(room.game, who) for who in (given.a, given.b)], 201


@blueprint.get("/teams")
def list_teams() -> ResponseReturnValue:
    with looking() as room:
        return views.teams(room.game)


@blueprint.post("/teams")
def form_team() -> ResponseReturnValue:
    given = body(TeamBody)
    with changing() as room:
        room.record(commands.form_team(room.game, given.members))
        return views.teams(room.game)[-1], 201


@blueprint.post("/teams/<int:team_id>/disband")
def disband_team(team_id: int) -> ResponseReturnValue:
    with changing() as room:
        room.record(commands.disband_team(room.game, team_id))
        return views.teams(room.game)
