"""Sending, judging and answering complaints. Each command returns its events, or the reason."""

from hub.errors import Invalid, NotFound, NotNow
from hub.games.rulecraft.events import GameEvent
from hub.games.rulecraft.feedback.complaints import (
    Complaint,
    ComplaintJudged,
    ComplaintLinked,
    ComplaintMade,
    ComplaintUpvoted,
    Status,
)
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.patching import commands as patches
from hub.words import _, one_line

MAX_TEXT = 200
MAX_WAITING = 200
MAX_VOTES = 5000


def numbered(game: Game, complaint_id: int) -> Complaint:
    if complaint_id not in game.complaints:
        raise NotFound(
            "no_such_complaint",
            _("There is no complaint %(id)s; check the list of complaints.", id=complaint_id),
        )
    return game.complaints[complaint_id]


def having(game: Game, status: Status) -> list[Complaint]:
    return [it for it in game.complaints.values() if it.status == status]


def make(game: Game, text: str, device: str | None = None) -> ComplaintMade:
    return ComplaintMade(len(game.complaints) + 1, one_line(text, _("complaint"), MAX_TEXT), device)


def repeated(game: Game, made: ComplaintMade) -> Complaint | None:
    """The same words from the same phone, still waiting: a second try after a lost reply."""
    same = (made.text, made.device)
    return next((it for it in having(game, "waiting") if (it.text, it.device) == same), None)


def upvote(game: Game, complaint_id: int, device: str) -> ComplaintUpvoted | None:
    """None if this phone has voted already. To a phone, only approved complaints exist."""
    complaint = game.complaints.get(complaint_id)
    if complaint is None or complaint.status != "approved":
        raise NotFound(
            "no_such_complaint", _("That complaint is not on the board; vote for one that is.")
        )
    if device in complaint.voters:
        return None
    if len(complaint.voters) >= MAX_VOTES:
        raise NotNow(
            "votes_full",
            _("That complaint has %(most)s votes already; it needs no more.", most=MAX_VOTES),
        )
    return ComplaintUpvoted(complaint_id, device)


def judge(game: Game, complaint_id: int, status: Status) -> list[GameEvent]:
    changes = numbered(game, complaint_id).status != status
    return [ComplaintJudged(complaint_id, status)] if changes else []


def link(game: Game, complaint_id: int, draft: int | None, patch: int | None) -> ComplaintLinked:
    numbered(game, complaint_id)
    if draft is not None and patch is not None:
        raise Invalid(
            "two_answers", _("A complaint has one answer; give a draft or a patch, not both.")
        )
    if patch == 0:
        raise Invalid(
            "base_rules_not_a_patch",
            _("The base rules answer no complaint; patches are numbered from 1."),
        )
    if patch is not None:
        game.ruleset_numbered(patch)
    # Someone may have published the draft a moment ago, and then its patch is the answer.
    if draft is not None and (patch := patches.draft_numbered(game, draft).patch) is None:
        patches.open_draft_numbered(game, draft)
    return ComplaintLinked(complaint_id, draft, patch)


def answer(game: Game, complaint_id: int, draft: int | None = None) -> list[GameEvent]:
    """Approve it and link it: to this draft, or the open one that it has, or else a new one."""
    events, linked = judge(game, complaint_id, "approved"), numbered(game, complaint_id).draft
    if draft is not None:
        patches.open_draft_numbered(game, draft)
    elif linked is not None and game.drafts[linked].is_open:
        draft = linked
    else:
        opened = patches.open_draft(game)
        events.append(opened)
        draft = opened.id
    return [*events, ComplaintLinked(complaint_id, draft)]
