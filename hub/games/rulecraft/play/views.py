"""Where the game has got to."""

from hub.core.room import Room
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.play.bell import ms_left
from hub.games.rulecraft.play.events import ChipKind, GameExtended, GameReopened
from hub.games.rulecraft.rules.timings import Timings
from hub.games.rulecraft.standings.timeline import Phase
from hub.games.rulecraft.table.duel_table import duel_table
from hub.view import View
from hub.words import ENGLISH

NEWS_MS = 20_000


class GameStatus(View):
    """A frozen game is `paused`, `patched` or both. `added_ms` and `reopened` tell of a change to
    the time left, for 20 s of play.
    """

    id: str
    phase: Phase
    patch: int
    clock_ms: int
    ms_left: int
    timings: Timings
    chips: ChipKind
    language: str
    paused: bool
    patched: bool
    added_ms: int
    reopened: bool
    counters: dict[str, int]


def game_status(room: Room) -> GameStatus:
    game, progress = room[Game], room[Game].progress
    change, then = progress.retimed or (None, 0)
    news = change if game.in_play and room.clock.ms - then < NEWS_MS else None
    return GameStatus(
        id=room.kit.game_id,
        phase=game.phase,
        patch=game.ruleset.number,
        clock_ms=room.clock.ms,
        ms_left=ms_left(room),
        timings=game.timings,
        chips=progress.chips,
        language=room.kit.language or ENGLISH.tag,
        paused=game.in_play and progress.paused,
        patched=game.in_play and progress.patched,
        added_ms=news.ms if isinstance(news, GameExtended) else 0,
        reopened=isinstance(news, GameReopened),
        counters={
            name: game.triggers.room.value_of(it)
            for name, it in game.ruleset.counters.items()
            if it.shared
        },
    )


def unsettled(room: Room) -> int:
    """How many duels could still change the titles: held, or under way at a table or by phone."""
    game = room[Game]
    at_tables = [duel for it in room.stations.values() if (duel := duel_table(it).state.duel)]
    by_phone = [it for it in game.challenges.open.values() if it.stage != "asked"]
    practice = [it.practice for it in at_tables] + [it.practice for it in by_phone]
    return practice.count(False) + sum(duel.is_waiting for duel in game.disputed)
