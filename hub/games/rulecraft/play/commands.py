"""Moving a game on. Each command returns the event to record, or raises the reason why not."""

from collections.abc import Mapping
from dataclasses import asdict, replace

from hub.errors import Invalid, NotNow, require_unchanged
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.play.events import (
    ChipKind,
    ChipsChosen,
    GameEnded,
    GameExtended,
    GamePaused,
    GameReopened,
    GameResumed,
    GameStarted,
    TimingsSet,
)
from hub.games.rulecraft.rules.timings import ms
from hub.games.rulecraft.standings.timeline import Phase
from hub.words import N_, _, listed, minutes_and_seconds

MAX_SECONDS = 86_400

_WHY_NOT: dict[Phase, tuple[str, str]] = {
    "setup": ("game_not_started", N_("The game has not started; start it first.")),
    "running": ("game_running", N_("The game is already running; nothing needs doing.")),
    "frozen": ("play_frozen", N_("Play is frozen for a patch; resume it first.")),
    "ended": ("game_ended", N_("The game has ended; it cannot be played on.")),
}


def require(game: Game, *phases: Phase) -> None:
    if game.phase == "frozen" and game.progress.paused and "frozen" not in phases:
        raise NotNow("game_paused", _("The game is paused; resume it first."))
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


def choose_chips(game: Game, chips: ChipKind) -> ChipsChosen:
    if game.phase != "setup":
        raise NotNow(
            "chips_settled",
            _("The game has started, so its chips are settled; choose again in a new game."),
        )
    return ChipsChosen(chips)


def start(game: Game) -> GameStarted:
    require(game, "setup")
    return GameStarted()


def pause(game: Game) -> GamePaused:
    require(game, "running", "frozen")
    if game.progress.paused:
        raise NotNow("game_paused", _("The game is paused already; nothing needs doing."))
    return GamePaused()


def resume(game: Game, patch_seen: int | None = None) -> GameResumed:
    require(game, "frozen")
    latest = game.ruleset.number
    require_unchanged(
        patch_seen,
        latest,
        lambda: _("Patch %(patch)s has just come out; read its notes, then resume.", patch=latest),
    )
    return GameResumed()


def extend(game: Game, seconds: float, clock_ms: int) -> GameExtended:
    if game.phase == "ended":
        raise NotNow("game_ended", _("The game has ended; reopen it to play on."))
    left = game.progress.ms_left(clock_ms)
    _check_seconds(abs(seconds), spare=MAX_SECONDS - (game.timings.game if seconds > 0 else 0))
    if left + ms(seconds) <= 0:
        sentence = _(
            "Only %(time)s is left; take off less, or end the game.", time=minutes_and_seconds(left)
        )
        raise NotNow("too_little_time_left", sentence)
    return GameExtended(ms(seconds))


def reopen(game: Game, seconds: float | None, clock_ms: int) -> GameReopened:
    if game.phase != "ended":
        raise NotNow("game_not_ended", _("The game has not ended; nothing needs doing."))
    if seconds is not None:
        _check_seconds(seconds, spare=MAX_SECONDS - clock_ms / 1000)
        return GameReopened(ms(seconds))
    if not (left := game.progress.ms_left(clock_ms)):
        raise NotNow("no_time_left", _("The game's time had run out; say how long to play on."))
    return GameReopened(left)


def _check_seconds(seconds: float, spare: float) -> None:
    if not 0.1 <= seconds <= spare:
        sentence = _("Give a time of 0.1 to %(most)d seconds.", most=spare)
        raise Invalid("timing_out_of_range", sentence)


def end(game: Game) -> GameEnded:
    require(game, "running", "frozen")
    return GameEnded()
