"""What a moderator may do. Each command returns the event to record, or raises the reason."""

from collections.abc import Mapping
from dataclasses import asdict, replace

from hub.errors import Invalid, NotNow
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.play.events import GameEnded, GameResumed, GameStarted, TimingsSet

MAX_SECONDS = 86_400

_WHY_NOT = {
    "setup": "The game has not started; start it first.",
    "running": "The game is already running; nothing needs doing.",
    "frozen": "Play is frozen for a patch; resume it first.",
    "ended": "The game has ended; it cannot be played on.",
}


def require(game: Game, *phases: str) -> None:
    if game.phase not in phases:
        raise NotNow(_WHY_NOT[game.phase])


def require_before_bell(game: Game) -> None:
    """Who was playing at the bell decides the titles and the verdict."""
    if game.phase == "ended":
        raise NotNow("The game has ended, so its players are settled; start a new game.")


def set_timings(game: Game, changes: Mapping[str, float]) -> TimingsSet:
    known = asdict(game.timings)
    for name, seconds in changes.items():
        if name not in known:
            raise Invalid(f"There is no timing {name[:40]!r}; choose from {', '.join(known)}.")
        if not 0.1 <= seconds <= MAX_SECONDS:
            raise Invalid(f"{name} cannot be {seconds}; give 0.1 to {MAX_SECONDS} seconds.")
    return TimingsSet(replace(game.timings, **changes))


def start(game: Game) -> GameStarted:
    require(game, "setup")
    return GameStarted()


def resume(game: Game) -> GameResumed:
    require(game, "frozen")
    return GameResumed()


def end(game: Game) -> GameEnded:
    require(game, "running", "frozen")
    return GameEnded()
