"""Moving a game on. Each command returns the event to record, or raises the reason why not."""

from collections.abc import Mapping
from dataclasses import asdict, replace

from hub.errors import Invalid, NotNow
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.play.events import GameEnded, GameResumed, GameStarted, TimingsSet
from hub.games.rulecraft.standings.timeline import Phase
from hub.words import N_, _, listed

MAX_SECONDS = 86_400

_WHY_NOT: dict[Phase, tuple[str, str]] = {
    "setup": ("game_not_started", N_("The game has not started; start it first.")),
    "running": ("game_running", N_("The game is already running; nothing needs doing.")),
    "frozen": ("play_frozen", N_("Play is frozen for a patch; resume it first.")),
    "ended": ("game_ended", N_("The game has ended; it cannot be played on.")),
}


def require(game: Game, *phases: Phase) -> None:
    if game.phase not in phases:
        code, sentence = _WHY_NOT[game.phase]
        raise NotNow(code, _(sentence))


def require_before_bell(game: Game) -> None:
    """Who was playing at the bell decides the titles and the verdict."""
    if game.phase == "ended":
        raise NotNow(
            "game_ended", _("The game has ended, so its players are settled; start a new game.")
        )


def set_timings(game: Game, changes: Mapping[str, float]) -> TimingsSet:
    known = asdict(game.timings)
    for name, seconds in changes.items():
        if name not in known:
            raise Invalid(
                "no_such_timing",
                _(
                    "There is no timing %(name)r; choose from %(known)s.",
                    name=name[:40],
                    known=listed(known, "unit"),
                ),
            )
        if not 0.1 <= seconds <= MAX_SECONDS:
            raise Invalid(
                "timing_out_of_range",
                _(
                    "%(name)s cannot be %(seconds)s; give 0.1 to %(most)s seconds.",
                    name=name,
                    seconds=seconds,
                    most=MAX_SECONDS,
                ),
            )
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
