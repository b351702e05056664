"""Past games: putting one away for a new one, reading it back, and deleting it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from hub.core.log.backups import DELETION
from hub.core.log.log import Archived
from hub.core.log.schema import clock_counter, match_stream
from hub.core.room import Room
from hub.errors import NotFound, NotNow
from hub.games.rulecraft.events import TimingsSet
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.table.state import TableState, Tray
from hub.words import one_line

MAX_TITLE = 60


@dataclass(frozen=True)
class Recalled:
    """A private copy of a game, past or present, which can be read without the lock."""

    number: int
    title: str | None
    clock_ms: int
    game: Game


def listed(room: Room) -> list[Archived]:
    """Every game that is kept, oldest first. The last is the room's own."""
    return [*room.log.archive().values(), _present(room)]


def is_blank(game: Game) -> bool:
    return game.phase == "setup" and not (game.players or game.expected or game.ruleset.number)


def new_game(room: Room, title: str = "") -> None:
    """``title`` is for the game that is put away. Call it inside ``room.changing``."""
    old = room.game
    if old.in_play:
        raise NotNow("A game is being played; end it first.")
    if is_blank(old):
        raise NotNow("This game is still new; check players in to it.")
    kept_as = one_line(title, "title", MAX_TITLE) if title.strip() else None
    room.open_game(replace(_present(room), title=kept_as))
    # A table's timings suit its hardware, but a game's length suits one event.
    timings = replace(old.timings, game=room.game.timings.game)
    if timings != room.game.timings:
        room.record(TimingsSet(timings))
    for name, station in room.stations.items():
        station.state, station.cut_off = _swept(station.state), None
        room.save_station(name)


def recall(room: Room, number: int | None = None) -> Recalled:
    """By default the room's own game. It takes the lock, but only to read the log."""
    with room.looking():
        if number in (None, room.game_number):
            it, clock_ms = _present(room), room.clock.ms
        else:
            it = _archived(room, number)
            clock_ms = room.log.counters()[clock_counter(it.stream)]
        events = room.log.events(it.stream)
    game = Game()
    for event, at_ms in events:
        game.apply(event, at_ms)
    return Recalled(it.number, it.title, clock_ms, game)


def delete(room: Room, number: int) -> None:
    def streams() -> list[str]:
        if number == room.game_number:
            raise NotNow("That game is still the room's own; start a new game first.")
        stream = _archived(room, number).stream
        card_games = [it.id for it in room.wiki.all.values() if it.during == stream and it.is_over]
        return [stream, *map(match_stream, card_games)]

    _erase(room, streams)


def delete_card_game(room: Room, number: int) -> None:
    def streams() -> list[str]:
        if not room.wiki.numbered(number).is_over:
            raise NotNow("That card game is still open; call it off first.")
        return [match_stream(number)]

    _erase(room, streams)


def _erase(room: Room, streams: Callable[[], list[str]]) -> None:
    """The backup guards the rewriting of the database, and then loses the game like the rest."""
    with room.looking():
        streams()  # A refusal makes no backup.
    room.log.back_up(DELETION)
    with room.looking():
        room.erase(*streams())
    room.wipe_erased()


def _present(room: Room) -> Archived:
    game = room.game
    duels = game.duels_counted
    return Archived(room.game_number, room.kit.game_id, None, len(game.players), duels)


def _archived(room: Room, number: int | None) -> Archived:
    if number is None or not (found := room.log.archive().get(number)):
        raise NotFound(f"There is no game {number}; check the list of games.")
    return found


def _swept(state: TableState) -> TableState:
    """Nobody is seated, but what lies on a flat tray is still there, and is no new bid."""
    trays = {
        side: Tray(present=[*tray.present], leftovers=[*tray.present])
        for side, tray in state.trays.items()
    }
    return TableState(trays=trays, now=state.now)
