"""The card game's pages, under /wiki (docs/running/card-game.md)."""

from flask import Blueprint
from flask.blueprints import BlueprintSetupState

from hub.games.wiki.moderating import pages as moderating_pages
from hub.games.wiki.phones import lobby
from hub.games.wiki.phones import pages as phone_pages
from hub.games.wiki.rules.cards import CARDS, FEWEST_PLAYERS, MOST_PLAYERS, ROLES
from hub.games.wiki.screen import pages as screen_pages
from hub.games.wiki.table import pages as table_pages
from hub.web.auth import is_moderator
from hub.web.navigation import Link
from hub.words import N_

OWN_PATHS = ("/wiki/", "/print/cards/", "/virtual-table/cards/")

blueprint = Blueprint("wiki", __name__, url_prefix="/wiki")
for module in (lobby, moderating_pages, phone_pages, screen_pages, table_pages):
    blueprint.register_blueprint(module.blueprint)


@blueprint.record_once
def _add_template_globals(state: BlueprintSetupState) -> None:
    state.app.jinja_env.globals.update(
        WIKI_CARDS=CARDS, WIKI_ROLES=ROLES, WIKI_FEWEST=FEWEST_PLAYERS, WIKI_MOST=MOST_PLAYERS
    )


def way_back(path: str) -> Link | None:
    """The players' door lists the games in which their phone has a seat."""
    if not f"{path}/".startswith(OWN_PATHS):
        return None
    return Link(N_("Back to the card games"), "/wiki" if is_moderator() else "/wiki/join")
