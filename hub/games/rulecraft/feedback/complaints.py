"""Complaints: sent from a phone or noted by a moderator, upvoted, and answered by a patch."""

from dataclasses import dataclass, field
from typing import Literal, assert_never

Status = Literal["waiting", "approved", "rejected"]


@dataclass(frozen=True)
class ComplaintMade:
    """``device`` stands for the phone that sent it. None is a moderator's note, so approved."""

    id: int
    text: str
    device: str | None = None


@dataclass(frozen=True)
class ComplaintUpvoted:
    id: int
    device: str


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
    id: int
    text: str
    device: str | None
    clock_ms: int
    status: Status
    voters: set[str] = field(default_factory=set)
    draft: int | None = None
    patch: int | None = None


def apply(complaints: dict[int, Complaint], event: FeedbackEvent, clock_ms: int) -> None:
    match event:
        case ComplaintMade(number, text, device):
            status: Status = "waiting" if device else "approved"
            complaints[number] = Complaint(number, text, device, clock_ms, status)
        case ComplaintUpvoted(number, voter):
            complaints[number].voters.add(voter)
        case ComplaintJudged(number, verdict):
            complaints[number].status = verdict
        case ComplaintLinked(number, draft, patch):
            complaints[number].draft, complaints[number].patch = draft, patch
        case _:
            assert_never(event)
