"""The moderators' announcements in one game."""

from dataclasses import dataclass, field

from hub.games.rulecraft.announcements.events import Announced, AnnouncementEvent


@dataclass
class Noticeboard:
    """``made`` has each with its game clock. The first so many have been ``taken_down``."""

    made: list[tuple[int, str]] = field(default_factory=list)
    taken_down: int = 0

    def apply(self, event: AnnouncementEvent, clock_ms: int) -> None:
        if isinstance(event, Announced):
            self.made.append((clock_ms, event.text))
        else:
            self.take_down()

    def take_down(self) -> None:
        self.taken_down = len(self.made)
