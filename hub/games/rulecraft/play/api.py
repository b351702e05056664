"""Routes for the game's phase and timings."""

from collections.abc import Callable

from hub import locale
from hub.core.languages import commands as languages
from hub.core.room import Room
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.play import commands
from hub.games.rulecraft.play.events import ChipKind, PlayEvent
from hub.games.rulecraft.play.views import GameStatus, game_status
from hub.web.addresses import JOIN_PATH, room_url
from hub.web.api.bodies import Body
from hub.web.api.routes import Api
from hub.web.context import changing, looking
from hub.web.roles import for_publishers, teacher_only, this_student

blueprint = Api("play", __name__, "/game")


class TimingsBody(Body):
    timings: dict[str, float]


class GameSettingsBody(Body):
    """With `virtual` chips the hub keeps each stash. `chips` is refused after the start.
    `language` is that of the room's screens and printouts, as a tag such as `es` or `zh-CN`.
    """

    chips: ChipKind | None = None
    language: str | None = None


class StartBody(Body):
    timings: dict[str, float] | None = None


class ResumeBody(Body):
    """With a `patch`, it is refused if a later one is out."""

    patch: int | None = None


class ExtendBody(Body):
    seconds: float


class ReopenBody(Body):
    """Without `seconds`, the game has the time that was left."""

    seconds: float | None = None


class GameReply(GameStatus):
    """`join_url` is what the QR codes hold, with any join code. A frozen game is `paused`,
    `patched` or both. `added_ms` and `reopened` tell of a change to the time left, for 20 s
    of play.
    """

    join_url: str


@blueprint.get("")
def read_status() -> GameReply:
    """Read the phase, clock and timings."""
    with looking() as room:
        return _reply(room)


@blueprint.post("/start")
def start(body: StartBody) -> GameReply:
    """Start the game, with any of its timings changed."""
    with changing() as room:
        started = commands.start(room[Game])
        if body.timings:
            room.record(commands.set_timings(room[Game], body.timings))
        room.record(started)
        return _reply(room)


@blueprint.post("/pause")
def pause() -> GameReply:
    """Freeze play and stop the clock."""
    return _carry_out(lambda game, now: commands.pause(game))


@blueprint.post("/resume")
@for_publishers
def resume(body: ResumeBody) -> GameReply:
    """Resume after a patch or a pause."""
    with looking() as room:
        if this_student() and room[Game].progress.paused:  # Only the teacher pauses.
            raise teacher_only()
        return _carry_out(lambda game, now: commands.resume(game, body.patch))


@blueprint.post("/extend")
def extend(body: ExtendBody) -> GameReply:
    """Add time, or take some off."""
    return _carry_out(lambda game, now: commands.extend(game, body.seconds, now))


@blueprint.post("/reopen")
def reopen(body: ReopenBody) -> GameReply:
    """Take back the end."""
    return _carry_out(lambda game, now: commands.reopen(game, body.seconds, now))


@blueprint.post("/end")
def end() -> GameReply:
    """End the game."""
    return _carry_out(lambda game, now: commands.end(game))


@blueprint.post("/timings")
def set_timings(body: TimingsBody) -> GameReply:
    """Set timings, in seconds."""
    return _carry_out(lambda game, now: commands.set_timings(game, body.timings))


@blueprint.post("/settings")
def change_settings(body: GameSettingsBody) -> GameReply:
    """Choose real or virtual chips, and the room's language."""
    locale.serving(body.language)  # It loads before the lock is taken.
    with changing() as room:
        chosen = commands.choose_chips(room[Game], body.chips) if body.chips else None
        if body.language is not None:
            languages.choose(room, body.language)
        if chosen and chosen.chips != room[Game].progress.chips:
            room.record(chosen)
        return _reply(room)


def _carry_out(command: Callable[[Game, int], PlayEvent]) -> GameReply:
    with changing() as room:
        room.record(command(room[Game], room.clock.ms))
        return _reply(room)


def _reply(room: Room) -> GameReply:
    return GameReply(**vars(game_status(room)), join_url=room_url(JOIN_PATH))
