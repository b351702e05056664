"""Routes for the game in play: its phase, duels, standings, tables and alerts."""

from collections.abc import Callable
from dataclasses import replace

from flask import Blueprint
from flask.typing import ResponseReturnValue

from hub.games.rulecraft.events import GameEvent
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.play import commands, views
from hub.web.api import bodies
from hub.web.api.bodies import body
from hub.web.auth import public
from hub.web.context import changing, hub, looking

blueprint = Blueprint("play", __name__)

GAME_STEPS: dict[str, Callable[[Game], GameEvent]] = {
    "start": commands.start,
    "resume": commands.resume,
    "end": commands.end,
}


@blueprint.get("/standings")
@public
def standings() -> ResponseReturnValue:
    with looking() as room:
        return views.standings(room.game)


@blueprint.get("/verdict")
def verdict() -> ResponseReturnValue:
    with looking() as room:
        return views.verdict(room.game)


@blueprint.get("/game")
def game_status() -> ResponseReturnValue:
    with looking() as room:
        return views.game_status(room)


@blueprint.post("/game/<any(start, resume, end):step>")
def move_game(step: str) -> ResponseReturnValue:
    with changing() as room:
        room.record(GAME_STEPS[step](room.game))
        return views.game_status(room)


@blueprint.post("/game/timings")
def set_timings() -> ResponseReturnValue:
    given = body(bodies.TimingsBody)
    with changing() as room:
        room.record(commands.set_timings(room.game, given.timings))
        return views.game_status(room)


@blueprint.get("/duels")
def list_duels() -> ResponseReturnValue:
    with looking() as room:
        return [views.duel(duel) for duel in room.game.duels if not duel.held]


@blueprint.get("/duels/held")
def list_held_duels() -> ResponseReturnValue:
    with looking() as room:
        return views.held_duels(room.game)


@blueprint.post("/duels")
def enter_duel() -> ResponseReturnValue:
    given = body(bodies.DuelBody)
    plays = [played.plays() for played in given.rounds]
    with changing() as room:
        if given.key and (first := room.game.duels_by_key.get(given.key)):
            return views.duel(first)
        played = commands.enter_duel(
            room.game,
            room.clock.ms,
            given.players(),
            plays,
            given.thief,
            given.conceded,
            given.patch,
        )
        room.record(replace(played, key=given.key))
        return views.duel(room.game.duel(played.id)), 201


@blueprint.get("/tables")
def list_tables() -> ResponseReturnValue:
    with looking() as room:
        return views.tables(room, hub().floor)


@blueprint.post("/tables/<name>/forget")
def forget_table(name: str) -> ResponseReturnValue:
    with changing() as room:
        hub().floor.forget(name)
        return views.tables(room, hub().floor)


@blueprint.get("/alerts")
def list_alerts() -> ResponseReturnValue:
    with looking() as room:
        return views.alerts(room.game)


@blueprint.post("/alerts/<int:alert_id>/dismiss")
def dismiss_alert(alert_id: int) -> ResponseReturnValue:
    with changing() as room:
        room.record(commands.dismiss_alert(room.game, alert_id))
        return views.alerts(room.game)
