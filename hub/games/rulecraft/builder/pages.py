"""The builder's form and a draft's try-out, both drawn for the draft page.

The browser only collects taps. It sends them with the work so far, and the hub draws what comes of
them, so every choice on offer and every word comes from the rules' own code.
"""

from flask import render_template
from pydantic import Field

from hub.errors import HubError
from hub.games.rulecraft.builder import commands, tryout
from hub.games.rulecraft.builder.form import Tap, form, tapped
from hub.games.rulecraft.builder.offer import Offer, on_offer
from hub.games.rulecraft.builder.past import recall
from hub.games.rulecraft.builder.work import Work
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.patching import views
from hub.games.rulecraft.patching.commands import draft_numbered, preview
from hub.games.rulecraft.patching.drafts import DraftOpened
from hub.view import View
from hub.web.api.bodies import Body
from hub.web.api.routes import Pages
from hub.web.context import changing, looking
from hub.web.roles import for_students

MAX_TAPS = 500

blueprint = Pages("builder", __name__)


class Taps(Body):
    """``version`` is that of the rule which the work began from."""

    work: Work = Work()
    taps: list[Tap] = Field(default=[], max_length=MAX_TAPS)
    version: int | None = None


class Drawn(View):
    """``says`` is the rule's sentence, or else the next step, or why it is ``refused``."""

    work: Work
    form: str
    says: str
    refused: bool


@blueprint.post("/drafts/<int:draft_id>/builder")
@for_students
def draw(draft_id: int, body: Taps) -> Drawn:
    work, offer = _work(draft_id, body)
    try:
        says, refused = commands.next_step(work) or _sentence(draft_id, work), False
    except HubError as error:
        says, refused = str(error), True
    markup = render_template("builder/form.html", parts=form(work, offer))
    return Drawn(work=work, form=markup, says=says, refused=refused)


@blueprint.post("/drafts/<int:draft_id>/builder/put")
@for_students
def put(draft_id: int, body: Taps) -> views.DraftAfterChange:
    work, _ = _work(draft_id, body)
    with changing() as room:
        game, draft = room[Game], commands.destination(room[Game], draft_id)
        edit = commands.put_in_draft(game, draft, work, body.version, room.clock.ms)
        if draft.id not in game.drafts:
            room.record(DraftOpened(draft.id, draft.title))
        room.record(edit)
        draft = game.drafts[draft.id]
        return views.DraftAfterChange(**vars(views.draft(room, draft)), put=[*edit.put][-1:])


@blueprint.get("/drafts/<int:draft_id>/tryout")
@for_students
def try_out(draft_id: int) -> str:
    with looking() as room:
        game, now = room[Game], room.clock.ms
        draft = draft_numbered(game, draft_id)
        # It tells what a draft would do, as the forecast does, so it is hidden with that.
        if game.balance_is_hidden or not draft.is_open or not draft.changes:
            return ""
        try:
            drafted = preview(game, draft.changes, now)
        except HubError:  # The list of changes says why.
            return ""
        in_force, past = game.ruleset.at(now), recall(game, now)
    return render_template("builder/tryout.html", tryout=tryout.of(past, in_force, drafted))


def _work(draft_id: int, body: Taps) -> tuple[Work, Offer]:
    with looking() as room:
        draft = draft_numbered(room[Game], draft_id)
        if draft.patch is not None:
            draft = commands.destination(room[Game], draft_id)
        offer = on_offer(room[Game], draft, room.clock.ms, body.work.key)
    return tapped(body.work, body.taps, offer), offer


def _sentence(draft_id: int, work: Work) -> str:
    with looking() as room:
        draft = commands.destination(room[Game], draft_id)
        put = commands.put_in_draft(room[Game], draft, work, None, room.clock.ms).put
        notes = {it.key: it.new for it in views.draft_notes(room, draft.changes | put)}
    return notes[[*put][-1]] or ""
