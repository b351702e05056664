"""Complaints, for the room, for the phone that sent them, and for moderators.

No view shows a device id, and only ``own`` and the moderators' show anything unapproved.
"""

from hub.games.rulecraft.feedback import commands
from hub.games.rulecraft.feedback.complaints import Complaint
from hub.games.rulecraft.game import Game
from hub.untyped import Untyped


def board(game: Game) -> list[Untyped]:
    """The approved ones: those not yet answered first, then by votes, then oldest first."""
    approved = sorted(commands.having(game, "approved"), key=_rank)
    return [_shown(game, it) for it in approved]


def own(game: Game, device: str) -> Untyped:
    everything = game.complaints.values()
    return {
        "mine": [sent(game, it) for it in reversed(everything) if it.device == device],
        "voted": [it.id for it in commands.having(game, "approved") if device in it.voters],
    }


def sent(game: Game, it: Complaint) -> Untyped:
    return _shown(game, it) | {"status": it.status}


def for_moderators(game: Game) -> list[Untyped]:
    return [for_moderator(game, it) for it in sorted(game.complaints.values(), key=_rank)]


def for_moderator(game: Game, it: Complaint) -> Untyped:
    """A discarded draft answers nothing, until it is restored."""
    draft = None if it.draft is None or game.drafts[it.draft].discarded else it.draft
    return sent(game, it) | {"spoken": it.device is None, "clock_ms": it.clock_ms, "draft": draft}


def possible_answers(game: Game) -> Untyped:
    return {
        "drafts": {it.id: it.title for it in game.drafts.values() if it.is_open},
        "patches": {it.number: it.title for it in reversed(game.rulesets[1:])},
    }


def _shown(game: Game, it: Complaint) -> Untyped:
    return {
        "id": it.id,
        "text": it.text,
        "votes": len(it.voters),
        "patch": it.patch,
        "patch_title": None if it.patch is None else game.rulesets[it.patch].title,
    }


def _rank(it: Complaint) -> tuple[bool, int, int]:
    return it.patch is not None, -len(it.voters), it.id
