"""What happens to student moderators. The names of these classes and their fields are stored."""

from dataclasses import dataclass


@dataclass(frozen=True)
class StudentInvited:
    id: int
    name: str


@dataclass(frozen=True)
class StudentAdmitted:
    """``phone`` is the digest of the secret that their phone keeps, so a backup signs nobody in."""

    id: int
    phone: str


@dataclass(frozen=True)
class StudentTrusted:
    id: int
    may_publish: bool


@dataclass(frozen=True)
class StudentDismissed:
    """For good: to come back they need a new invitation, which has another id."""

    id: int


StudentEvent = StudentInvited | StudentAdmitted | StudentTrusted | StudentDismissed
