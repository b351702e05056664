"""The giving and taking of the student moderator's role, in words."""

from typing import assert_never

from markupsafe import Markup

from hub.core.students.events import (
    StudentAdmitted,
    StudentDismissed,
    StudentEvent,
    StudentInvited,
    StudentTrusted,
)
from hub.web.languages import isolated, marked_up
from hub.words import N_


def of_student(name: str, actor: Markup, event: StudentEvent) -> Markup:
    return marked_up(_sentence(event), actor=actor, name=isolated(name))


def _sentence(event: StudentEvent) -> str:
    match event:
        case StudentInvited():
            return N_("%(actor)s invited %(name)s to be a student moderator.")
        case StudentAdmitted():
            return N_("%(actor)s took up the role.")
        case StudentTrusted(may_publish=allowed) if allowed:
            return N_("%(actor)s allowed %(name)s to publish.")
        case StudentTrusted():
            return N_("%(actor)s stopped %(name)s from publishing.")
        case StudentDismissed():
            return N_("%(actor)s ended the role of student moderator %(name)s.")
        case _:
            assert_never(event)
