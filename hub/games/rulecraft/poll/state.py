"""The answers to the poll: one for each player or guest, which they may change."""

from collections import Counter

from hub.core.people.voices import Voice
from hub.errors import Invalid, NotNow
from hub.games.rulecraft.poll.events import PollAnswered, PollEvent
from hub.words import N_, _

MOODS = {5: N_("Loved it"), 4: N_("Happy"), 3: N_("So-so"), 2: N_("Unhappy"), 1: N_("Hated it")}
HAPPY = (5, 4)
MAX_ANSWERS = 5000


class Poll:
    """``moods`` are by ballot. ``cast_by`` knows a player's second phone, and is never stored."""

    def __init__(self) -> None:
        self.moods: dict[str, int] = {}
        self.cast_by: dict[Voice, str] = {}

    @property
    def counts(self) -> Counter[int]:
        return Counter(self.moods.values())

    def answer(self, ballot: str, mood: int) -> PollAnswered | None:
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
        given = self.moods.get(ballot)
        if given is None and len(self.moods) >= MAX_ANSWERS:
            raise NotNow(
                "poll_full",
                _(
                    "The poll has %(most)s answers already; tell a moderator yours.",
                    most=MAX_ANSWERS,
                ),
            )
        return None if given == mood else PollAnswered(ballot, mood)

    def apply(self, event: PollEvent) -> None:
        self.moods[event.device] = event.mood
