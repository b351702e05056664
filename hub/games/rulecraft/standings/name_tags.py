"""A player as pages name them: with their class, its colour and their level."""

from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.duel import Character
from hub.view import View


class NameTag(View):
    """What the macro ``who`` draws. ``name`` is the label, which is unique."""

    id: int
    name: str
    klass: str
    color: str
    level: int
    boss: bool


def person(game: Game, character: Character) -> NameTag:
    return NameTag(
        id=character.id,
        name=game.player(character.id).label,
        klass=character.klass,
        color=game.class_colors[character.klass],
        level=character.level,
        boss=character.boss,
    )


def seated(game: Game, player_id: int | None) -> NameTag | None:
    return person(game, game.character(player_id)) if player_id else None
