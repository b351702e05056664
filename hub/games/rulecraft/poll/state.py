"""The answers to the poll: one for each player or guest, which they may change."""

from collections import Counter

from hub.core.people.state import People
from hub.core.people.voices import Voice, behind, voice
from hub.errors import Invalid, NotNow
from hub.games.rulecraft.poll.events import PollAnswered, PollEvent
from hub.words import N_, _

MOODS = {5: N_("Loved it"), 4: N_("Happy"), 3: N_("So-so"), 2: N_("Unhappy"), 1: N_("Hated it")}
HAPPY = (5, 4)
MAX_ANSWERS = 5000


class Poll:
    def __init__(self, people: People) -> None:
        self._people = people
        self._answers: dict[Voice, int] = {}  # The latest last.

    @property
    def moods(self) -> dict[Voice, int]:
        """Of two who turn out to be one person, the later answer stands."""
        return {behind(self._people, who): mood for who, mood in self._answers.items()}

    @property
    def counts(self) -> Counter[int]:
        return Counter(self.moods.values())

    def answer(self, device: str, person: int | None, mood: int) -> PollAnswered | None:
        """None if that is their answer already."""
        if mood not in MOODS:
            raise Invalid(
                "no_such_mood",
                _(
                    "There is no such mood; choose from %(low)s to %(high)s.",
                    low=min(MOODS),
                    high=max(MOODS),
                ),
            )
        given = self.moods.get(voice(self._people, device, person))
        if given is None and len(self._answers) >= MAX_ANSWERS:
            raise NotNow(
                "poll_full",
                _(
                    "The poll has %(most)s answers already; tell a moderator yours.",
                    most=MAX_ANSWERS,
                ),
            )
        return None if given == mood else PollAnswered(device, mood, person)

    def apply(self, event: PollEvent) -> None:
        who = voice(self._people, event.device, event.person)
        self._answers.pop(who, None)
        self._answers[who] = event.mood
