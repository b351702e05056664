"""One tray's WS2812 ring, with its data line on the pin that ``pins.py`` names."""

import math
from binascii import unhexlify

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from neopixel import NeoPixel

    Rgb = tuple[int, ...]

RING_PIXELS = 16
PAGE_PIXELS = 12  # The rest keep the cue's colour and motion, set off by a dark pixel each side.
PAGE_MS = 700
FRAME_MS = 50

# USB has 500 mA for the board, two readers and two rings. One colour at 255 draws about 20 mA.
BRIGHTNESS = 0.25
MAX_RING_MA = 60
_MAX_SUM = MAX_RING_MA * 255 // 20

DARK = (0, 0, 0)
LOST, LOST_WITH_NO_READER = (40, 16, 0), (48, 0, 0)
_COMET = (1, 0.5, 0.25, 0.1)
_DIMMING = [0.55 + 0.45 * math.cos(math.pi * step / 20) for step in range(21)]
# The same rhythms as the node's single LEDs: a period, a step, and the level at each step.
_RHYTHMS: "dict[str, tuple[int, int, Sequence[float]]]" = {
    "solid": (1, 1, (1,)),
    "pulse": (2000, 50, _DIMMING + _DIMMING[19:0:-1]),
    "blink": (800, 400, (1, 0)),
    "offline": (2000, 150, [1, 0, 1] + [0] * 11),
    "chase": (800, 800, _COMET),  # Its levels are places behind its head.
}


def _dim(color: "Rgb | bytes", level: float) -> "Rgb":
    red, green, blue = color
    return int(red * level), int(green * level), int(blue * level)


class Ring:
    """``show`` works out every colour, so that drawing needs no floats and no memory."""

    def __init__(self, strip: "NeoPixel") -> None:
        self._strip = strip
        self._lit: list[Rgb | None] = [None] * RING_PIXELS
        self._changed = False
        self.show(0, "000000", "solid", [])

    def show(self, now_ms: int, color: str, motion: str, pixels: list[str]) -> None:
        cue = unhexlify(color)
        # A light has few colours, and each is worked out once: the readers are waiting.
        colors = {pixel: unhexlify(pixel) for pixel in set(pixels)}
        sums = {pixel: sum(rgb) for pixel, rgb in colors.items()}
        pages = [pixels[n : n + PAGE_PIXELS] for n in range(0, len(pixels), PAGE_PIXELS)] or [[]]
        most = max(
            sum([sums[pixel] for pixel in page]) + sum(cue) * (RING_PIXELS - len(page))
            for page in pages
        )
        level = min(BRIGHTNESS, _MAX_SUM / max(1, most))
        dimmed = {pixel: _dim(rgb, level) for pixel, rgb in colors.items()}
        # Beside pixels that are there to be counted, the cue is only a glow.
        glow = _dim(cue, level / 3 if pixels else level)
        self._period_ms, self._step_ms, levels = _RHYTHMS.get(motion, _RHYTHMS["solid"])
        shades = {each: _dim(glow, each) for each in set(levels)}
        self._shades = [shades[each] for each in levels]
        self._pages = [[dimmed[pixel] for pixel in page] for page in pages]
        self._motion, self._since_ms, self._due_ms = motion, now_ms, now_ms

    def draw(self, now_ms: int) -> None:
        if not self._is_due(now_ms):
            return
        ms = now_ms - self._since_ms
        page = self._pages[ms // PAGE_MS % len(self._pages)]
        gap = 1 if page else 0
        first, end = len(page) + gap, RING_PIXELS - gap
        for place in range(RING_PIXELS):
            if first <= place < end:
                self._set(place, self._cue(ms % self._period_ms, place - first, end - first))
            else:
                self._set(place, page[place] if place < len(page) else DARK)
        self._write()

    def draw_lost(self, now_ms: int, has_reader: bool) -> None:
        """One pixel walks round a dark ring, as no cue does."""
        if self._is_due(now_ms):
            self._light_one(
                now_ms // 250 % RING_PIXELS, LOST if has_reader else LOST_WITH_NO_READER
            )

    def go_dark(self) -> None:
        self._light_one(0, DARK)

    def _light_one(self, lit: int, color: "Rgb") -> None:
        for place in range(RING_PIXELS):
            self._set(place, color if place == lit else DARK)
        self._write()

    def _cue(self, ms: int, place: int, length: int) -> "Rgb":
        if self._motion != "chase":
            return self._shades[ms // self._step_ms]
        behind = (ms * length // self._period_ms - place) % length
        return self._shades[behind if behind < min(3, length - 1) else 3]

    def _is_due(self, now_ms: int) -> bool:
        if now_ms < self._due_ms:
            return False
        self._due_ms = now_ms + FRAME_MS
        return True

    def _set(self, place: int, color: "Rgb") -> None:
        if color != self._lit[place]:
            self._strip[place] = self._lit[place] = color
            self._changed = True

    def _write(self) -> None:
        if self._changed:
            self._changed = False
            self._strip.write()
