"""The card game's pages, under /wiki (docs/running/card-game.md)."""

from flask import Blueprint
from flask.blueprints import BlueprintSetupState

from hub.games.wiki.moderating import pages as moderator
from hub.games.wiki.phones import lobby
from hub.games.wiki.phones import pages as phone
from hub.games.wiki.rules.cards import CARDS, FEWEST_PLAYERS, MOST_PLAYERS, ROLES
from hub.games.wiki.screen import pages as screen
from hub.games.wiki.table import pages as table_screen

blueprint = Blueprint("wiki", __name__, url_prefix="/wiki")
for module in (lobby, moderator, phone, screen, table_screen):
    blueprint.register_blueprint(module.blueprint)


@blueprint.record_once
def _set_up(state: BlueprintSetupState) -> None:
    app = state.app
    app.jinja_env.globals.update(
        WIKI_CARDS=CARDS, WIKI_ROLES=ROLES, WIKI_FEWEST=FEWEST_PLAYERS, WIKI_MOST=MOST_PLAYERS
    )
