"""Routes for the game's phase and timings."""

from collections.abc import Callable

from hub.games.rulecraft.game import Game
from hub.games.rulecraft.play import commands
from hub.games.rulecraft.play.events import PlayEvent
from hub.games.rulecraft.play.views import GameStatus, game_status
from hub.web.api.bodies import Body
from hub.web.api.routes import Api
from hub.web.context import changing, looking

blueprint = Api("play", __name__, "/game")


class TimingsBody(Body):
    timings: dict[str, float]


@blueprint.get("")
def read_status() -> GameStatus:
    """Read the phase, clock and timings."""
    with looking() as room:
        return game_status(room)


@blueprint.post("/start")
def start() -> GameStatus:
    """Start the game."""
    return _carry_out(commands.start)


@blueprint.post("/resume")
def resume() -> GameStatus:
    """Resume after a patch."""
    return _carry_out(commands.resume)


@blueprint.post("/end")
def end() -> GameStatus:
    """End the game."""
    return _carry_out(commands.end)


@blueprint.post("/timings")
def set_timings(body: TimingsBody) -> GameStatus:
    """Set timings, in seconds."""
    return _carry_out(lambda game: commands.set_timings(game, body.timings))


def _carry_out(command: Callable[[Game], PlayEvent]) -> GameStatus:
    with changing() as room:
        room.record(command(room[Game]))
        return game_status(room)
