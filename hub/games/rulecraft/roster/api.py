"""The route that loads a roster."""

from typing import Literal, get_args

from flask import request
from pydantic import BaseModel, Field

from hub.core.people.class_lists import Roster, read_roster
from hub.errors import Invalid
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.roster import loading, views
from hub.games.rulecraft.roster.views import RosterTotals
from hub.web.api.routes import Api, Upload
from hub.web.context import changing, looking
from hub.words import _

OptionalColumn = Literal["class", "badge"]
OPTIONAL_COLUMNS = get_args(OptionalColumn)

blueprint = Api("roster", __name__)


class RosterForm(BaseModel):
    file: Upload
    encoding: str | None = Field(default=None, examples=["cp1251"])
    sheet: int | None = Field(default=None, ge=1)
    ignore: list[OptionalColumn] = []


@blueprint.post("/roster", form=RosterForm)
def load_roster() -> RosterTotals:
    """Load a roster."""
    people = uploaded_roster().people
    with changing() as room:
        return views.totals(loading.load(room, people))


def uploaded_roster() -> Roster:
    """The file is read outside the room's lock, so that tables never wait for it."""
    if "file" not in request.files:
        raise Invalid(
            "no_file", _("The request has no file; send the roster as the multipart field 'file'.")
        )
    sheet, ignore = request.form.get("sheet", type=int), request.form.getlist("ignore")
    if sheet is None and request.form.get("sheet"):
        raise Invalid("sheet_not_a_number", _("The sheet is not a number; give 1 for the first."))
    if not set(ignore) <= set(OPTIONAL_COLUMNS):
        raise Invalid(
            "column_not_optional", _("That column cannot be ignored; give 'class' or 'badge'.")
        )
    with looking() as room:
        classes = [*room[Game].ruleset.classes]
    raw = request.files["file"].read()
    return read_roster(raw, classes, request.form.get("encoding"), sheet, ignore)
