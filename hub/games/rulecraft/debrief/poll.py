"""The happiness poll of the debrief: one answer a device, which it may change."""

from collections import Counter
from dataclasses import dataclass, field

from hub.errors import Invalid, NotNow

MOODS = {5: "Loved it", 4: "Happy", 3: "So-so", 2: "Unhappy", 1: "Hated it"}
HAPPY = (5, 4)
MAX_ANSWERS = 5000


@dataclass(frozen=True)
class PollAnswered:
    device: str
    mood: int


PollEvent = PollAnswered


@dataclass
class Poll:
    moods: dict[str, int] = field(default_factory=dict)

    @property
    def counts(self) -> Counter[int]:
        return Counter(self.moods.values())

    def answer(self, device: str, mood: int) -> PollAnswered | None:
        """None if that is this device's answer already."""
        if mood not in MOODS:
            raise Invalid(f"There is no such mood; choose from {min(MOODS)} to {max(MOODS)}.")
        if device not in self.moods and len(self.moods) >= MAX_ANSWERS:
            raise NotNow(f"The poll has {MAX_ANSWERS} answers already; tell a moderator yours.")
        return None if self.moods.get(device) == mood else PollAnswered(device, mood)

    def apply(self, event: PollEvent) -> None:
        self.moods[event.device] = event.mood
