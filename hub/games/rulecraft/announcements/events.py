"""What moderators announce. A trigger's announcement is part of what it caused."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Announced:
    text: str


@dataclass(frozen=True)
class AnnouncementsTakenDown:
    """All that the moderators have made so far."""


AnnouncementEvent = Announced | AnnouncementsTakenDown
