"""The sensible choice of chips, for whoever makes none: a class likes what it starts with."""

from collections.abc import Iterable

from hub.core.kit.colors import COLORS, Color
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.chips import NO_CHIPS, Hand


def starter_bag(game: Game, klass: str) -> Hand:
    """As the class last had it, since a patch may have ended a class that still has players."""
    classes = (it.classes[klass] for it in reversed(game.rulesets) if klass in it.classes)
    return next((it.starting_chips for it in classes), NO_CHIPS)


def liking(game: Game, player: int) -> list[Color]:
    """The colours, best first. The first is the one that the bank pays them in."""
    sheet = game.players.get(player)
    bag = starter_bag(game, sheet.klass) if sheet else NO_CHIPS
    return sorted(COLORS, key=bag.count, reverse=True)


def first(chips: Hand, number: int, colors: Iterable[Color]) -> Hand:
    """So many of these chips, or as many as there are, going through the colours in order."""
    taken: dict[str, int] = {}
    for color in colors:
        taken[color] = max(0, min(chips.count(color), number - sum(taken.values())))
    return Hand(**taken)
