"""/students, where the teacher gives the role and takes it away, and the page that a code opens."""

from flask import redirect, render_template, request
from flask.typing import ResponseReturnValue

from hub.core.people.commands import MAX_NAME
from hub.core.students import codes
from hub.core.students.events import StudentAdmitted, StudentDismissed, StudentTrusted
from hub.errors import NotNow
from hub.web import roles
from hub.web.api.bodies import Body
from hub.web.api.routes import Page, Pages
from hub.web.auth import is_moderator, public
from hub.web.context import changing, looking
from hub.web.live import draw_parts
from hub.words import _, natural_order

blueprint = Pages("students", __name__, url_prefix="/students")


class NameBody(Body):
    name: str


class PublishingBody(Body):
    allowed: bool


@blueprint.get("")
def page() -> str:
    return render_template("students/page.html", parts=_parts(), longest=MAX_NAME)


@blueprint.live("students", interval_s=0.5, polled=True)  # A code runs out with no event.
def _parts() -> dict[str, str]:
    with looking() as room:
        students, usable = dict(room.students.present), codes.usable(room)
        names = {*(it.label for it in room.people.here.values()), *room.people.expected.values()}
    return draw_parts(
        "students",
        ("code", "list", "names"),
        students=students,
        code=usable[-1] if usable else None,  # Only one, so that nobody scans another's.
        minutes=codes.VALID_S // 60,
        choices=sorted(names - {it.name for it in students.values()}, key=natural_order),
    )


@blueprint.post("")
def invite(body: NameBody) -> None:
    with changing() as room:
        invited = room.students.invite(body.name)
        room.record(invited)
        room.after_commit(lambda: codes.issue(room, room.students.numbered(invited.id)))


@blueprint.post("/<int:student_id>/code")
def show_code(student_id: int) -> None:
    with looking() as room:
        student = room.students.numbered(student_id)
        if student.phone:
            sentence = _(
                "%(name)s has scanned a code already, and needs no other.", name=student.name
            )
            raise NotNow("student_admitted", sentence)
        codes.issue(room, student)


@blueprint.post("/<int:student_id>/publishing")
def allow_publishing(student_id: int, body: PublishingBody) -> None:
    with changing() as room:
        if room.students.numbered(student_id).may_publish != body.allowed:
            room.record(StudentTrusted(student_id, body.allowed))


@blueprint.post("/<int:student_id>/dismiss")
def dismiss(student_id: int) -> None:
    with changing() as room:
        room.record(StudentDismissed(room.students.numbered(student_id).id))


@blueprint.route("/accept/<token>", methods=["GET", "POST"])
@public
def accept(token: str) -> ResponseReturnValue | Page:
    """Only a tap uses it up, since a camera may fetch a link just to preview it."""
    if roles.this_student():
        return redirect(roles.menu()[0].path, 303)
    if is_moderator():
        raise NotNow(
            "already_moderator",
            _("This browser can do everything already; scan the code with the student's phone."),
        )
    with looking() as room:
        student = codes.invited_by(room, token)
        if request.method != "POST":
            return Page("students/accept.html", student=student)
        reply = redirect(roles.menu()[0].path, 303)
        with changing(student.actor):
            room.record(StudentAdmitted(student.id, roles.give_secret(reply)))
    return reply
