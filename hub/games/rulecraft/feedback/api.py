"""Routes for complaints: /feedback for phones, and /complaints for moderators."""

from pydantic import ConfigDict, Field

from hub.core.people.phones import this_phone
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
from hub.web.roles import for_students
from hub.words import N_, ngettext

COMPLAINTS = limits.Limit("complaints", N_("complaints"), per_device=3, per_address=60, seconds=120)
VOTES = limits.Limit("votes", N_("votes"), per_device=30, per_address=600, seconds=120)

blueprint = Api("feedback", __name__)


class TextBody(Body):
    text: str


class VersionBody(Body):
    """With a `version` that is not the complaint's, the request is refused."""

    version: int | None = None


class AnswerBody(VersionBody):
    # An empty body means something here, so a misspelt field must not pass for one.
    model_config = ConfigDict(extra="forbid")

    draft: int | None = None


class LinkBody(AnswerBody):
    patch: int | None = None


class IdsBody(Body):
    """`versions` are by id."""

    ids: list[int]
    versions: dict[int, int] = Field(default_factory=dict)


@blueprint.get("/feedback")
@public
def read_board() -> Board:
    """Read approved complaints, and this phone's."""
    with looking() as room:
        return views.board_for(room[Game], this_phone().voice(room))


@blueprint.post("/feedback")
@public
def send(body: TextBody) -> Created[SentComplaint] | SentComplaint:
    """Send a complaint."""
    with changing("player") as room:
        game, phone = room[Game], this_phone()
        made = commands.make(game, body.text, phone.guest_key, phone.player(room))
        if earlier := commands.repeated(game, made.text, phone.voice(room)):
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
        phone = this_phone()
        if vote := commands.upvote(room[Game], complaint_id, phone.guest_key, phone.player(room)):
            limits.spend(VOTES)
            room.record(vote)
        return views.sent(room[Game], room[Game].complaints[complaint_id])


@blueprint.get("/complaints")
@for_students
def list_complaints() -> list[ModeratedComplaint]:
    """List every complaint."""
    with looking() as room:
        return views.for_moderators(room[Game])


@blueprint.post("/complaints")
@for_students
def note(body: TextBody) -> Created[ModeratedComplaint]:
    """Note a spoken complaint."""
    with changing() as room:
        made = commands.make(room[Game], body.text)
        room.record(made)
        return Created(views.for_moderator(room[Game], room[Game].complaints[made.id]))


@blueprint.post("/complaints/<int:complaint_id>/approve")
@for_students
def approve(complaint_id: int, body: VersionBody) -> ModeratedComplaint:
    """Approve a complaint."""
    return _judge({complaint_id: body.version}, "approved")[0]


@blueprint.post("/complaints/<int:complaint_id>/reject")
@for_students
def reject(complaint_id: int, body: VersionBody) -> ModeratedComplaint:
    """Reject a complaint."""
    return _judge({complaint_id: body.version}, "rejected")[0]


@blueprint.post("/complaints/<int:complaint_id>/reopen")
@for_students
def reopen(complaint_id: int, body: VersionBody) -> ModeratedComplaint:
    """Make it wait again."""
    return _judge({complaint_id: body.version}, "waiting")[0]


@blueprint.post("/complaints/reject")
@for_students
def reject_many(body: IdsBody) -> list[ModeratedComplaint]:
    """Reject several.

    By id, so that one which arrives meanwhile is not rejected unread.
    """
    return _judge({it: body.versions.get(it) for it in body.ids}, "rejected")


@blueprint.post("/complaints/<int:complaint_id>/link")
@for_students
def link(complaint_id: int, body: LinkBody) -> ModeratedComplaint:
    """Link it to a draft or a patch, or unlink it."""
    with changing() as room:
        room.record(commands.link(room[Game], complaint_id, body.draft, body.patch, body.version))
        return views.for_moderator(room[Game], room[Game].complaints[complaint_id])


@blueprint.post("/complaints/<int:complaint_id>/answer")
@for_students
def answer(complaint_id: int, body: AnswerBody) -> ModeratedComplaint:
    """Approve it, and answer it in a draft."""
    with changing() as room:
        for event in commands.answer(room[Game], complaint_id, body.draft, body.version):
            room.record(event)
        return views.for_moderator(room[Game], room[Game].complaints[complaint_id])


def _judge(seen: dict[int, int | None], status: Status) -> list[ModeratedComplaint]:
    with changing() as room:
        game = room[Game]
        for event in [event for it in seen for event in commands.judge(game, it, status, seen[it])]:
            room.record(event)
        return [views.for_moderator(game, game.complaints[it]) for it in seen]
