"""The route that loads a roster."""

from typing import Literal, get_args

from flask import request
from pydantic import BaseModel, Field

from hub.core.people.class_lists import Choices, Roster, read_roster
from hub.core.people.class_lists.columns import ROLES
from hub.core.spreadsheets.numbers import whole_number
from hub.errors import Invalid
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.roster import loading, views
from hub.games.rulecraft.roster.views import RosterTotals
from hub.web.api.routes import Api, Upload
from hub.web.context import changing, looking
from hub.words import _

OptionalColumn = Literal["class", "badge"]
OPTIONAL_COLUMNS = get_args(OptionalColumn)
COLUMN_FIELDS = {role: f"{role.replace(' ', '_')}_column" for role in ROLES}

blueprint = Api("roster", __name__)


class RosterForm(BaseModel):
    file: Upload
    encoding: str | None = Field(default=None, examples=["cp1251"])
    sheet: int | None = Field(default=None, ge=1)
    ignore: list[OptionalColumn] = []
    heading_row: int | None = Field(default=None, ge=0)
    name_column: int | None = Field(default=None, ge=0)
    first_name_column: int | None = Field(default=None, ge=0)
    last_name_column: int | None = Field(default=None, ge=0)
    class_column: int | None = Field(default=None, ge=0)
    badge_column: int | None = Field(default=None, ge=0)
    id_column: list[int] = []
    put_back: list[int] = []
    leave_out: list[int] = []


@blueprint.post("/roster", form=RosterForm)
def load_roster() -> RosterTotals:
    """Load a roster."""
    roster = uploaded_roster(choices())
    if refusal := roster.refusal:
        raise refusal
    with changing() as room:
        return views.totals(roster, loading.load(room, roster.people))


def uploaded_roster(chosen: Choices) -> Roster:
    """The file is read outside the room's lock, so that tables never wait for it."""
    if "file" not in request.files:
        raise Invalid(
            "no_file", _("The request has no file; send the roster as the multipart field 'file'.")
        )
    with looking() as room:
        loading.require_open(room[Game])
        classes = [*room[Game].ruleset.classes]
    return read_roster(request.files["file"].read(), classes, chosen)


def choices() -> Choices:
    sheet, ignore = request.form.get("sheet", type=int), request.form.getlist("ignore")
    if sheet is None and request.form.get("sheet"):
        raise Invalid("sheet_not_a_number", _("The sheet is not a number; give 1 for the first."))
    if not set(ignore) <= set(OPTIONAL_COLUMNS):
        raise Invalid(
            "column_not_optional", _("That column cannot be ignored; give 'class' or 'badge'.")
        )
    columns = {role: it for role, name in COLUMN_FIELDS.items() for it in _numbers(name)}
    return Choices(
        encoding=request.form.get("encoding"),
        sheet=sheet,
        heading_row=next(iter(_numbers("heading_row")), None),
        columns=columns | dict.fromkeys(ignore, 0),
        put_back=_numbers("put_back"),
        leave_out=_numbers("leave_out"),
        id_columns=_numbers("id_column") or None,
    )


def _numbers(name: str) -> set[int]:
    numbers = set()
    for text in filter(None, request.form.getlist(name)):
        if (number := whole_number(text)) is None:
            raise Invalid(
                "not_a_row_or_column",
                _(
                    "%(field)s is %(text)s, which is not a number; count from 1.",
                    field=name,
                    text=repr(text[:40]),
                ),
            )
        numbers.add(number)
    return numbers
