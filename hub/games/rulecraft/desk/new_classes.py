"""The terms on which those already playing may join a class that a patch has added."""

from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.sheet import Sheet

# Of game clock. With no end, a leader could step into an empty class at the bell, for its title.
OPEN_MS = 10 * 60_000


def still_open(game: Game, clock_ms: int) -> dict[str, int]:
    """Each class that was added lately, with the game clock at which it closes."""
    found: dict[str, int] = {}
    for number in range(game.ruleset.number, 0, -1):
        closes_ms = game.published_ms[number] + OPEN_MS
        if closes_ms <= clock_ms:
            break
        for name in game.rulesets[number].classes:
            if name in game.ruleset.classes and name not in game.rulesets[number - 1].classes:
                found.setdefault(name, closes_ms)
    return found


def free_for(game: Game, sheet: Sheet, clock_ms: int) -> list[str]:
    """Each is free once, so that nobody goes to and fro between two."""
    return [name for name in still_open(game, clock_ms) if name not in sheet.classes_held]
