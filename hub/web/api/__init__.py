"""The JSON API under /api/v1 (docs/api.md). A route parses, calls a command, and returns a view."""

from flask import Blueprint

from hub import openapi
from hub.core.kit import api as kit
from hub.games.rulecraft.archive import api as games
from hub.games.rulecraft.balance import api as balance
from hub.games.rulecraft.check_in import api as people
from hub.games.rulecraft.desk import api as desk
from hub.games.rulecraft.duels import corrections_api
from hub.games.rulecraft.feedback import api as feedback
from hub.games.rulecraft.forecast import api as forecasts
from hub.games.rulecraft.patching import api as patches
from hub.games.rulecraft.play import api as play
from hub.games.rulecraft.roster import api as roster
from hub.games.wiki import api as wiki

blueprint = Blueprint("api", __name__, url_prefix="/api/v1")
for module in (
    play,
    desk,
    patches,
    feedback,
    forecasts,
    balance,
    kit,
    people,
    roster,
    corrections_api,
    games,
    wiki,
    openapi,
):
    blueprint.register_blueprint(module.blueprint)
