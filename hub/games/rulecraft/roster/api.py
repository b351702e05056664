"""The route that loads a roster."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from hub.core.people.class_lists import Roster, read_roster
from hub.errors import Invalid
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.roster import loading, views
from hub.web.context import changing, looking

OPTIONAL_COLUMNS = ("class", "badge")

blueprint = Blueprint("roster", __name__)


@blueprint.post("/roster")
def load_roster() -> ResponseReturnValue:
    people = uploaded_roster().people
    with changing() as room:
        return views.totals(loading.load(room, people))


def uploaded_roster() -> Roster:
    """The file is read outside the room's lock, so that tables never wait for it."""
    if "file" not in request.files:
        raise Invalid("The request has no file; send the roster as the multipart field 'file'.")
    sheet, ignore = request.form.get("sheet", type=int), request.form.getlist("ignore")
    if sheet is None and request.form.get("sheet"):
        raise Invalid("The sheet is not a number; give 1 for the first.")
    if not set(ignore) <= set(OPTIONAL_COLUMNS):
        raise Invalid("That column cannot be ignored; give 'class' or 'badge'.")
    with looking() as room:
        classes = [*room[Game].ruleset.classes]
    raw = request.files["file"].read()
    return read_roster(raw, classes, request.form.get("encoding"), sheet, ignore)
