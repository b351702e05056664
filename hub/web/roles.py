"""What a student moderator may do: only what is public, or is marked here as theirs.

A mark goes on a route's handler, or on the function that draws or makes a live view. To all other
code a student is no moderator, so whatever is added later is shut to them until it is marked.
"""

import hmac
import secrets
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from flask import after_this_request, current_app, g, render_template, request
from werkzeug import Response

from hub.core.students.events import StudentDismissed
from hub.core.students.state import Student
from hub.errors import NotFound
from hub.web.context import changing, hub, looking, role_changed
from hub.web.cookies import keep_cookie
from hub.web.live import LiveView
from hub.web.navigation import Link
from hub.web.refusals import Refusal
from hub.words import _

# A cookie of its own outlasts the browser, and leaves the phone's player as it is.
COOKIE = "rulecraft-student"

Marked = TypeVar("Marked", bound=Callable[..., object])


def for_students(function: Marked) -> Marked:
    vars(function)["open_to"] = "students"
    return function


def for_publishers(function: Marked) -> Marked:
    """Open to those students whom the teacher allows to publish."""
    vars(function)["open_to"] = "publishers"
    return function


def mark_of(function: object) -> str | None:
    return getattr(function, "open_to", None)


def recognise() -> bool:
    """Whether a caller who is not a full moderator is a student. It looks once a request."""
    if "student" not in g and (secret := request.cookies.get(COOKIE)):
        with looking() as room:
            g.student = room.students.with_phone(_digest(secret))
    return this_student() is not None


def this_student() -> Student | None:
    """Who is asking, or for whom a live part is being drawn."""
    student: Student | None = g.get("student")
    return student


def require_open(function: object) -> None:
    """Of a student."""
    if _is_open(function):
        return
    if mark_of(function):
        sentence = _("You may not publish; hand your draft to the teacher.")
        raise Refusal(403, "may_not_publish", sentence)
    raise teacher_only()


def teacher_only() -> Refusal:
    return Refusal(403, "teacher_only", _("Student moderators cannot do this; ask the teacher."))


def may(path: str, method: str = "POST") -> bool:
    """For templates: False where a control or link would only lead a student to a refusal."""
    if not this_student():
        return True
    endpoint, _arguments = current_app.url_map.bind("").match(path, method)
    return _is_open(current_app.view_functions[endpoint])


def _is_open(function: object) -> bool:
    student, mark = this_student(), mark_of(function)
    return bool(student and (mark == "students" or (mark == "publishers" and student.may_publish)))


def menu() -> list[Link]:
    """Scanning a code leads to the first."""
    return [link for game in hub().room.games.all for link in game.student_menu]


def as_drawn_for(student: Student, view: LiveView) -> LiveView:
    """Theirs alone. It has gone once their role has changed, which ends its stream at once."""

    def render() -> dict[str, str]:
        g.student = student
        try:
            parts = view.render()
        finally:
            del g.student  # The same context draws the teacher's next.
        with looking() as room:  # Afterwards, so that nothing newer than the role is sent.
            if student not in room.students.present.values():
                raise NotFound("role_changed", role_changed().sentence)
        return parts

    return replace(view, render=render, viewer=f"{view.viewer} {student!r}")


def give_secret(reply: Response) -> str:
    """Returns its digest."""
    secret = secrets.token_urlsafe(32)
    keep_cookie(reply, COOKIE, secret)
    return _digest(secret)


def farewell() -> tuple[str, int] | None:
    """Once, in place of a form that asks for a password which they never had."""
    if not request.cookies.get(COOKIE):
        return None
    after_this_request(_forget_secret)
    return render_template("students/ended.html"), 401


def resign() -> None:
    if student := this_student():
        with changing() as room:
            room.record(StudentDismissed(student.id))
        after_this_request(_forget_secret)


def _forget_secret(reply: Response) -> Response:
    reply.delete_cookie(COOKIE)
    return reply


def _digest(secret: str) -> str:
    """Keyed as the session is, so that a change of password signs students out too."""
    return hmac.new(
        current_app.config["SECRET_KEY"].encode(), secret.encode(), "sha256"
    ).hexdigest()
