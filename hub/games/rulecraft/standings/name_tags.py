"""A player as pages name them: with their class, its colour and their level."""

from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.duel import Character
from hub.untyped import Untyped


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
