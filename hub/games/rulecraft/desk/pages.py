"""The desk: everyone's sheet, with the actions that the rules in force allow."""

from flask import render_template

from hub.errors import NotFound
from hub.games.rulecraft.desk import new_classes
from hub.games.rulecraft.desk.page_views import debt, player_card, roster
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.play.views import game_status
from hub.games.rulecraft.rules.blocks import HouseRule
from hub.games.rulecraft.table.views import tables
from hub.games.rulecraft.triggers.news_views import lately
from hub.games.rulecraft.triggers.purse_views import Purses
from hub.games.rulecraft.triggers.shop_views import Shop
from hub.web.api.routes import Pages
from hub.web.context import hub, looking
from hub.web.live import draw_parts
from hub.web.roles import for_students

REDRAW_S = 0.3
PULSE_S = 1.0

blueprint = Pages("desk", __name__, url_prefix="/desk")


@blueprint.get("")
def page() -> str:
    return render_template("desk/page.html", parts=_parts())


@blueprint.get("/<int:player_id>")
def sheet(player_id: int) -> dict[str, dict[str, str]]:
    with looking() as room:
        game = room[Game]
        own, ruleset = game.player(player_id, NotFound), game.ruleset
        shop, character = Shop(room), game.character(own.id)
        offers = shop.offers(character)
        data = {
            "player": player_card(game, own.id),
            "own": Purses(shop.pad.ruleset).of(shop.pad, character),
            "offers": offers,
            "targets": {it.key: shop.targets(it.key, character) for it in offers if it.needs_them},
            "happenings": lately(game, own.id, room.clock.ms),
            "debt": debt(game, own.id),
            "others": [it for it in roster(game) if it.id != own.id and not it.left],
            "beaten": [it.label if it else "\N{BLACK STAR}" for it in game.box_of(own)],
            "team": own.team,
            "team_name": game.team_names.get(own.team or 0),
            "ended": game.phase == "ended",
            "teamed": {who for members in game.active_teams.values() for who in members},
            "jobs": ruleset.desk,
            "classes": [*ruleset.classes],
            "new_classes": new_classes.free_for(game, own, room.clock.ms),
            "changes_left": ruleset.desk.get("class-change", 0) - own.class_changes_used,
            "box_size": ruleset.settings.box_size,
            "team_size": ruleset.team_size,
            "house_rules": [it.text for it in ruleset.rules.values() if isinstance(it, HouseRule)],
        }
    return {"parts": draw_parts("desk", ("sheet",), **data)}


@blueprint.live("pulse", interval_s=PULSE_S)
@for_students
def _pulse() -> dict[str, str]:
    """Tells a page to fetch again what is one viewer's own: an open sheet, a half-entered duel."""
    return {"pulse": str(hub().room.version)}


@blueprint.live("desk", interval_s=REDRAW_S)
def _parts_and_pulse() -> dict[str, str]:
    return _parts() | _pulse()


def _parts() -> dict[str, str]:
    with looking() as room:
        ruleset = room[Game].ruleset
        data = {
            "game": game_status(room),
            "players": roster(room[Game]),
            "strangers": {
                uid: it.name for it in tables(room, hub().floor) for uid in it.unknown_tags
            },
            "jobs": ruleset.desk,
            "classes": [*ruleset.classes],
            "raid": ruleset.raid,
        }
    return draw_parts("desk", ("frozen", "roster", "boss"), **data)
