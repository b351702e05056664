"""Complaints, for the room, for the phone that sent them, and for moderators.

No view shows who sent or voted, and only ``own`` and the moderators' show anything unapproved.
"""

from hub.core.people.voices import Voice
from hub.games.rulecraft.feedback import commands
from hub.games.rulecraft.feedback.complaints import Complaint, Status
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.stock import patch_title
from hub.view import View


class ShownComplaint(View):
    """``patch`` is the one that answered it."""

    id: int
    text: str
    votes: int
    patch: int | None
    patch_title: str | None


def shown(game: Game, it: Complaint) -> ShownComplaint:
    title = None if it.patch is None else patch_title(game.rulesets[it.patch].title)
    return ShownComplaint(
        id=it.id, text=it.text, votes=len(it.voters(game.people)), patch=it.patch, patch_title=title
    )


def board(game: Game) -> list[ShownComplaint]:
    """The approved ones: those not yet answered first, then by votes, then oldest first."""
    return sorted((shown(game, it) for it in commands.having(game, "approved")), key=_rank)


class SentComplaint(ShownComplaint):
    status: Status


def sent(game: Game, it: Complaint) -> SentComplaint:
    return SentComplaint(**vars(shown(game, it)), status=it.status)


class OwnFeedback(View):
    """What one player or guest has sent, newest first, and the ids that they have voted for."""

    mine: list[SentComplaint]
    voted: list[int]


def own(game: Game, who: Voice) -> OwnFeedback:
    return OwnFeedback(
        mine=[
            sent(game, it)
            for it in reversed(game.complaints.values())
            if it.is_from(game.people, who)
        ],
        voted=[it.id for it in commands.having(game, "approved") if who in it.voters(game.people)],
    )


class Board(OwnFeedback):
    approved: list[ShownComplaint]


def board_for(game: Game, who: Voice) -> Board:
    return Board(**vars(own(game, who)), approved=board(game))


class ModeratedComplaint(SentComplaint):
    """A moderator noted one that is ``spoken``."""

    spoken: bool
    clock_ms: int
    draft: int | None
    version: int


def for_moderator(game: Game, it: Complaint) -> ModeratedComplaint:
    """A discarded draft answers nothing, until it is restored."""
    draft = None if it.draft is None or game.drafts[it.draft].discarded else it.draft
    return ModeratedComplaint(
        **vars(sent(game, it)),
        spoken=it.sender is None,
        clock_ms=it.clock_ms,
        draft=draft,
        version=it.version,
    )


def for_moderators(game: Game) -> list[ModeratedComplaint]:
    return sorted((for_moderator(game, it) for it in game.complaints.values()), key=_rank)


class PossibleAnswers(View):
    """Titles by number: of the open drafts, and of the patches, newest first."""

    drafts: dict[int, str]
    patches: dict[int, str]


def possible_answers(game: Game) -> PossibleAnswers:
    return PossibleAnswers(
        drafts={it.id: patch_title(it.title) for it in game.drafts.values() if it.is_open},
        patches={it.number: patch_title(it.title) for it in reversed(game.rulesets[1:])},
    )


def _rank(it: ShownComplaint) -> tuple[bool, int, int]:
    return it.patch is not None, -it.votes, it.id
