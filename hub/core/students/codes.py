"""The code that makes a phone a student moderator's. It is never stored, so a restart voids it."""

import hmac
import secrets
from dataclasses import dataclass, field

from flask import current_app, url_for

from hub.core.room import Room
from hub.core.students.state import Student
from hub.errors import NotFound
from hub.web.addresses import room_url
from hub.words import _

VALID_S = 300
KEPT = "student codes"


@dataclass(frozen=True)
class Code:
    game_id: str
    student: int
    until: float
    token: str = field(repr=False)
    link: str = field(repr=False)


def issue(room: Room, student: Student) -> None:
    """It replaces any earlier one of theirs."""
    token = secrets.token_urlsafe(16)
    link = room_url(url_for("students.accept", token=token))
    new = Code(room.kit.game_id, student.id, room.monotonic() + VALID_S, token, link)
    others = (it for it in usable(room) if it.student != student.id)
    current_app.extensions[KEPT] = [*others, new]


def usable(room: Room) -> list[Code]:
    """Oldest first. The log says who still waits, which rules out a used or withdrawn one."""
    waiting = {it.id for it in room.students.present.values() if it.phone is None}
    return [
        it
        for it in current_app.extensions.get(KEPT, ())
        if it.game_id == room.kit.game_id and it.student in waiting and room.monotonic() <= it.until
    ]


def invited_by(room: Room, token: str) -> Student:
    for code in usable(room):
        if hmac.compare_digest(token.encode(), code.token.encode()):
            return room.students.present[code.student]
    raise NotFound(
        "no_such_invitation",
        _("That code is used, withdrawn or too old; ask the teacher to show a new one."),
    )
