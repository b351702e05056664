"""Charts of a game over time, as SVG to put in a page. charts.css styles them.

They hold only numbers. Names and titles belong in the page's legend, where Jinja escapes them.
"""

import math
import sys
from collections.abc import Callable, Sequence
from functools import cache
from itertools import count, pairwise
from typing import Any
from xml.etree.ElementTree import Element, tostring

from markupsafe import Markup

from hub.games.rulecraft.balance.figures import Moment
from hub.games.rulecraft.balance.views import OverTime
from hub.words import _, percent

MINUTE_MS = 60_000
MOST_TICKS = 6
LABEL_WIDTH = 0.09  # As a share of a chart's.
# Colour is never the only signal.
DASHES = ("none", "9 5", "2 5", "12 4 2 4", "5 5", "16 6")

Points = Sequence[tuple[int, float]]


def top_levels(game: OverTime) -> Markup:
    return _over_time(game, lambda moment, name: moment.top_levels.get(name, 0), least=4)


def class_shares(game: OverTime) -> Markup:
    def share(moment: Moment, name: str) -> float:
        sizes = moment.class_sizes
        return 100 * sizes.get(name, 0) / max(1, sum(sizes.values()))

    return _over_time(game, share, least=50, label=lambda it: percent(it / 100))


def line_style(index: int, color: str) -> str:
    return f"--class: {color}; --dashes: {DASHES[index % len(DASHES)]}"


def _over_time(
    game: OverTime,
    value: Callable[[Moment, str], float],
    least: int,
    label: Callable[[int], str] = str,
) -> Markup:
    now_ms = max(game.clock_ms, 1000)
    lines = [
        [(moment.clock_ms, value(moment, it.klass)) for moment in game.history]
        for it in game.classes
    ]
    across = _ticks(now_ms / MINUTE_MS)
    up = _ticks(max([least, *(y for line in lines for ms, y in line)]))
    pygal = _pygal()
    chart = pygal.XY(
        width=440,
        height=320,
        margin=8,
        margin_top=22,
        js=[],
        css=[],
        style=pygal.style.Style(label_font_size=16, major_label_font_size=16, title_font_size=16),
        no_prefix=True,
        show_legend=False,
        show_dots=False,
        print_labels=True,
        truncate_label=-1,
        x_title=_("minutes of play"),
        x_labels=across,
        y_labels=[{"value": tick, "label": label(tick)} for tick in up],
    )
    for line in lines:
        chart.add("", [(ms / MINUTE_MS, y) for ms, y in _steps(line, now_ms)])
    # Of patches too close together for a label each, the last has one.
    labelled_ms = math.inf
    for ms, number in reversed({it.clock_ms: it.patch for it in game.patches}.items()):
        top: dict[str, object] = {"value": (ms / MINUTE_MS, up[-1])}
        if labelled_ms - ms >= LABEL_WIDTH * across[-1] * MINUTE_MS:
            top["label"], labelled_ms = _("P%(patch)s", patch=number), ms
        chart.add("", [(ms / MINUTE_MS, 0), top], show_dots=True, dots_size=0)
    styles = [line_style(index, it.color) for index, it in enumerate(game.classes)]
    return _inline(chart.render_tree(), styles)


@cache
def _pygal() -> Any:
    """Loaded for the first chart, so never draw one under the room's lock."""
    import pygal.style

    # It adds an import hook for its map plug-ins, which lacks find_spec and so breaks other tools.
    sys.meta_path[:] = [it for it in sys.meta_path if type(it).__module__ != "pygal"]
    return pygal


def _ticks(highest: float) -> list[int]:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(it for it in steps if it * MOST_TICKS >= highest)
    return [*range(0, int(-(-highest // step)) * step + 1, step)]


def _steps(points: Points, now_ms: int) -> Points:
    """A value holds until it changes. A class's line starts with its first player."""
    first = next((index for index, (ms, y) in enumerate(points) if y), len(points))
    spans = pairwise([*points[first:], (now_ms, 0)])
    return [corner for (start, y), (end, next_y) in spans for corner in ((start, y), (end, y))]


def _inline(svg: Any, styles: list[str]) -> Markup:
    """Only the drawing: pygal always adds a script and a style sheet, even with none asked for."""
    graph = svg.find("g")
    for parent in [*graph.iter()]:
        parent[:] = [child for child in parent if child.tag not in ("title", "desc")]
    for index, style in enumerate(styles):
        for series in graph.iterfind(f".//g[@class='series serie-{index} color-{index}']"):
            series.set("style", style)
            # Equal values are the aim of the game, so their lines run side by side.
            nudge = min(3.5, 12 / len(styles)) * (index - (len(styles) - 1) / 2)
            series.set("transform", f"translate(0 {nudge:.1f})")
    root = Element("svg", {"viewBox": svg.get("viewBox"), "class": "chart", "aria-hidden": "true"})
    root.append(graph)
    return Markup(tostring(root, encoding="unicode"))
