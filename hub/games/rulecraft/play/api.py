"""Routes for the game's phase and timings."""

from collections.abc import Callable

from flask import Blueprint
from flask.typing import ResponseReturnValue

from hub.games.rulecraft.events import GameEvent
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.play import commands, views
from hub.web.api.bodies import Body, body
from hub.web.context import changing, looking

blueprint = Blueprint("play", __name__)

GAME_STEPS: dict[str, Callable[[Game], GameEvent]] = {
    "start": commands.start,
    "resume": commands.resume,
    "end": commands.end,
}


class TimingsBody(Body):
    timings: dict[str, float]


@blueprint.get("/game")
def game_status() -> ResponseReturnValue:
    with looking() as room:
        return views.game_status(room)


@blueprint.post("/game/<any(start, resume, end):step>")
def move_game(step: str) -> ResponseReturnValue:
    with changing() as room:
        room.record(GAME_STEPS[step](room[Game]))
        return views.game_status(room)


@blueprint.post("/game/timings")
def set_timings() -> ResponseReturnValue:
    given = body(TimingsBody)
    with changing() as room:
        room.record(commands.set_timings(room[Game], given.timings))
        return views.game_status(room)
