"""/room: the question, and its answer."""

from flask import render_template

from hub.core.ways import Way
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.ways import commands
from hub.web.api.bodies import Body
from hub.web.api.routes import Pages
from hub.web.auth import home
from hub.web.context import changing, looking

blueprint = Pages("ways", __name__, url_prefix="/room")


class WayBody(Body):
    way: Way


@blueprint.app_template_global()
def real_chips() -> bool:
    """This is the game's to say, and not the way's: one that has started keeps its chips."""
    with looking() as room:
        return not room[Game].virtual_chips


@blueprint.get("")
def page() -> str:
    with looking() as room:
        game = room[Game]
        settled = game.progress.chips if game.in_play else None
    return render_template("ways/page.html", settled_chips=settled)


@blueprint.post("")
def choose(body: WayBody) -> dict[str, str]:
    with changing() as room:
        commands.choose(room, body.way)
    return {"page": home().removeprefix("/")}
