"""The room as the pages draw it: the API's views, with names in place of ids.

Call these inside ``room.looking()``. What they return shares nothing that the room will change.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from hub.core.room import Room
from hub.core.tables.floor import Floor
from hub.games.rulecraft.duels.correction_views import things
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.patching import views as rule_views
from hub.games.rulecraft.play import views
from hub.games.rulecraft.rules.chips import COLORS
from hub.games.rulecraft.rules.duel import SIDES, Character, Outcome
from hub.games.rulecraft.standings.sheet import Sheet
from hub.games.rulecraft.standings.timeline import LoggedDuel
from hub.untyped import Untyped
from hub.words import natural_order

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
    game = room.game
    return {
        "game": views.game_status(room),
        "duel_count": game.duels_counted,
        "box_size": game.ruleset.settings.box_size,
        "classes": classes(game, views.ranked(game)),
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


def tables(room: Room, floor: Floor) -> list[Untyped]:
    return [_table(room.game, table) for table in views.tables(room, floor)]


def player(game: Game, player_id: int) -> Untyped:
    own = game.player(player_id)
    members = game.teams[own.team] if own.team else ()
    return views.player(game, player_id) | {
        "name": own.label,
        "color": game.class_colors[own.klass],
        "mates": [game.player(who).label for who in members if who != player_id],
    }


def roster(game: Game) -> list[Untyped]:
    """Everyone by name, with those who have left last."""
    players = (player(game, it) for it in game.players)
    return sorted(players, key=lambda it: (it["left"], natural_order(it["name"])))


def debt(game: Game, player_id: int) -> Untyped:
    """What the desk is to ``give`` a player and to ``take`` back, in words. Both may be empty."""
    sheet = game.player(player_id)
    chips, stickers = sheet.chips_owed, sheet.stickers_owed
    return {
        "person": seated(game, player_id),
        "numbers": {"chips": chips, "stickers": stickers},
        "give": things(chips, stickers),
        "take": things(-chips, -stickers),
    }


def person(game: Game, character: Character) -> Untyped:
    return {
        "id": character.id,
        "name": game.player(character.id).label,
        "class": character.klass,
        "color": game.class_colors[character.klass],
        "level": character.level,
        "boss": character.boss,
    }


def seated(game: Game, player_id: int | None) -> Untyped | None:
    return person(game, game.character(player_id)) if player_id else None


def duel(game: Game, logged: LoggedDuel) -> Untyped:
    outcome = logged.outcome
    return views.duel(logged) | {
        "people": {side: person(game, outcome.sides[side][0]) for side in SIDES},
        "parties": {side: [person(game, it) for it in outcome.sides[side]] for side in SIDES},
        "where": logged.table or ("by phone" if logged.by_phone else "on paper"),
        "winning_side": outcome.winner,
        "won_on_level": _won_on_level(outcome),
        "illusions": _illusions(game, outcome),
        "split": _split(game, outcome),
        "rewards": [
            {"name": game.player(who).label, "chips": chips}
            for who, chips in outcome.rewards.items()
        ],
        "thief_wins": any(win.player not in outcome.duellists for win in outcome.wins),
        "thief": person(game, outcome.thief) if outcome.thief else None,
        "level_ups": [
            {"name": game.player(who).label, "level": level}
            for who, level in logged.level_ups.items()
        ],
    }


def _won_on_level(outcome: Outcome) -> bool:
    last = outcome.rounds[-1]
    return last.winner is not None and last.scores["a"] == last.scores["b"]


def _illusions(game: Game, outcome: Outcome) -> list[Untyped]:
    """A shared side has one hand, so its illusion is the whole party's."""
    return [
        {
            "names": [game.player(member.id).label for member in outcome.sides[side]],
            "color": color,
            "chips": play.illusion.count(color),
        }
        for played in outcome.rounds
        for side, play in played.plays.items()
        for color in COLORS
        if play.illusion.count(color)
    ]


def _split(game: Game, outcome: Outcome) -> list[Untyped]:
    """Everyone's part of the loot, where a side is shared."""
    if not outcome.winner or len(outcome.duellists) == len(SIDES):
        return []
    return [
        {"name": game.player(member.id).label, "chips": outcome.shares[member.id]}
        for side in SIDES
        for member in outcome.sides[side]
    ]


def _table(game: Game, table: Untyped) -> Untyped:
    return table | {
        "seats": {side: seated(game, who) for side, who in table["seats"].items()},
        "mates": {side: [seated(game, it) for it in ids] for side, ids in table["mates"].items()},
    }


def _verdict(game: Game) -> Untyped:
    verdict = views.verdict(game)
    names = {
        klass: [game.player(who).label for who in champions]
        for klass, champions in verdict["champions"].items()
    }
    return verdict | {"champions": names}
