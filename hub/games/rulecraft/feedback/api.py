"""Routes for complaints: /feedback for phones, and /complaints for moderators."""

from flask import Blueprint, abort
from flask.typing import ResponseReturnValue
from pydantic import ConfigDict

from hub.games.rulecraft.feedback import commands, views
from hub.games.rulecraft.feedback.complaints import Status
from hub.games.rulecraft.game import Game
from hub.untyped import Untyped
from hub.web import limits
from hub.web.api.bodies import Body, body
from hub.web.auth import public
from hub.web.context import changing, looking

VERDICTS: dict[str, Status] = {"approve": "approved", "reject": "rejected", "reopen": "waiting"}

blueprint = Blueprint("feedback", __name__)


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
def read_board() -> ResponseReturnValue:
    with looking() as room:
        return {"approved": views.board(room[Game])} | views.own(room[Game], limits.device())


@blueprint.post("/feedback")
@public
def send() -> ResponseReturnValue:
    given = body(TextBody)
    with changing("player") as room:
        game = room[Game]
        made = commands.make(game, given.text, limits.device())
        if earlier := commands.repeated(game, made):
            return views.sent(game, earlier)
        if (waiting := len(commands.having(game, "waiting"))) >= commands.MAX_WAITING:
            abort(429, f"{waiting} complaints are waiting for a moderator; send yours later.")
        limits.spend(limits.COMPLAINTS)
        room.record(made)
        return views.sent(game, game.complaints[made.id]), 201


@blueprint.post("/feedback/<int:complaint_id>/upvote")
@public
def upvote(complaint_id: int) -> ResponseReturnValue:
    with changing("player") as room:
        if vote := commands.upvote(room[Game], complaint_id, limits.device()):
            limits.spend(limits.VOTES)
            room.record(vote)
        return views.sent(room[Game], room[Game].complaints[complaint_id])


@blueprint.get("/complaints")
def list_complaints() -> ResponseReturnValue:
    with looking() as room:
        return views.for_moderators(room[Game])


@blueprint.post("/complaints")
def note() -> ResponseReturnValue:
    given = body(TextBody)
    with changing() as room:
        made = commands.make(room[Game], given.text)
        room.record(made)
        return views.for_moderator(room[Game], room[Game].complaints[made.id]), 201


@blueprint.post("/complaints/<int:complaint_id>/<any(approve, reject, reopen):verdict>")
def judge(complaint_id: int, verdict: str) -> ResponseReturnValue:
    return _judge([complaint_id], VERDICTS[verdict])[0]


@blueprint.post("/complaints/reject")
def reject_many() -> ResponseReturnValue:
    """By id, so that one which arrives meanwhile is not rejected unread."""
    return _judge(body(IdsBody).ids, "rejected")


@blueprint.post("/complaints/<int:complaint_id>/link")
def link(complaint_id: int) -> ResponseReturnValue:
    given = body(LinkBody)
    with changing() as room:
        room.record(commands.link(room[Game], complaint_id, given.draft, given.patch))
        return views.for_moderator(room[Game], room[Game].complaints[complaint_id])


@blueprint.post("/complaints/<int:complaint_id>/answer")
def answer(complaint_id: int) -> ResponseReturnValue:
    return answer_in_draft(complaint_id, body(AnswerBody).draft)


def answer_in_draft(complaint_id: int, draft_id: int | None) -> Untyped:
    with changing() as room:
        for event in commands.answer(room[Game], complaint_id, draft_id):
            room.record(event)
        return views.for_moderator(room[Game], room[Game].complaints[complaint_id])


def _judge(ids: list[int], status: Status) -> list[Untyped]:
    with changing() as room:
        game = room[Game]
        for event in [event for it in ids for event in commands.judge(game, it, status)]:
            room.record(event)
        return [views.for_moderator(game, game.complaints[it]) for it in ids]
