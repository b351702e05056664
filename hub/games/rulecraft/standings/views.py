"""Players, and how they stand."""

from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.verdict import judge
from hub.games.rulecraft.standings.sheet import Sheet
from hub.untyped import Untyped


def player(game: Game, player_id: int) -> Untyped:
    sheet, character = game.player(player_id), game.character(player_id)
    return {
        "id": sheet.id,
        "name": sheet.name,
        "label": sheet.label,
        "class": sheet.klass,
        "level": character.level,
        "wins": sheet.wins,
        "progress": len(sheet.box),
        "stash_estimate": sheet.stash_estimate,
        "moderator": sheet.plays_as_moderator,
        "boss": sheet.is_boss,
        "leader": character.leader,
        "team": character.team,
        "class_changes": sheet.class_changes,
        "left": sheet.left,
    }


def ranked(game: Game) -> list[Sheet]:
    here = (sheet for sheet in game.players.values() if not sheet.left)
    return sorted(here, key=lambda it: (-it.level, -len(it.box), -it.wins))


def standings(game: Game) -> Untyped:
    return {
        "phase": game.phase,
        "patch": game.ruleset.number,
        "duels": game.duels_counted,
        "players": [
            {"name": sheet.name, "class": sheet.klass, "level": game.characters[sheet.id].level}
            for sheet in game.players.values()
        ],
    }


def verdict(game: Game) -> Untyped:
    result = judge(game.players.values(), game.ruleset.classes)
    return {
        "champions": {name: it.champions for name, it in result.classes.items()},
        "moderators_win": result.moderators_win,
        "top_levels": {name: it.top_level for name, it in result.classes.items()},
        "level_gap": result.level_gap,
        "class_sizes": {name: it.players for name, it in result.classes.items()},
        "fair_share": {"min": result.fair_share.start, "max": result.fair_share.stop - 1},
    }
