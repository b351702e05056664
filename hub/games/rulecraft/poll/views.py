"""The result of the poll."""

from hub.games.rulecraft.poll.state import HAPPY, MOODS, Poll
from hub.view import View
from hub.words import _


class MoodCount(View):
    mood: int
    label: str
    answers: int


class PollResult(View):
    answers: int
    happy: int
    moods: list[MoodCount]


def poll_result(poll: Poll) -> PollResult:
    counts = poll.counts
    return PollResult(
        answers=counts.total(),
        happy=sum(counts[mood] for mood in HAPPY),
        moods=[MoodCount(mood=n, label=_(label), answers=counts[n]) for n, label in MOODS.items()],
    )
