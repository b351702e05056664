"""The colours of chips."""

from typing import Literal

from hub.words import N_

Color = Literal["red", "white", "blue"]
COLORS: tuple[Color, ...] = ("red", "white", "blue")
COLOR_NAMES: dict[Color, str] = {"red": N_("red"), "white": N_("white"), "blue": N_("blue")}
CHIP_PIXELS: dict[Color, str] = {"red": "#ff0000", "white": "#ffffff", "blue": "#0000ff"}
