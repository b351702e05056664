"""/room: the question, its answer, and what other pages may ask about that."""

from flask import render_template

from hub.core.ways import Way
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.blocks import Teams
from hub.games.rulecraft.ways import commands
from hub.web.api.bodies import Body
from hub.web.api.routes import Pages
from hub.web.auth import home
from hub.web.context import changing, looking
from hub.words import N_, _

AT_A_TABLE = {
    "teams": N_("At a table, they tap one tray."),
    "raid": N_("At a table, they tap the other tray once the boss has sat down."),
}

blueprint = Pages("ways", __name__, url_prefix="/room")


class WayBody(Body):
    way: Way


@blueprint.app_template_global()
def at_a_table(key: str) -> str:
    """How to play the rule in force of that key on trays, which its own sentence leaves out."""
    if key not in AT_A_TABLE:
        return ""
    with looking() as room:
        rule = room[Game].ruleset.rules.get(key)
        shares_a_side = isinstance(rule, Teams) and not rule.solo
        return _(AT_A_TABLE[key]) if shares_a_side and room.kit.uses("tables") else ""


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
