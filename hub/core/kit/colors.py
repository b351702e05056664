"""The colours of chips."""

from typing import Literal

Color = Literal["red", "white", "blue"]
COLORS: tuple[Color, ...] = ("red", "white", "blue")
