"""Sending, judging and answering complaints. Each command returns its events, or the reason."""

from hub.core.people.voices import Voice, voice
from hub.errors import Invalid, NotFound, NotNow, require_unchanged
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
from hub.words import N_, _, one_line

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


def make(
    game: Game, text: str, device: str | None = None, person: int | None = None
) -> ComplaintMade:
    line = one_line(text, _("complaint"), MAX_TEXT)
    return ComplaintMade(len(game.complaints) + 1, line, device, person)


def repeated(game: Game, text: str, sender: Voice) -> Complaint | None:
    """The same words from the same sender, still waiting: a second try after a lost reply."""
    same = (it for it in having(game, "waiting") if it.text == text)
    return next((it for it in same if it.is_from(game.people, sender)), None)


def upvote(
    game: Game, complaint_id: int, device: str, person: int | None
) -> ComplaintUpvoted | None:
    """None if they have voted already. To a phone, only approved complaints exist."""
    complaint = game.complaints.get(complaint_id)
    if complaint is None or complaint.status != "approved":
        raise NotFound(
            "no_such_complaint", _("That complaint is not on the board; vote for one that is.")
        )
    if voice(game.people, device, person) in complaint.voters(game.people):
        return None
    if len(complaint.voices) >= MAX_VOTES:
        raise NotNow(
            "votes_full",
            _("That complaint has %(most)s votes already; it needs no more.", most=MAX_VOTES),
        )
    return ComplaintUpvoted(complaint_id, device, person)


def judge(
    game: Game, complaint_id: int, status: Status, seen: int | None = None
) -> list[GameEvent]:
    """Two moderators who agree override nothing, whichever version each has ``seen``."""
    complaint = numbered(game, complaint_id)
    if complaint.status == status:
        return []
    _require_seen(complaint, seen)
    return [ComplaintJudged(complaint_id, status)]


def link(
    game: Game, complaint_id: int, draft: int | None, patch: int | None, seen: int | None = None
) -> ComplaintLinked:
    _require_seen(numbered(game, complaint_id), seen)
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


def answer(
    game: Game, complaint_id: int, draft: int | None = None, seen: int | None = None
) -> list[GameEvent]:
    """Approve it and link it: to this draft, or the open one that it has, or else a new one."""
    complaint = numbered(game, complaint_id)
    events, linked = judge(game, complaint_id, "approved", seen), complaint.draft
    if complaint.patch is not None or (linked is not None and draft not in (None, linked)):
        _require_seen(complaint, seen)
    if draft is not None:
        patches.open_draft_numbered(game, draft)
    elif linked is not None and game.drafts[linked].is_open:
        draft = linked
    else:
        opened = patches.open_draft(game)
        events.append(opened)
        draft = opened.id
    return [*events, ComplaintLinked(complaint_id, draft)]


def _require_seen(it: Complaint, seen: int | None) -> None:
    require_unchanged(seen, it.version, lambda: _(_what_changed(it), text=it.text))


def _what_changed(it: Complaint) -> str:
    if it.status == "rejected":
        return N_("Another moderator has just rejected “%(text)s”; undo that, if you disagree.")
    if it.status == "waiting":
        return N_("Another moderator has just put “%(text)s” back to wait; judge it again.")
    if it.draft or it.patch:
        return N_("Another moderator has just answered “%(text)s”; unlink it, if you disagree.")
    return N_("Another moderator has just approved “%(text)s”; undo that, if you disagree.")
