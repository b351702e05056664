"""The room as the standings page draws it.

Call these inside ``room.looking()``. What they return shares nothing that the room will change.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from hub.core.room import Room
from hub.core.tables.floor import Floor
from hub.games.rulecraft.duels.page_views import DuelCard, duel
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.patching.views import RulesInForce, in_force
from hub.games.rulecraft.play.views import GameStatus, game_status
from hub.games.rulecraft.rules.sheet import Sheet
from hub.games.rulecraft.standings import views
from hub.games.rulecraft.table.page_views import TableCard, tables
from hub.view import View

FEED_LENGTH = 12


class Rank(NamedTuple):
    """A line of the standings. There may be hundreds at each redraw, so it is kept small."""

    id: int
    label: str
    level: int
    progress: int
    boss: bool
    moderator: bool


class ClassRanks(View):
    """``size`` leaves out any moderators among the ``players``."""

    name: str
    color: str
    size: int
    players: list[Rank]


def classes(game: Game, ranked: Iterable[Sheet]) -> list[ClassRanks]:
    members, characters, sizes = defaultdict(list), game.characters, game.class_sizes
    for it in ranked:
        level = characters[it.id].level
        rank = Rank(it.id, it.label, level, len(it.box), it.is_boss, it.plays_as_moderator)
        members[it.klass].append(rank)
    return [
        ClassRanks(name=name, color=klass.color, size=sizes[name], players=members[name])
        for name, klass in game.ruleset.classes.items()
    ]


class Board(View):
    """What anybody in the room may see. It has a verdict and champions once the game has ended."""

    game: GameStatus
    duel_count: int
    box_size: int
    classes: list[ClassRanks]
    tables: list[TableCard]
    feed: list[DuelCard]
    rules: RulesInForce
    verdict: views.Verdict | None
    champions: dict[str, list[str]]


def board(room: Room, floor: Floor) -> Board:
    game = room[Game]
    verdict = views.verdict(game) if game.phase == "ended" else None
    return Board(
        game=game_status(room),
        duel_count=game.duels_counted,
        box_size=game.ruleset.settings.box_size,
        classes=classes(game, views.ranked(game)),
        tables=tables(room, floor),
        feed=[duel(game, logged) for logged in reversed(game.duels[-FEED_LENGTH:])],
        rules=in_force(room),
        verdict=verdict,
        champions=views.champions(game, verdict) if verdict else {},
    )
