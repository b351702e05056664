"""Dice come in from outside the rules."""

from collections.abc import Callable, Iterable

from hub.games.rulecraft.rules.caused import Roll

# From the key of a die's mention, and its number of sides, to its roll.
Dice = Callable[[str, int], int]


def keeping(rolls: Iterable[Roll], fresh: Dice) -> Dice:
    """Whatever was rolled before stands."""
    known = {(it.key, it.sides): it.value for it in rolls}
    return lambda key, sides: known.get((key, sides)) or fresh(key, sides)
