"""/roster: a file of players, previewed and then loaded."""

from flask import render_template

from hub.core.people.class_lists import MAX_PEOPLE
from hub.core.spreadsheets.reading import ENCODINGS
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.roster import loading, views
from hub.games.rulecraft.roster.api import COLUMN_FIELDS, choices, uploaded_roster
from hub.web.api.routes import Pages
from hub.web.context import looking

blueprint = Pages("roster", __name__)


@blueprint.get("/roster")
def page() -> str:
    with looking() as room:
        ended = room[Game].phase == "ended"
    return render_template("roster/page.html", encodings=ENCODINGS, most=MAX_PEOPLE, ended=ended)


@blueprint.post("/roster/preview")
def preview() -> dict[str, str]:
    """The browser keeps the file, and sends it again to the API to load it."""
    chosen = choices()
    roster = uploaded_roster(chosen)
    with looking() as room:
        steps = loading.plan(room, roster.people)
        rows = views.rows(room[Game], steps)
    view = views.preview(roster, steps, rows)
    html = render_template("roster/preview.html", chosen=chosen, fields=COLUMN_FIELDS, **vars(view))
    return {"html": html}
