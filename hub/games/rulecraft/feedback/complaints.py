"""Complaints: sent from a phone or noted by a moderator, upvoted, and answered by a patch."""

from dataclasses import dataclass, field
from typing import Literal, assert_never

from hub.core.people.state import People
from hub.core.people.voices import Voice, behind, voice

Status = Literal["waiting", "approved", "rejected"]


@dataclass(frozen=True)
class ComplaintMade:
    """``device`` stands for the phone that sent it. None is a moderator's note, so approved.

    ``person`` is whose phone that was, if anyone's. Neither is ever shown.
    """

    id: int
    text: str
    device: str | None = None
    person: int | None = None


@dataclass(frozen=True)
class ComplaintUpvoted:
    id: int
    device: str
    person: int | None = None


@dataclass(frozen=True)
class ComplaintJudged:
    id: int
    status: Status


@dataclass(frozen=True)
class ComplaintLinked:
    """To a draft, which passes it on to its patch; or to a patch; or, with neither, to nothing."""

    id: int
    draft: int | None = None
    patch: int | None = None


FeedbackEvent = ComplaintMade | ComplaintUpvoted | ComplaintJudged | ComplaintLinked


@dataclass
class Complaint:
    """``version`` counts the moderators' changes to it."""

    id: int
    text: str
    sender: Voice | None
    clock_ms: int
    status: Status
    voices: set[Voice] = field(default_factory=set)
    draft: int | None = None
    patch: int | None = None
    former_patch: int | None = None  # One that answered it, and was taken back.
    version: int = 0

    def is_from(self, people: People, who: Voice) -> bool:
        return self.sender is not None and behind(people, self.sender) == who

    def voters(self, people: People) -> set[Voice]:
        """Two who turn out to be one person have one vote."""
        return {behind(people, it) for it in self.voices}


def apply(
    complaints: dict[int, Complaint], people: People, event: FeedbackEvent, clock_ms: int
) -> None:
    match event:
        case ComplaintMade(number, text, device, person):
            sender = voice(people, device, person) if device else None
            status: Status = "waiting" if device else "approved"
            complaints[number] = Complaint(number, text, sender, clock_ms, status)
        case ComplaintUpvoted(number, voter, person):
            complaints[number].voices.add(voice(people, voter, person))
        case ComplaintJudged(number, verdict):
            complaints[number].status = verdict
            complaints[number].version += 1
        case ComplaintLinked(number, draft, patch):
            complaints[number].draft, complaints[number].patch = draft, patch
            complaints[number].version += 1
        case _:
            assert_never(event)
