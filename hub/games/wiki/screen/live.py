"""What the streams of one card game share."""

from hub.core.room import Room
from hub.games.wiki.matches import Match, Matches
from hub.web.context import looking

REDRAW_S = 0.15


def game_named(text: str) -> int | None:
    """The number that ends a stream's address, if there is such a game."""
    with looking() as room:
        return next((number for number in room[Matches].all if str(number) == text), None)


def followed(room: Room, number: int) -> Match:
    """A page may stay open after its game is deleted, and must then say so."""
    gone = Match(number, None, "", room[Matches].settings, called_off=True, deleted=True)
    return room[Matches].all.get(number, gone)
