"""Routes for who is in the game."""

from pydantic import Field

from hub.core.kit.state import Kit
from hub.core.people import longer_timers
from hub.core.people.commands import take_badge
from hub.core.people.views import numbered_badges
from hub.core.room import Room
from hub.errors import Invalid, NotFound
from hub.games.rulecraft.check_in import badges, commands, merging, naming, views
from hub.games.rulecraft.check_in.views import Person
from hub.games.rulecraft.game import Game
from hub.web.api.bodies import Body, NameBody
from hub.web.api.routes import Api, Created
from hub.web.context import changing, looking
from hub.words import _
from table_node.messages import Uid

blueprint = Api("players", __name__)


class PlayerBody(Body):
    """`only_if_new` refuses a name that is playing already."""

    name: str
    klass: str = Field(alias="class")
    badge: Uid | None = None
    badge_number: int | None = None
    moderator: bool = False
    boss: bool = False
    only_if_new: bool = False


class BadgeBody(Body):
    """One or the other."""

    uid: Uid | None = None
    number: int | None = None


class AdmitBody(Body):
    klass: str = Field(alias="class")


class MergeBody(Body):
    into: int


class RecastBody(Body):
    klass: str | None = Field(default=None, alias="class")
    moderator: bool | None = None


class TimersBody(Body):
    factor: float


@blueprint.get("/players")
def list_players() -> list[Person]:
    """List everyone, checked in or expected."""
    with looking() as room:
        return views.everyone(room)


@blueprint.post("/players")
def add_player(body: PlayerBody) -> Created[Person]:
    """Check a player in."""
    with changing() as room:
        uid = _badge(room.kit, body.badge, body.badge_number)
        joined = commands.arrive(room[Game], body.name, body.klass, uid, body.moderator, body.boss)
        if body.only_if_new:
            commands.require_new_name(room[Game], body.name)
        if uid and room.people.badges.get(uid) != joined.id:
            badges.give(room, joined.id, uid, body.badge_number, after=joined)
        else:
            room.record(joined)
        return Created(views.person(room, joined.id))


@blueprint.post("/players/<int:player_id>/admit")
def admit(player_id: int, body: AdmitBody) -> Person:
    """Check in someone expected."""
    with changing() as room:
        return _after(room, player_id, commands.admit(room[Game], player_id, body.klass))


@blueprint.post("/players/<int:player_id>/rename")
def rename(player_id: int, body: NameBody) -> Person:
    """Rename a player."""
    with changing() as room:
        naming.rename(room, player_id, body.name)
        return views.person(room, player_id)


@blueprint.post("/players/<int:player_id>/merge")
def merge(player_id: int, body: MergeBody) -> Person:
    """Merge them into the same person's other entry."""
    with changing() as room:
        merging.merge(room, player_id, body.into)
        return views.person(room, body.into)


@blueprint.post("/players/<int:player_id>/unmerge")
def unmerge(player_id: int) -> Person:
    """Undo their merge."""
    with changing() as room:
        merging.unmerge(room, player_id)
        return views.person(room, player_id)


@blueprint.post("/players/<int:player_id>/recast")
def recast(player_id: int, body: RecastBody) -> Person:
    """Correct a check-in."""
    with changing() as room:
        event = commands.recast(room[Game], player_id, body.klass, body.moderator)
        return _after(room, player_id, event)


@blueprint.post("/players/<int:player_id>/timers")
def stretch_timers(player_id: int, body: TimersBody) -> Person:
    """Make a player's timers 1 to 10 times as long."""
    with changing() as room:
        return _after(room, player_id, longer_timers.stretch(room.people, player_id, body.factor))


@blueprint.post("/players/<int:player_id>/leave")
def leave(player_id: int) -> Person:
    """Mark a player as gone."""
    with changing() as room:
        return _after(room, player_id, commands.leave(room[Game], player_id))


@blueprint.post("/players/<int:player_id>/return")
def come_back(player_id: int) -> Person:
    """Mark a player as back."""
    with changing() as room:
        return _after(room, player_id, commands.come_back(room[Game], player_id))


@blueprint.post("/players/<int:player_id>/badges")
def add_badge(player_id: int, body: BadgeBody) -> Created[Person]:
    """Give a badge."""
    with changing() as room:
        room.people.label(player_id, NotFound)
        badges.give(room, player_id, _named_badge(room.kit, body), body.number)
        return Created(views.person(room, player_id))


@blueprint.post("/players/<int:player_id>/badges/remove")
def remove_badge(player_id: int, body: BadgeBody) -> Person:
    """Take a badge."""
    with changing() as room:
        uid = _named_badge(room.kit, body)
        return _after(room, player_id, take_badge(room.people, player_id, uid))


def _after(room: Room, player_id: int, event: object) -> Person:
    room.record(event)
    return views.person(room, player_id)


def _badge(kit: Kit, uid: str | None, number: int | None) -> str | None:
    if number is None:
        return uid
    if uid:
        raise Invalid(
            "badge_named_twice", _("The badge is given by both UID and number; give only one.")
        )
    uids = numbered_badges(kit)
    if number not in uids:
        raise Invalid(
            "no_such_badge",
            _(
                "The kit has no badge %(number)s; check the number, or enrol the badge.",
                number=number,
            ),
        )
    return uids[number]


def _named_badge(kit: Kit, body: BadgeBody) -> str:
    if uid := _badge(kit, body.uid, body.number):
        return uid
    raise Invalid("no_badge_named", _("The request names no badge; give its uid or its number."))
