"""Players, as values in the log's sentences."""

from markupsafe import Markup

from hub.games.rulecraft.game import Game
from hub.web.languages import isolated, listed
from hub.words import _


def label(game: Game, player: int) -> str:
    people, who = game.people, game.people.who(player)
    return people.label(who) if who in people.here or who in people.expected else _("someone")


def named(game: Game, *players: int) -> Markup:
    return listed(isolated(label(game, it)) for it in players)


def team_named(game: Game, team: int) -> Markup:
    """Its number if it has no name, since its members may have changed."""
    return isolated(game.team_names.get(team, str(team)))
