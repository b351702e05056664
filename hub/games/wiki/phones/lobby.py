"""How a phone comes to a seat: by joining, against bots, playing again, or with a seat's code."""

from flask import current_app, render_template
from flask.typing import ResponseReturnValue

from hub.core.people.identity import Identity
from hub.core.people.phones import own_player, this_phone
from hub.core.room import Room
from hub.errors import NotFound, NotNow
from hub.games.wiki import commands, views
from hub.games.wiki.changes import open_on_phones
from hub.games.wiki.matches import Match, Matches
from hub.games.wiki.phones import seating, seats
from hub.view import View
from hub.web import limits
from hub.web.api.bodies import NameBody
from hub.web.api.routes import Pages
from hub.web.auth import is_moderator, public
from hub.web.context import changing, looking
from hub.web.live import draw_parts
from hub.web.refusals import Refusal
from hub.words import N_, _

# In the application's config. The demo lets anybody open a game against bots.
OPEN_HOUSE = "WIKI_OPEN_HOUSE"
BOTS_TO_TRY = 4

SEATS = limits.Limit(
    "card_game_seats", N_("card game seats"), per_device=6, per_address=300, seconds=60
)
BOTS = limits.Limit(
    "changes_of_bots", N_("changes of bots"), per_device=30, per_address=600, seconds=60
)
NEW_GAMES = limits.Limit(
    "new_card_games", N_("new card games"), per_device=4, per_address=30, seconds=60
)

blueprint = Pages("lobby", __name__)


class NextGame(View):
    """The game that the page goes on to."""

    number: int


@blueprint.live("wiki-lobbies", public=True, interval_s=0.5)
def _parts() -> dict[str, str]:
    with looking() as room:
        games = [views.game(match) for match in _open_games(room) if not match.steps]
    return draw_parts("wiki", ["lobbies"], games=games)


def _open_games(room: Room) -> list[Match]:
    return [it for it in room[Matches].all.values() if it.table is None and not it.is_over]


def _own_games(room: Room) -> list[Match]:
    return [it for it in _open_games(room) if seats.own_seat(room, it) is not None]


def _may_open() -> bool:
    return is_moderator() or bool(current_app.config.get(OPEN_HOUSE))


def suggested_name(room: Room) -> str:
    player = own_player(room)
    return "" if player is None else room.people.label(player)


@blueprint.get("/join")
@public
def page() -> ResponseReturnValue:
    limits.device()
    with looking() as room:
        own = [match.id for match in _own_games(room)]
    return render_template("wiki/door.html", parts=_parts(), own=own, may_open=_may_open())


@blueprint.post("/try")
@public
def try_against_bots() -> NextGame:
    """A second tap leads to the same game, so that one person cannot leave many open."""
    if not _may_open():
        raise Refusal(
            403, "moderators_only", _("Only a moderator opens card games here; ask for one.")
        )
    with changing("phone") as room:
        for match in _own_games(room):
            if match.state and len(match.people) == 1:
                return NextGame(number=match.id)
        match = _open_with(room, suggested_name(room) or _("Guest"), BOTS_TO_TRY)
        seating.deal(room, match)
        return NextGame(number=match.id)


def _open_with(room: Room, name: str, bots: int, after: int | None = None) -> Match:
    limits.spend(NEW_GAMES)
    match = open_on_phones(room, after)
    room.record(commands.sit(match, name, this_phone().identity(room)))
    for _bot in range(bots):
        seating.add_bot(room, match)
    return match


@blueprint.post("/<int:number>/join")
@public
def join(number: int, body: NameBody) -> None:
    with changing("phone") as room:
        match = seats.on_phones(room, number)
        if seats.own_seat(room, match) is None:  # Or else it was sent twice.
            seated = commands.sit(match, body.name, this_phone().identity(room))
            limits.spend(SEATS)
            room.record(seated)


@blueprint.post("/<int:number>/leave")
@public
def leave(number: int) -> None:
    with seats.acting(number) as (room, match, seat):
        room.record(commands.unseat(match, seat))


@blueprint.post("/<int:number>/add-bot")
@public
def add_bot(number: int) -> None:
    with seats.acting(number) as (room, match, _seat):
        limits.spend(BOTS)
        seating.add_bot(room, match)


@blueprint.post("/<int:number>/remove-bot")
@public
def remove_bot(number: int) -> None:
    with seats.acting(number) as (room, match, _seat):
        bots = [seat for seat, sitter in enumerate(match.sitters) if not sitter.key]
        if not bots:
            raise NotNow("no_bot", _("This game has no bot; there is none to remove."))
        room.record(commands.unseat(match, bots[-1]))


@blueprint.post("/<int:number>/start")
@public
def start(number: int) -> None:
    with seats.acting(number) as (room, match, _seat):
        seating.deal(room, match)


@blueprint.post("/<int:number>/again")
@public
def play_again(number: int) -> NextGame:
    """The first to ask opens a lobby with as many bots, and the others follow them there."""
    with seats.acting(number) as (room, old, seat):
        if not (old.state and old.state.winner):
            raise NotNow(
                "card_game_unfinished",
                _("That game was not played to its end; ask a moderator for another."),
            )
        if later := [it.id for it in _own_games(room) if it.after == old.id]:
            return NextGame(number=later[-1])
        me, people = old.sitters[seat], old.people
        for match in _open_games(room):
            if match.after == old.id and not match.steps:
                room.record(commands.sit(match, me.name, me.identity))
                return NextGame(number=match.id)
        match = _open_with(room, me.name, len(old.sitters) - len(people), old.id)
        if len(people) == 1:
            seating.deal(room, match)
        return NextGame(number=match.id)


def _claimed(room: Room, match: Match, code: str) -> int:
    seat = seats.seat_for_code(match, code)
    if seat is None:
        raise NotFound(
            "wrong_seat_code",
            _("That seat's code is used or wrong; ask a moderator to show it again."),
        )
    if seats.own_seat(room, match) not in (None, seat):
        raise NotNow(
            "seated_already", _("This phone has another seat in that game; use a different phone.")
        )
    return seat


@blueprint.get("/<int:number>/claim/<code>")
@public
def claim_page(number: int, code: str) -> ResponseReturnValue:
    """Only a tap takes the seat, since a camera may fetch a link just to preview it."""
    with looking() as room:
        match = seats.on_phones(room, number)
        name = views.labels(match)[_claimed(room, match, code)]
    return render_template("wiki/claim.html", name=name, number=number)


@blueprint.post("/<int:number>/claim/<code>")
@public
def claim(number: int, code: str) -> None:
    with changing("phone") as room:
        match = seats.on_phones(room, number)
        seat = _claimed(room, match, code)
        limits.spend(SEATS)
        room.record(commands.reseat(match, seat, Identity(this_phone().guest_key)))
