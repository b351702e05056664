"""The complaints and patches that the console shows, so that one moderator needs no other page."""

from hub.core.room import Room
from hub.games.rulecraft.feedback.views import ModeratedComplaint, for_moderator, possible_answers
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.patching.editor_views import PatchTimer, patch_timer
from hub.view import View

SHOWN = 3


class ToAnswer(View):
    """``complaints`` are the longest waiting, then the most wanted, of ``unanswered`` in all."""

    complaints: list[ModeratedComplaint]
    unanswered: int
    drafts: dict[int, str]
    timer: PatchTimer


def to_answer(room: Room) -> ToAnswer:
    game = room[Game]
    drafts = possible_answers(game).drafts
    left = [it for it in game.complaints.values() if it.patch is None and it.draft not in drafts]
    waiting = [it for it in left if it.status == "waiting"]
    approved = [it for it in left if it.status == "approved"]
    approved.sort(key=lambda it: -len(it.voters(game.people)))
    return ToAnswer(
        complaints=[for_moderator(game, it) for it in waiting[:SHOWN] + approved[:SHOWN]],
        unanswered=len(waiting) + len(approved),
        drafts=drafts,
        timer=patch_timer(room),
    )
