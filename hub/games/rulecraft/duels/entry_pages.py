"""The page for entering a duel played on paper, and for amending any duel.

The browser only collects taps. After each it sends the entry as it stands, and the hub draws the
form and the result, so every choice on offer and every score comes from the rules' own code.
"""

from flask import render_template, request

from hub.games.rulecraft.duels.entry_views import Entry, EntryForm, as_entry, entry_form
from hub.games.rulecraft.game import Game
from hub.view import View
from hub.web.api.routes import Pages
from hub.web.context import looking
from hub.web.live import draw_parts
from hub.web.roles import for_students, teacher_only, this_student

blueprint = Pages("duel_entry", __name__)


class Preview(View):
    """``recorded`` says that this entry has already arrived."""

    parts: dict[str, str]
    recorded: bool


@blueprint.get("/enter-duel")
def page() -> str:
    with looking() as room:
        form = entry_form(room, Entry())
    return render_template("duels/entry/page.html", parts=_parts(form))


@blueprint.get("/duels/<int:duel_id>/amend")
@for_students
def amend_page(duel_id: int) -> str:
    with looking() as room:
        entry = as_entry(room[Game].duel(duel_id))
        form = entry_form(room, entry.model_copy(update={"asks_ruling": "ruling" in request.args}))
    start = form.entry.model_dump(exclude_unset=True)
    return render_template("duels/entry/page.html", parts=_parts(form), start=start)


@blueprint.post("/enter-duel/preview")
@for_students
def preview(body: Entry) -> Preview:
    if this_student() and body.amending is None:  # They amend duels, but enter none.
        raise teacher_only()
    with looking() as room:
        form, recorded = entry_form(room, body), body.key in room[Game].duels_by_key
    return Preview(parts=_parts(form), recorded=recorded)


def _parts(form: EntryForm) -> dict[str, str]:
    return draw_parts("duels/entry", ("entry", "outcome", "candidates"), **vars(form))
