"""The room as the pages draw it: the API's views, with names in place of ids.

Call these inside ``room.looking()``. What they return shares nothing that the room will change.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from hub.core.room import Room
from hub.core.tables.floor import Floor
from hub.games.rulecraft.duels.page_views import duel
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.patching import views as rule_views
from hub.games.rulecraft.play import views
from hub.games.rulecraft.standings import views as standing_views
from hub.games.rulecraft.standings.sheet import Sheet
from hub.games.rulecraft.table.page_views import tables
from hub.untyped import Untyped

FEED_LENGTH = 12


class Rank(NamedTuple):
    """A line of the standings. There may be hundreds at each redraw, so it is kept small."""

    id: int
    label: str
    level: int
    progress: int
    boss: bool
    moderator: bool


def board(room: Room, floor: Floor) -> Untyped:
    """What anybody in the room may see."""
    game = room[Game]
    return {
        "game": views.game_status(room),
        "duel_count": game.duels_counted,
        "box_size": game.ruleset.settings.box_size,
        "classes": classes(game, standing_views.ranked(game)),
        "tables": tables(room, floor),
        "feed": [duel(game, logged) for logged in reversed(game.duels[-FEED_LENGTH:])],
        "rules": rule_views.in_force(room),
        "verdict": _verdict(game) if game.phase == "ended" else None,
    }


def classes(game: Game, ranked: Iterable[Sheet]) -> list[Untyped]:
    members, characters = defaultdict(list), game.characters
    for it in ranked:
        level = characters[it.id].level
        rank = Rank(it.id, it.label, level, len(it.box), it.is_boss, it.plays_as_moderator)
        members[it.klass].append(rank)
    return [
        {"name": name, "color": klass.color, "players": members[name]}
        for name, klass in game.ruleset.classes.items()
    ]


def _verdict(game: Game) -> Untyped:
    verdict = standing_views.verdict(game)
    names = {
        klass: [game.player(who).label for who in champions]
        for klass, champions in verdict["champions"].items()
    }
    return verdict | {"champions": names}
