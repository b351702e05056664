"""How a phone becomes a player: by joining, or with a code. These are plain forms."""

from flask import redirect, request
from flask.typing import ResponseReturnValue

from hub.core.people import codes
from hub.core.people.commands import MAX_NAME
from hub.core.people.phones import COOKIE, link, own_player
from hub.core.room import Room
from hub.errors import Invalid, NotNow
from hub.games.rulecraft.check_in.commands import has_namesake
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.phones import joining, views
from hub.web import limits
from hub.web.api.routes import Page, Pages
from hub.web.auth import public
from hub.web.context import changing, hub, looking
from hub.words import N_, _, natural_order

JOINS = limits.Limit("new_players", N_("new players"), per_device=2, per_address=200, seconds=60)

blueprint = Pages("phone_joining", __name__)


def form(room: Room, status: int = 200, **state: object) -> Page:
    game = room[Game]
    return Page(
        "phones/join.html",
        status,
        classes=views.classes(game, room.clock.ms),
        roster=sorted(set(joining.awaited(game).values()), key=natural_order),
        unnamed=any(it.person.unnamed and not it.left for it in game.players.values()),
        ended=game.phase == "ended",
        longest=MAX_NAME,
        **state,
    )


@blueprint.post("/play/join")
@public
def join() -> ResponseReturnValue | Page:
    name, klass = request.form.get("name", ""), request.form.get("class", "")
    with looking() as room:
        if own_player(room):  # Sent twice.
            return redirect("/play", 303)
        try:
            if player := joining.already_cast(room[Game], name, klass):
                limits.spend(JOINS)
                with changing(f"player {player}"):
                    return _become(room, player)
            joined = joining.join(room[Game], name, klass)
            if "another" not in request.form and has_namesake(room[Game], name):
                return form(room, 409, name=name.strip(), chosen=klass, namesake=True)
            limits.spend(JOINS)
        except (Invalid, NotNow) as error:
            return form(room, 422, name=name, chosen=klass, error=error)
        with changing(f"player {joined.id}"):
            room.record(joined)
            return _become(room, joined.id)


@blueprint.post("/play/code")
@public
def type_code() -> ResponseReturnValue | Page:
    return claim(request.form.get("code", ""))


def claim(code: str) -> ResponseReturnValue | Page:
    with looking() as room:
        try:
            codes.allow_guess(code)
        except limits.TooOften as error:
            return form(room, 429, code=code, code_error=error.sentence)
        player, game = codes.holder(room, code), room[Game]
        if player is None:
            return form(room, 404, code=code, code_error=_why_nobody(room, code))
        current = own_player(room)
        # A link alone must not take a phone from its player.
        if current and current != player and request.method != "POST":
            names = {"old": game.people.label(current), "new": game.people.label(player)}
            return Page("phones/switch.html", code=code, **names)
        if player in game.people.expected:
            return _admit(room, player, code)
        with changing(f"player {player}"):
            return _become(room, player)


def _why_nobody(room: Room, code: str) -> str:
    if number := codes.badge_number(room, code):  # Only early, so it is not counted as a guess.
        return _(
            "Badge %(number)s has not checked in; tap it on a tray, roll your starter bag "
            "through, and then use this code.",
            number=number,
        )
    codes.count_guess(code)
    return _("No player in this game has that code; check it, or ask a moderator.")


def _admit(room: Room, player: int, code: str) -> ResponseReturnValue | Page:
    """The form sends the code back, so it still works if the desk checks them in meanwhile."""
    name = room.people.label(player)
    if "class" not in request.form:
        return form(room, name=name, own_code=code)
    try:
        joined = joining.join(room[Game], name, request.form["class"], player)
    except (Invalid, NotNow) as error:
        return form(room, 422, name=name, own_code=code, error=error)
    with changing(f"player {player}"):
        room.record(joined)
        return _become(room, player)


@blueprint.post("/play/forget")
@public
def forget() -> ResponseReturnValue:
    response = redirect("/play", 303)
    response.delete_cookie(COOKIE, secure=hub().front.is_https)
    return response


def _become(room: Room, player: int) -> ResponseReturnValue:
    response = redirect("/play", 303)
    link(response, room, player)
    return response
