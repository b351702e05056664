"""The student moderators of one game. Each command returns its event, or raises the reason."""

from dataclasses import dataclass, replace
from typing import assert_never

from hub.core.people.commands import MAX_NAME
from hub.core.students.events import (
    StudentAdmitted,
    StudentDismissed,
    StudentEvent,
    StudentInvited,
    StudentTrusted,
)
from hub.errors import NotFound, NotNow
from hub.words import _, one_line

# Live pages are drawn anew for each.
MAX_STUDENTS = 20


@dataclass(frozen=True)
class Student:
    """One with no ``phone`` has been invited, and has yet to scan their code."""

    id: int
    name: str
    phone: str | None = None
    may_publish: bool = False

    @property
    def actor(self) -> str:
        """As the log stores who did something."""
        return f"student {self.name}"


class Students:
    """``names`` also has those who were dismissed, for the log."""

    def __init__(self) -> None:
        self.present: dict[int, Student] = {}
        self.names: dict[int, str] = {}

    def numbered(self, student_id: int) -> Student:
        if student_id not in self.present:
            raise NotFound(
                "no_such_student",
                _("That student is no longer a moderator; make a new code to bring them back."),
            )
        return self.present[student_id]

    def with_phone(self, phone: str) -> Student | None:
        return next((it for it in self.present.values() if it.phone == phone), None)

    def invite(self, name: str) -> StudentInvited:
        name = one_line(name, _("name"), MAX_NAME)
        if any(it.name.casefold() == name.casefold() for it in self.present.values()):
            sentence = _(
                "%(name)s is on the list already; for a new phone, take the role away first.",
                name=name,
            )
            raise NotNow("student_listed", sentence)
        if len(self.present) >= MAX_STUDENTS:
            sentence = _(
                "There is room for %(most)s student moderators; take one's role away first.",
                most=MAX_STUDENTS,
            )
            raise NotNow("too_many_students", sentence)
        return StudentInvited(len(self.names) + 1, name)

    def apply(self, event: StudentEvent, clock_ms: int) -> None:
        match event:
            case StudentInvited(number, name):
                self.present[number], self.names[number] = Student(number, name), name
            case StudentAdmitted(number, phone):
                self.present[number] = replace(self.present[number], phone=phone)
            case StudentTrusted(number, may_publish):
                self.present[number] = replace(self.present[number], may_publish=may_publish)
            case StudentDismissed(number):
                del self.present[number]
            case _:
                assert_never(event)
