"""Routes for the desk: teams, awards, and what patches let moderators do for players."""

from dataclasses import replace

from flask import Blueprint
from flask.typing import ResponseReturnValue
from pydantic import Field

from hub.games.rulecraft.desk import commands
from hub.games.rulecraft.desk import commands as desk
from hub.games.rulecraft.desk.views import owed, teams
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.standings.views import player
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


class HandOverBody(Body):
    chips: int = 0
    stickers: int = 0


@blueprint.post("/players/<int:player_id>/refill")
def refill(player_id: int) -> ResponseReturnValue:
    with changing() as room:
        room.record(commands.refill(room[Game], player_id))
        return dict(player(room[Game], player_id))


@blueprint.post("/players/<int:player_id>/class")
def change_class(player_id: int) -> ResponseReturnValue:
    given = body(ClassBody)
    with changing() as room:
        room.record(commands.change_class(room[Game], player_id, given.klass))
        return dict(player(room[Game], player_id))


@blueprint.post("/players/<int:player_id>/awards")
def award(player_id: int) -> ResponseReturnValue:
    given = body(AwardBody)
    with changing() as room:
        if given.key in room[Game].award_keys:
            return dict(player(room[Game], player_id))
        awarded = commands.award(room[Game], player_id, given.chips, given.levels, given.note)
        room.record(replace(awarded, key=given.key))
        return dict(player(room[Game], player_id)), 201


@blueprint.post("/trades")
def trade() -> ResponseReturnValue:
    given = body(TradeBody)
    with changing() as room:
        room.record(commands.trade(room[Game], given.a, given.b, given.a_gives, given.b_gives))
        return [dict(player(room[Game], who)) for who in (given.a, given.b)], 201


@blueprint.get("/teams")
def list_teams() -> ResponseReturnValue:
    with looking() as room:
        return teams(room[Game])


@blueprint.post("/teams")
def form_team() -> ResponseReturnValue:
    given = body(TeamBody)
    with changing() as room:
        room.record(commands.form_team(room[Game], given.members))
        return teams(room[Game])[-1], 201


@blueprint.post("/teams/<int:team_id>/disband")
def disband_team(team_id: int) -> ResponseReturnValue:
    with changing() as room:
        room.record(commands.disband_team(room[Game], team_id))
        return teams(room[Game])


@blueprint.get("/owed")
def list_owed() -> ResponseReturnValue:
    with looking() as room:
        return owed(room[Game])


@blueprint.post("/players/<int:player_id>/hand-over")
def hand_over(player_id: int) -> ResponseReturnValue:
    given = body(HandOverBody)
    with changing() as room:
        room.record(desk.hand_over(room[Game], player_id, given.chips, given.stickers))
        return owed(room[Game])
