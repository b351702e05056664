"""Chips have a colour and no owner, so a hand is just three counts."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from hub.core.kit.colors import COLORS, Color


@dataclass(frozen=True, slots=True)
class Hand:
    """Chips by colour. Counts are negative only where a hand describes a change."""

    red: int = 0
    white: int = 0
    blue: int = 0

    @classmethod
    def of(cls, colors: Iterable[Color]) -> "Hand":
        counts = Counter(colors)
        return cls(counts["red"], counts["white"], counts["blue"])

    @property
    def size(self) -> int:
        return self.red + self.white + self.blue

    def count(self, color: Color) -> int:
        return self.red if color == "red" else self.white if color == "white" else self.blue

    def items(self) -> list[tuple[Color, int]]:
        return [("red", self.red), ("white", self.white), ("blue", self.blue)]

    def colors(self) -> list[Color]:
        """One entry for each chip."""
        return [color for color in COLORS for _ in range(self.count(color))]

    def covers(self, other: "Hand") -> bool:
        return self.red >= other.red and self.white >= other.white and self.blue >= other.blue

    def within(self, other: "Hand") -> "Hand":
        """As much of it as the other has too."""
        return Hand(*(min(self.count(it), other.count(it)) for it in COLORS))

    @property
    def at_least_none(self) -> "Hand":
        return Hand(max(0, self.red), max(0, self.white), max(0, self.blue))

    def __add__(self, other: "Hand") -> "Hand":
        if other is NO_CHIPS or self is NO_CHIPS:  # Most plays have no illusion.
            return self if other is NO_CHIPS else other
        return hand_of(self.red + other.red, self.white + other.white, self.blue + other.blue)

    def __sub__(self, other: "Hand") -> "Hand":
        return Hand(self.red - other.red, self.white - other.white, self.blue - other.blue)


NO_CHIPS = Hand()
# Finding a frozen object is quicker than making it, and the same few come again and again.
hand_of = lru_cache(maxsize=4096)(Hand)
