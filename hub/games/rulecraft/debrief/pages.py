"""/debrief, live or of a past game, and its saved file."""

from flask import Response, render_template

from hub.core.log import archive
from hub.errors import NotNow
from hub.games.rulecraft.balance import charts
from hub.games.rulecraft.debrief import views
from hub.games.rulecraft.debrief.downloads import download, recalled
from hub.games.rulecraft.debrief.naming import Named
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.play.views import unsettled
from hub.web.api.routes import Pages
from hub.web.assets import static_file
from hub.web.context import looking
from hub.web.live import draw_parts
from hub.words import _

PARTS = ("verdict", "poll", "story", "save")
FILE_STYLES = ("debrief-file", "theme", "pieces", "charts", "poll", "debrief")

blueprint = Pages("debrief", __name__)


@blueprint.get("/debrief")
def page() -> str:
    return render_template("debrief/page.html", parts=_live_parts(), live=True)


@blueprint.get("/debrief/<int:number>")
def past_page(number: int) -> str:
    it, naming = recalled(number)
    game, story = views.heading(it, naming), views.story(it, naming)
    parts = draw_parts("debrief", PARTS, game=game, story=story, charts=charts, live=False)
    return render_template("debrief/page.html", parts=parts, live=False)


@blueprint.get("/debrief/<int:number>/file")
def saved_file(number: int) -> Response:
    it, naming = recalled(number)
    game, story = views.heading(it, naming), views.story(it, naming)
    if not story:
        raise NotNow(
            "game_not_ended",
            _("That game has not ended, so it has no story; save its exports instead."),
        )
    styles = "\n".join(static_file(f"{name}.css").read_text("utf-8") for name in FILE_STYLES)
    file = render_template(
        "debrief/file.html", game=game, story=story, charts=charts, styles=styles
    )
    return download(file, number, naming, "debrief.html")


@blueprint.live("debrief", interval_s=1.0)
def _live_parts() -> dict[str, str]:
    with looking() as room:
        game, story, waiting = views.present_heading(room), None, unsettled(room)
    # While the clock runs, this is drawn every second, and there is no story to read back yet.
    if game.phase == "ended":
        it = archive.recall(room)
        naming = Named(it.facts[Game])
        game, story = views.heading(it, naming), views.story(it, naming)
    return draw_parts(
        "debrief", PARTS, game=game, story=story, charts=charts, live=True, unsettled=waiting
    )
