"""Which seat is this phone's. It keeps a secret in a cookie, and the log keeps only its digest."""

import hashlib
import hmac
import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from flask import Response, abort, current_app, g, request

from hub.core.people.phones import REMEMBERED_S
from hub.core.room import Room
from hub.errors import NotNow
from hub.games.wiki.matches import Match, Matches
from hub.web.api.bodies import Body
from hub.web.context import changing

COOKIE = "rulecraft-cards"


class StepBody(Body):
    """``step`` is the ``Match.changes`` that the page was drawn from."""

    step: int

    def check(self, match: Match) -> None:
        if self.step != match.changes:
            raise NotNow("The game has moved on since that tap; look again, then choose.")


def phone_key() -> str:
    """A phone that has no secret gets one with the reply."""
    if "cards_secret" not in g:
        g.cards_secret = request.cookies.get(COOKIE) or secrets.token_urlsafe(24)
    return hashlib.sha256(g.cards_secret.encode()).hexdigest()


def remember_phone(response: Response) -> Response:
    if "cards_secret" in g:
        response.set_cookie(
            COOKIE, g.cards_secret, max_age=REMEMBERED_S, httponly=True, samesite="Lax"
        )
    return response


def seat_of(match: Match, key: str) -> int | None:
    return next((seat for seat, it in enumerate(match.sitters) if it.key == key), None)


def on_phones(room: Room, number: int) -> Match:
    match = room[Matches].numbered(number)
    if match.table is not None:
        raise NotNow("That game is played with real cards; go to its table.")
    return match


@contextmanager
def acting(number: int) -> Iterator[tuple[Room, Match, int]]:
    """A change made from this phone's own seat. No request can name another."""
    with changing("phone") as room:
        match = on_phones(room, number)
        seat = seat_of(match, phone_key())
        if seat is None:
            abort(403, "This phone has no seat in that game; join it, or ask a moderator.")
        yield room, match, seat


def seat_code(match: Match, seat: int) -> str:
    """Gives a seat to another phone. It works once, since the sitter's key then changes."""
    subject = f"seat {match.during} {match.id} {match.sitters[seat].key}"
    key = current_app.config["CODE_KEY"]
    return hmac.new(key.encode(), subject.encode(), "sha256").hexdigest()[:20]


def seat_for_code(match: Match, code: str) -> int | None:
    for seat, sitter in enumerate(match.sitters):
        if sitter.key and hmac.compare_digest(code.encode(), seat_code(match, seat).encode()):
            return seat
    return None
