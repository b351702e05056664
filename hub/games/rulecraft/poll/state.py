"""The answers to the poll: one for each device, which it may change."""

from collections import Counter
from dataclasses import dataclass, field

from hub.errors import Invalid, NotNow
from hub.games.rulecraft.poll.events import PollAnswered, PollEvent
from hub.words import N_, _

MOODS = {5: N_("Loved it"), 4: N_("Happy"), 3: N_("So-so"), 2: N_("Unhappy"), 1: N_("Hated it")}
HAPPY = (5, 4)
MAX_ANSWERS = 5000


@dataclass
class Poll:
    moods: dict[str, int] = field(default_factory=dict)

    @property
    def counts(self) -> Counter[int]:
        return Counter(self.moods.values())

    def answer(self, device: str, mood: int) -> PollAnswered | None:
        """None if that is this device's answer already."""
        if mood not in MOODS:
            raise Invalid(
                "no_such_mood",
                _(
                    "There is no such mood; choose from %(low)s to %(high)s.",
                    low=min(MOODS),
                    high=max(MOODS),
                ),
            )
        if device not in self.moods and len(self.moods) >= MAX_ANSWERS:
            raise NotNow(
                "poll_full",
                _(
                    "The poll has %(most)s answers already; tell a moderator yours.",
                    most=MAX_ANSWERS,
                ),
            )
        return None if self.moods.get(device) == mood else PollAnswered(device, mood)

    def apply(self, event: PollEvent) -> None:
        self.moods[event.device] = event.mood
