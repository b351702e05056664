"""Routes for complaints: /feedback for phones, and /complaints for moderators."""

from pydantic import ConfigDict

from hub.games.rulecraft.feedback import commands, views
from hub.games.rulecraft.feedback.complaints import Status
from hub.games.rulecraft.feedback.views import Board, ModeratedComplaint, SentComplaint
from hub.games.rulecraft.game import Game
from hub.web import limits
from hub.web.api.bodies import Body
from hub.web.api.routes import Api, Created
from hub.web.auth import public
from hub.web.context import changing, looking
from hub.web.refusals import Refusal
from hub.words import N_, ngettext

COMPLAINTS = limits.Limit("complaints", N_("complaints"), per_device=3, per_address=60, seconds=120)
VOTES = limits.Limit("votes", N_("votes"), per_device=30, per_address=600, seconds=120)

blueprint = Api("feedback", __name__)


class TextBody(Body):
    text: str


class AnswerBody(Body):
    # An empty body means something here, so a misspelt field must not pass for one.
    model_config = ConfigDict(extra="forbid")

    draft: int | None = None


class LinkBody(AnswerBody):
    patch: int | None = None


class IdsBody(Body):
    ids: list[int]


@blueprint.get("/feedback")
@public
def read_board() -> Board:
    """Read approved complaints, and this phone's."""
    with looking() as room:
        return views.board_for(room[Game], limits.device())


@blueprint.post("/feedback")
@public
def send(body: TextBody) -> Created[SentComplaint] | SentComplaint:
    """Send a complaint."""
    with changing("player") as room:
        game = room[Game]
        made = commands.make(game, body.text, limits.device())
        if earlier := commands.repeated(game, made):
            return views.sent(game, earlier)
        if (waiting := len(commands.having(game, "waiting"))) >= commands.MAX_WAITING:
            sentence = ngettext(
                "%(num)s complaint is waiting for a moderator; send yours later.",
                "%(num)s complaints are waiting for a moderator; send yours later.",
                waiting,
            )
            raise Refusal(429, "complaint_queue_full", sentence)
        limits.spend(COMPLAINTS)
        room.record(made)
        return Created(views.sent(game, game.complaints[made.id]))


@blueprint.post("/feedback/<int:complaint_id>/upvote")
@public
def upvote(complaint_id: int) -> SentComplaint:
    """Vote for a complaint."""
    with changing("player") as room:
        if vote := commands.upvote(room[Game], complaint_id, limits.device()):
            limits.spend(VOTES)
            room.record(vote)
        return views.sent(room[Game], room[Game].complaints[complaint_id])


@blueprint.get("/complaints")
def list_complaints() -> list[ModeratedComplaint]:
    """List every complaint."""
    with looking() as room:
        return views.for_moderators(room[Game])


@blueprint.post("/complaints")
def note(body: TextBody) -> Created[ModeratedComplaint]:
    """Note a spoken complaint."""
    with changing() as room:
        made = commands.make(room[Game], body.text)
        room.record(made)
        return Created(views.for_moderator(room[Game], room[Game].complaints[made.id]))


@blueprint.post("/complaints/<int:complaint_id>/approve")
def approve(complaint_id: int) -> ModeratedComplaint:
    """Approve a complaint."""
    return _judge([complaint_id], "approved")[0]


@blueprint.post("/complaints/<int:complaint_id>/reject")
def reject(complaint_id: int) -> ModeratedComplaint:
    """Reject a complaint."""
    return _judge([complaint_id], "rejected")[0]


@blueprint.post("/complaints/<int:complaint_id>/reopen")
def reopen(complaint_id: int) -> ModeratedComplaint:
    """Make it wait again."""
    return _judge([complaint_id], "waiting")[0]


@blueprint.post("/complaints/reject")
def reject_many(body: IdsBody) -> list[ModeratedComplaint]:
    """Reject several.

    By id, so that one which arrives meanwhile is not rejected unread.
    """
    return _judge(body.ids, "rejected")


@blueprint.post("/complaints/<int:complaint_id>/link")
def link(complaint_id: int, body: LinkBody) -> ModeratedComplaint:
    """Link it to a draft or a patch, or unlink it."""
    with changing() as room:
        room.record(commands.link(room[Game], complaint_id, body.draft, body.patch))
        return views.for_moderator(room[Game], room[Game].complaints[complaint_id])


@blueprint.post("/complaints/<int:complaint_id>/answer")
def answer(complaint_id: int, body: AnswerBody) -> ModeratedComplaint:
    """Approve it, and answer it in a draft."""
    with changing() as room:
        for event in commands.answer(room[Game], complaint_id, body.draft):
            room.record(event)
        return views.for_moderator(room[Game], room[Game].complaints[complaint_id])


def _judge(ids: list[int], status: Status) -> list[ModeratedComplaint]:
    with changing() as room:
        game = room[Game]
        for event in [event for it in ids for event in commands.judge(game, it, status)]:
            room.record(event)
        return [views.for_moderator(game, game.complaints[it]) for it in ids]
