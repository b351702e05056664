"""Which person a phone belongs to."""

import hmac
from collections.abc import Iterator
from contextlib import contextmanager

from flask import abort, request
from werkzeug.wrappers import Response

from hub.core.people.codes import phone_key
from hub.core.room import Room
from hub.web.context import changing, looking

COOKIE = "rulecraft-player"
REMEMBERED_S = 30 * 86_400


def remember(response: Response, room: Room, player: int) -> None:
    """A cookie of its own, which outlasts the browser and a change of the moderator password."""
    key = phone_key(room.kit.game_id, room.people.person(player))
    response.set_cookie(COOKIE, key, max_age=REMEMBERED_S, httponly=True, samesite="Lax")


def own_player(room: Room) -> int | None:
    given = request.cookies.get(COOKIE, "")
    number = given.partition(".")[0]
    person = next((it for it in room.people.here.values() if str(it.id) == number), None)
    if person and hmac.compare_digest(given.encode(), phone_key(room.kit.game_id, person).encode()):
        return person.id
    return None


@contextmanager
def acting() -> Iterator[tuple[Room, int]]:
    """A change made by this phone's own player. No request can name another."""
    with looking() as room:
        player = own_player(room)
        if player is None:
            abort(401, "This phone is not in the game; reload the page to join.")
        with changing(f"player {player}"):
            yield room, player
