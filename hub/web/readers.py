"""Which language a request is answered in: its reader's own, or the room's."""

from collections.abc import Callable
from typing import TypeVar

from flask import Response, current_app, request
from werkzeug.datastructures import Headers
from werkzeug.http import parse_accept_header
from werkzeug.sansio.http import parse_cookie  # The other one fails on a byte that is not UTF-8.

from hub import locale
from hub.core.room import Room
from hub.web.context import hub
from hub.words import ENGLISH, Language, language

COOKIE = "rulecraft-language"

Marked = TypeVar("Marked", bound=Callable[..., object])


def in_room_language(function: Marked) -> Marked:
    """For a route or a stream that the whole room reads: a big screen, or paper."""
    vars(function)["in_room_language"] = True
    return function


def is_for_the_room(function: object) -> bool:
    return getattr(function, "in_room_language", False)


def of_the_room(room: Room) -> str:
    return locale.nearest(room.kit.language or "") or ENGLISH.code


def of_the_reader(headers: Headers, room: Room) -> str:
    """Their choice, or else their browser's. One that asks for none of ours gets the room's."""
    chosen = parse_cookie(headers.get("Cookie")).get(COOKIE, "")
    weighed = parse_accept_header(headers.get("Accept-Language"))
    asked = [tag for tag, weight in weighed if weight and tag != "*"]
    if found := next(filter(None, map(locale.nearest, (chosen, *asked))), None):
        return found
    is_a_browser = asked and "Authorization" not in headers
    return of_the_room(room) if is_a_browser else ENGLISH.code


def is_room_page() -> bool:
    return is_for_the_room(current_app.view_functions.get(request.endpoint or ""))


def of_this_request() -> Language:
    room = hub().room
    return locale.load(
        of_the_room(room) if is_room_page() else of_the_reader(request.headers, room)
    )


def name_language(reply: Response) -> Response:
    if (request.endpoint or "").rpartition(".")[2] != "static":
        reply.headers.setdefault("Content-Language", language().tag)  # A repeat keeps its own.
        if not is_room_page():
            reply.vary.update(("Accept-Language", "Cookie"))
    return reply
