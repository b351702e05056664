"""Which seat is this phone's, and the codes that give one to another."""

import hmac
from collections.abc import Iterator
from contextlib import contextmanager

from flask import current_app

from hub.core.people.phones import this_phone
from hub.core.room import Room
from hub.errors import NotNow
from hub.games.wiki.matches import Match, Matches
from hub.web.context import changing
from hub.web.refusals import Refusal
from hub.words import _


def own_seat(room: Room, match: Match) -> int | None:
    return match.seat_of(this_phone().identity(room))


def on_phones(room: Room, number: int) -> Match:
    match = room[Matches].numbered(number)
    if match.table is not None:
        raise NotNow(
            "played_with_real_cards", _("That game is played with real cards; go to its table.")
        )
    return match


@contextmanager
def acting(number: int) -> Iterator[tuple[Room, Match, int]]:
    """A change made from this phone's own seat. No request can name another."""
    with changing("phone") as room:
        match = on_phones(room, number)
        seat = own_seat(room, match)
        if seat is None:
            raise Refusal(
                403,
                "not_seated",
                _("This phone has no seat in that game; join it, or ask a moderator."),
            )
        yield room, match, seat


def seat_code(match: Match, seat: int) -> str:
    """Gives a seat to another phone. It works once, since the sitter's ``since`` then changes."""
    sitter = match.sitters[seat]
    subject = f"seat {match.during} {match.id} {sitter.key} {sitter.since}"
    key = current_app.config["CODE_KEY"]
    return hmac.new(key.encode(), subject.encode(), "sha256").hexdigest()[:20]


def seat_for_code(match: Match, code: str) -> int | None:
    for seat, sitter in enumerate(match.sitters):
        if sitter.key and hmac.compare_digest(code.encode(), seat_code(match, seat).encode()):
            return seat
    return None
