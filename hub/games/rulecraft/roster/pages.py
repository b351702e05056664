"""/roster: a file of players, previewed and then loaded."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from hub.core.people.class_lists import MAX_PEOPLE
from hub.core.spreadsheets.reading import ENCODINGS
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.roster import loading, views
from hub.games.rulecraft.roster.api import OPTIONAL_COLUMNS, uploaded_roster
from hub.web.context import looking

blueprint = Blueprint("roster", __name__)


@blueprint.get("/roster")
def page() -> ResponseReturnValue:
    return render_template("roster/page.html", encodings=ENCODINGS, most=MAX_PEOPLE)


@blueprint.post("/roster/preview")
def preview() -> ResponseReturnValue:
    """The browser keeps the file, and sends it again to the API to load it."""
    listed = uploaded_roster()
    with looking() as room:
        view = views.preview(room[Game], listed, loading.plan(room, listed.people))
    ignored = request.form.getlist("ignore")
    html = render_template(
        "roster/preview.html", optional=OPTIONAL_COLUMNS, ignored=ignored, **view
    )
    return {"html": html}
