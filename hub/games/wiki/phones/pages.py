"""/wiki/<n>, a card game on a phone: one page from the lobby to the end, and its moves."""

from functools import partial

from flask import redirect, render_template
from flask.typing import ResponseReturnValue

from hub.core.people.phones import Phone, is_known, this_phone
from hub.errors import NotNow
from hub.games.wiki import commands, views
from hub.games.wiki.matches import Matches
from hub.games.wiki.phones import seats
from hub.games.wiki.phones.dealer import Dealer
from hub.games.wiki.phones.lobby import suggested_name
from hub.games.wiki.rules.cards import Card
from hub.games.wiki.rules.state import Move, MoveKind
from hub.games.wiki.screen import live
from hub.web import limits
from hub.web.api.bodies import Body
from hub.web.api.routes import Pages
from hub.web.auth import public
from hub.web.context import looking
from hub.web.live import LiveView, draw_parts
from hub.words import _

PARTS = ("role", "prompt", "countdown", "hand", "players", "history")

blueprint = Pages("phone", __name__)


class MoveBody(Body):
    """``step`` is the ``Match.changes`` that the page was drawn from."""

    step: int
    kind: MoveKind
    card: Card | None = None
    target: int | None = None
    in_play: Card | None = None


@blueprint.live_by_address("wiki-phone")
def _stream(name: str) -> LiveView | None:
    """With no cookie it is refused, and the page then reloads and is given one."""
    number = live.game_named(name)
    if number is None or not is_known():
        return None
    with looking() as room:
        phone = this_phone()
        render = partial(_parts, number, phone, suggested_name(room))
    return LiveView(
        render, public=True, interval_s=live.REDRAW_S, viewer=phone.guest_key + phone.claim
    )


def _parts(number: int, phone: Phone, name: str) -> dict[str, str]:
    """The seat is looked up each time, since a stream outlives a change of phone."""
    with looking() as room:
        match = live.followed(room, number)
        seat = match.seat_of(phone.identity(room))
        own = None if seat is None else views.own(match, seat)
        game, seconds = views.scene(match, seat), room[Dealer].seconds_left(match)
    return draw_parts(
        "wiki",
        PARTS,
        game=game,
        seconds=seconds,
        seat=seat,
        own=own,
        name=name,
        longest=commands.MAX_NAME,
    )


@blueprint.get("/<int:number>")
@public
def page(number: int) -> ResponseReturnValue:
    limits.device()  # Named now, so that its limits hold from its first post.
    with looking() as room:
        if room[Matches].numbered(number).table is not None:
            return redirect(f"/wiki/{number}/screen")
        name = suggested_name(room)
    parts = _parts(number, this_phone(), name)
    return render_template("wiki/phone.html", parts=parts, number=number)


@blueprint.post("/<int:number>/move")
@public
def move(number: int, body: MoveBody) -> None:
    with seats.acting(number) as (room, match, seat):
        if body.step != match.changes:
            sentence = _("The game has moved on since that tap; look again, then choose.")
            raise NotNow("card_game_moved_on", sentence)
        if match.sitters[seat].bot:
            raise NotNow("bot_has_seat", _("A bot is playing for you; take your seat back first."))
        wanted = Move(body.kind, body.card, body.target, body.in_play)
        room.record(commands.move(match, seat, wanted))


@blueprint.post("/<int:number>/resume")
@public
def resume(number: int) -> None:
    with seats.acting(number) as (room, match, seat):
        if match.sitters[seat].bot:
            room.record(commands.hand_over(match, seat, bot=False))
