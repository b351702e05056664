"""What the streams of one card game share."""

from flask import Flask, current_app

from hub.core.room import Room
from hub.games.wiki import views
from hub.games.wiki.phones.dealer import Dealer
from hub.games.wiki.table import views as card_tables
from hub.untyped import Untyped
from hub.web.context import looking

REDRAW_S = 0.15


def dealer(app: Flask = current_app) -> Dealer:
    kept: Dealer = app.extensions["dealer"]
    return kept


def game_named(text: str) -> int | None:
    """The number that ends a stream's address, if there is such a game."""
    with looking() as room:
        return next((number for number in room.wiki.all if str(number) == text), None)


def scene(room: Room, number: int, viewer: int | None) -> Untyped:
    """A page may stay open after its game is deleted."""
    match = room.wiki.all.get(number)
    if match is None:
        return {"game": {"number": number, "phase": "deleted", "seats": []}, "seconds": None}
    shown = {"game": views.scene(match, viewer), "seconds": dealer().seconds_left(match)}
    return shown | card_tables.for_screen(room, match)
