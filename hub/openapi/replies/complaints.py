"""Replies about complaints."""

from hub.games.rulecraft.feedback.complaints import Status
from hub.openapi.replies.common import Reply
from hub.openapi.replies.rules import Answered


class Complaint(Answered):
    votes: int
    patch: int | None
    patch_title: str | None


class SentComplaint(Complaint):
    status: Status


class ModeratedComplaint(SentComplaint):
    spoken: bool
    clock_ms: int
    draft: int | None


class Board(Reply):
    approved: list[Complaint]
    mine: list[SentComplaint]
    voted: list[int]
