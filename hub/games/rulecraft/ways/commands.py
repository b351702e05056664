"""Choosing how the room plays, and the chips that go with it."""

from hub.core.kit.events import WayChosen
from hub.core.languages.commands import follow_the_teacher
from hub.core.room import Room
from hub.core.ways import Way
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.play.commands import choose_chips
from hub.games.rulecraft.play.events import ChipKind


def chips_for(way: Way) -> ChipKind:
    return "virtual" if way == "phones" else "real"


def is_to_be_asked(room: Room) -> bool:
    """Whoever has started a game without answering has no need of the question."""
    return room.kit.is_new and room[Game].phase == "setup"


def choose(room: Room, way: Way) -> None:
    """A game that has started keeps its chips, and the next one takes this way's."""
    if room.kit.way is None:
        follow_the_teacher(room)
    if way != room.kit.way:
        room.record(WayChosen(way))
    game = room[Game]
    if game.phase == "setup" and game.progress.chips != chips_for(way):
        room.record(choose_chips(game, chips_for(way)))
