"""Which class a bag of chips stands for."""

from hub.core.kit.colors import COLORS, Color
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.ruleset import Ruleset

# Every starter bag holds one chip of each other colour, so a single chip says nothing.
FEWEST = 2


def class_of(bag: Hand, ruleset: Ruleset) -> str | None:
    """The class that starts with just these chips, or else the first with their main colour."""
    classes, color = ruleset.classes.values(), _main_color(bag)
    exact = [it.name for it in classes if bag.size and it.starting_chips == bag]
    alike = [it.name for it in classes if color and _main_color(it.starting_chips) == color]
    return next(iter(exact + alike), None)


def is_whole(bag: Hand, ruleset: Ruleset) -> bool:
    """Whether there is no reason to wait for more chips."""
    full = all(bag.size >= it.starting_chips.size for it in ruleset.classes.values())
    return full or class_of(bag, ruleset) is not None


def looks_unopened(chips: Hand, ruleset: Ruleset) -> bool:
    """Whether these are some class's starting chips, even if the reader has missed one."""
    bags = (it.starting_chips for it in ruleset.classes.values())
    return chips.size >= FEWEST and any(
        bag.size - chips.size <= 1 and all(chips.count(it) <= bag.count(it) for it in COLORS)
        for bag in bags
    )


def _main_color(bag: Hand) -> Color | None:
    most, second, _ = sorted(COLORS, key=bag.count, reverse=True)
    return most if bag.count(most) >= max(FEWEST, bag.count(second) + 1) else None
