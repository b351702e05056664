"""Where the hub's dice come from."""

import secrets
from random import Random

from hub.games.rulecraft.rules.engine.dice import Dice


def fresh(key: str, sides: int) -> int:
    return 1 + secrets.randbelow(sides)


def seeded(seed: str) -> Dice:
    """For a duel that is previewed before it is recorded, which must then roll the same."""
    return lambda key, sides: Random(f"{seed}/{key}").randint(1, sides)
