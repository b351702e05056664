"""A card game's shared screen, which shows what is public and can change nothing."""

from functools import partial

from flask import render_template
from flask.typing import ResponseReturnValue

from hub.core.room import Room
from hub.games.wiki import views
from hub.games.wiki.matches import Match, Matches
from hub.games.wiki.phones import seats
from hub.games.wiki.phones.dealer import Dealer
from hub.games.wiki.screen import live
from hub.games.wiki.table import views as card_tables
from hub.web.addresses import qr_image, room_url
from hub.web.api.routes import Pages
from hub.web.auth import public
from hub.web.context import looking
from hub.web.live import LiveView, draw_parts
from hub.web.readers import in_room_language

PARTS = ("stage", "countdown")

blueprint = Pages("screen", __name__)


@blueprint.live_by_address("wiki-screen")
@in_room_language
def _stream(name: str) -> LiveView | None:
    if (number := live.game_named(name)) is None:
        return None
    return LiveView(partial(_parts, number), public=True, interval_s=live.REDRAW_S)


def _parts(number: int) -> dict[str, str]:
    with looking() as room:
        match = live.followed(room, number)
        game, rematch = views.scene(match, None), _rematch(room, match)
        tapping = card_tables.for_screen(room, match)
        seconds = tapping.seconds if tapping else room[Dealer].seconds_left(match)
    return draw_parts("wiki", PARTS, game=game, rematch=rematch, tapping=tapping, seconds=seconds)


def _rematch(room: Room, old: Match) -> int | None:
    """The game that most of an ended game's people have gone on to."""
    if not (old.table is None and old.state and old.state.winner):
        return None
    for match in room[Matches].all.values():
        moved = match.people & old.people
        if match.id > old.id and not match.called_off and 2 * len(moved) > len(old.people):
            return match.id
    return None


@blueprint.get("/<int:number>/screen")
@public
@in_room_language
def page(number: int) -> ResponseReturnValue:
    with looking() as room:
        table = room[Matches].numbered(number).table
    return render_template("wiki/screen.html", parts=_parts(number), number=number, table=table)


@blueprint.get("/<int:number>/qr.svg")
@public
def qr_code(number: int) -> ResponseReturnValue:
    with looking() as room:
        seats.on_phones(room, number)
    return qr_image(room_url(f"/wiki/{number}"))
