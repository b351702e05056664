"""/console, the moderators' page during play."""

from flask import Blueprint, render_template
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from hub.core.alerts.views import alerts
from hub.games.rulecraft.desk import commands as desk
from hub.games.rulecraft.desk.api import HandOverBody
from hub.games.rulecraft.desk.page_views import debt, roster
from hub.games.rulecraft.desk.views import owed
from hub.games.rulecraft.duels.page_views import duel
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.play import views
from hub.games.rulecraft.table import page_views
from hub.untyped import Untyped
from hub.web.api.bodies import body
from hub.web.context import changing, hub, looking
from hub.web.live import LiveView, draw_parts
from hub.words import natural_order

PARTS = ("controls", "attention", "owed", "latest", "class-choices")
LATEST = 4
REDRAW_S = 0.2

blueprint = Blueprint("console", __name__, url_prefix="/console")


@blueprint.record_once
def _set_up(state: BlueprintSetupState) -> None:
    state.app.extensions["hub"].live_views["console"] = LiveView(_parts, interval_s=REDRAW_S)


@blueprint.get("")
def page() -> ResponseReturnValue:
    return render_template("console/page.html", parts=_parts())


@blueprint.post("/owed/<int:player_id>/undo")
def undo_hand_over(player_id: int) -> ResponseReturnValue:
    given = body(HandOverBody)
    with changing() as room:
        room.record(desk.undo_hand_over(room[Game], player_id, given.chips, given.stickers))
    return {}


def _parts() -> dict[str, str]:
    with looking() as room:
        game, tables = room[Game], page_views.tables(room, hub().floor)
        data = {
            "game": views.game_status(room),
            "classes": [*game.ruleset.classes],
            "jobs": game.ruleset.desk,
            "players": roster(game),
            "tables": tables,
            "ailing": [it["name"] for it in tables if not _is_well(it)],
            "disk_trouble": hub().floor.disk.trouble,
            "alerts": alerts(room),
            "held": [duel(game, it) for it in game.disputed if it.is_waiting],
            "flagged": sum(it.needs_review for it in game.disputed),
            "owed": _queue(game),
            "latest": [duel(game, it) for it in reversed(game.duels[-LATEST:])],
        }
    return (
        draw_parts("console", PARTS, **data)
        | draw_parts("standings", ("clock", "tables"), moderator=True, **data)
        | draw_parts("desk", ("roster",), desk_path="/desk", **data)
    )


def _is_well(table: Untyped) -> bool:
    return bool(table["online"]) and all(it == "ok" for it in table["readers"].values())


def _queue(game: Game) -> list[Untyped]:
    """By name, since that is what a player at the desk says."""
    rows = [debt(game, it["player"]) for it in owed(game)]
    return sorted(rows, key=lambda row: natural_order(row["person"]["name"]))
