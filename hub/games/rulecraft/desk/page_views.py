"""Players and debts as the desk and the console draw them."""

from hub.games.rulecraft.desk.views import things
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.standings import views as standing_views
from hub.games.rulecraft.standings.name_tags import seated
from hub.untyped import Untyped
from hub.words import natural_order


def player(game: Game, player_id: int) -> Untyped:
    own = game.player(player_id)
    members = game.teams[own.team] if own.team else ()
    return standing_views.player(game, player_id) | {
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
