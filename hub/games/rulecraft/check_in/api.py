"""Routes for who is in the game."""

from flask import Blueprint
from flask.typing import ResponseReturnValue
from pydantic import Field

from hub.core.kit.commands import enrol
from hub.core.kit.state import Kit
from hub.core.kit.tags import Tag
from hub.core.people import commands as people_commands
from hub.core.people.commands import give_badge
from hub.core.people.views import numbered_badges
from hub.core.room import Room
from hub.errors import Invalid, NotFound
from hub.games.rulecraft.check_in import commands as check_in
from hub.games.rulecraft.check_in import views
from hub.games.rulecraft.game import Game
from hub.untyped import Untyped
from hub.web.api import bodies
from hub.web.api.bodies import Body, body
from hub.web.context import changing, looking
from table_node.messages import Uid

blueprint = Blueprint("people", __name__)


class PlayerBody(Body):
    name: str
    klass: str = Field(alias="class")
    badge: Uid | None = None
    badge_number: int | None = None
    moderator: bool = False
    boss: bool = False


class BadgeBody(Body):
    """One or the other."""

    uid: Uid | None = None
    number: int | None = None


class AdmitBody(Body):
    klass: str = Field(alias="class")


class RecastBody(Body):
    klass: str | None = Field(default=None, alias="class")
    moderator: bool | None = None


@blueprint.get("/players")
def list_players() -> ResponseReturnValue:
    with looking() as room:
        return views.everyone(room)


@blueprint.post("/players")
def add_player() -> ResponseReturnValue:
    given = body(PlayerBody)
    with changing() as room:
        uid = _badge(room.kit, given.badge, given.badge_number)
        joined = check_in.arrive(
            room[Game], given.name, given.klass, uid, given.moderator, given.boss
        )
        room.record(joined)
        if uid and room.people.badges.get(uid) != joined.id:
            _give_badge(room, joined.id, uid, given.badge_number)
        return views.person(room, joined.id), 201


@blueprint.post("/players/<int:player_id>/admit")
def admit(player_id: int) -> ResponseReturnValue:
    given = body(AdmitBody)
    with changing() as room:
        return _after(room, player_id, check_in.admit(room[Game], player_id, given.klass))


@blueprint.post("/players/<int:player_id>/rename")
def rename(player_id: int) -> ResponseReturnValue:
    given = body(bodies.NameBody)
    with changing() as room:
        return _after(room, player_id, check_in.rename(room[Game], player_id, given.name))


@blueprint.post("/players/<int:player_id>/recast")
def recast(player_id: int) -> ResponseReturnValue:
    given = body(RecastBody)
    with changing() as room:
        event = check_in.recast(room[Game], player_id, given.klass, given.moderator)
        return _after(room, player_id, event)


@blueprint.post("/players/<int:player_id>/leave")
def leave(player_id: int) -> ResponseReturnValue:
    with changing() as room:
        return _after(room, player_id, check_in.leave(room[Game], player_id))


@blueprint.post("/players/<int:player_id>/return")
def come_back(player_id: int) -> ResponseReturnValue:
    with changing() as room:
        return _after(room, player_id, check_in.come_back(room[Game], player_id))


@blueprint.post("/players/<int:player_id>/badges")
def add_badge(player_id: int) -> ResponseReturnValue:
    given = body(BadgeBody)
    with changing() as room:
        room.people.label(player_id, NotFound)
        _give_badge(room, player_id, _named_badge(room.kit, given), given.number)
        return views.person(room, player_id), 201


@blueprint.post("/players/<int:player_id>/badges/remove")
def take_badge(player_id: int) -> ResponseReturnValue:
    given = body(BadgeBody)
    with changing() as room:
        uid = _named_badge(room.kit, given)
        return _after(room, player_id, people_commands.take_badge(room.people, player_id, uid))


def _after(room: Room, player_id: int, event: object) -> Untyped:
    room.record(event)
    return views.person(room, player_id)


def _badge(kit: Kit, uid: str | None, number: int | None) -> str | None:
    if number is None:
        return uid
    if uid:
        raise Invalid("The badge is given by both UID and number; give only one.")
    badges = numbered_badges(kit)
    if number not in badges:
        raise Invalid(f"The kit has no badge {number}; check the number, or enrol the badge.")
    return badges[number]


def _named_badge(kit: Kit, given: BadgeBody) -> str:
    if uid := _badge(kit, given.uid, given.number):
        return uid
    raise Invalid("The request names no badge; give its uid or its number.")


def _give_badge(room: Room, player_id: int, uid: str, number: int | None) -> None:
    game, enrolled = room[Game], enrol(room.kit, [Tag(uid, "badge")])
    room.record(give_badge(game.people, player_id, uid, number))
    if enrolled.tags:
        room.record(enrolled)
    if player_id in game.players and game.players[player_id].person.unnamed:
        room.record(check_in.name_after_badge(game, player_id, room.kit.numbers[uid]))
