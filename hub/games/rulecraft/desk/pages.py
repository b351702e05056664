"""The desk: everyone's sheet, with the actions that the rules in force allow."""

from flask import Blueprint, render_template
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from hub.errors import NotFound
from hub.games.rulecraft.desk.page_views import debt, player, roster
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.blocks import HouseRule
from hub.games.rulecraft.table import views as table_views
from hub.untyped import Untyped
from hub.web.context import hub, looking
from hub.web.live import LiveView, draw_parts

REDRAW_S = 0.3
PULSE_S = 1.0

blueprint = Blueprint("desk_page", __name__, url_prefix="/desk")


@blueprint.record_once
def _set_up(state: BlueprintSetupState) -> None:
    state.app.extensions["hub"].live_views.update(
        desk=LiveView(lambda: _parts() | _pulse(), interval_s=REDRAW_S),
        pulse=LiveView(_pulse, interval_s=PULSE_S),
    )


def _pulse() -> dict[str, str]:
    """Tells a page to fetch again what is one viewer's own: an open sheet, a half-entered duel."""
    return {"pulse": str(hub().room.version)}


def _parts() -> dict[str, str]:
    with looking() as room:
        game, tables = room[Game], table_views.tables(room, hub().floor)
        data = _allowed(game) | {
            "players": roster(game),
            "strangers": {uid: it["name"] for it in tables for uid in it["unknown_tags"]},
        }
    return draw_parts("desk", ("roster", "boss"), **data)


@blueprint.get("")
def page() -> ResponseReturnValue:
    return render_template("desk/page.html", parts=_parts())


@blueprint.get("/<int:player_id>")
def sheet(player_id: int) -> ResponseReturnValue:
    with looking() as room:
        game = room[Game]
        own = game.player(player_id, NotFound)
        data = _allowed(game) | {
            "player": player(game, own.id),
            "debt": debt(game, own.id),
            "others": [it for it in roster(game) if it["id"] != own.id and not it["left"]],
            "beaten": [game.player(who).label for who in own.box],
            "team": own.team,
            "teamed": {who for members in game.active_teams.values() for who in members},
        }
    return {"parts": draw_parts("desk", ("sheet",), **data)}


def _allowed(game: Game) -> Untyped:
    ruleset = game.ruleset
    return {
        "jobs": ruleset.desk,
        "classes": [*ruleset.classes],
        "box_size": ruleset.settings.box_size,
        "team_size": ruleset.team_size,
        "raid": ruleset.raid,
        "house_rules": [it.text for it in ruleset.rules.values() if isinstance(it, HouseRule)],
    }
