"""/roster: a file of players, previewed and then loaded."""

from flask import render_template, request

from hub.core.people.class_lists import MAX_PEOPLE
from hub.core.spreadsheets.reading import ENCODINGS
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.roster import loading, views
from hub.games.rulecraft.roster.api import uploaded_roster
from hub.web.api.routes import Pages
from hub.web.context import looking

blueprint = Pages("roster", __name__)


@blueprint.get("/roster")
def page() -> str:
    return render_template("roster/page.html", encodings=ENCODINGS, most=MAX_PEOPLE)


@blueprint.post("/roster/preview")
def preview() -> dict[str, str]:
    """The browser keeps the file, and sends it again to the API to load it."""
    listed = uploaded_roster()
    with looking() as room:
        view = views.preview(room[Game], listed, loading.plan(room, listed.people))
    ignored = request.form.getlist("ignore")
    return {"html": render_template("roster/preview.html", ignored=ignored, **vars(view))}
