"""What the streams of one card game share."""

from hub.core.room import Room
from hub.games.wiki import views
from hub.games.wiki.matches import Matches
from hub.games.wiki.phones.dealer import Dealer
from hub.games.wiki.table import views as card_tables
from hub.untyped import Untyped
from hub.web.context import looking

REDRAW_S = 0.15


def game_named(text: str) -> int | None:
    """The number that ends a stream's address, if there is such a game."""
    with looking() as room:
        return next((number for number in room[Matches].all if str(number) == text), None)


def scene(room: Room, number: int, viewer: int | None) -> Untyped:
    """A page may stay open after its game is deleted."""
    match = room[Matches].all.get(number)
    if match is None:
        return {"game": {"number": number, "phase": "deleted", "seats": []}, "seconds": None}
    shown = {"game": views.scene(match, viewer), "seconds": room[Dealer].seconds_left(match)}
    return shown | card_tables.for_screen(room, match)
