"""Paired runs as figures with their spread."""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import TypedDict

from hub.games.rulecraft.forecast.assumptions import assumptions, not_modelled
from hub.games.rulecraft.forecast.events import Difference, Report, Row, Spread
from hub.games.rulecraft.forecast.headline import FEWEST_RUNS, headline
from hub.games.rulecraft.forecast.scenario import Scenario
from hub.games.rulecraft.forecast.simulation import USED
from hub.games.rulecraft.forecast.worker import Pair
from hub.messages import Phrase

FORMAT_VERSION = 1
# Strict, because a report makes a dozen comparisons and is read again as the runs come in.
STANDARD_ERRORS = 3.5

# Measure, label, unit, and whether there is one for each class.
MEASURES = [
    ("gap", Phrase("forecast_gap", "Gap between top levels"), "", False),
    ("top_level", Phrase("forecast_top_level", "Top level"), "", True),
    ("win_rate", Phrase("forecast_win_rate", "Win rate"), "%", True),
    ("out_of_chips", Phrase("forecast_out_of_chips", "Players out of chips"), "", False),
    (
        "moderators_win",
        Phrase("forecast_moderators_win", "Chance that the moderators win"),
        "%",
        False,
    ),
    ("class_size", Phrase("forecast_class_size", "Class size"), "", True),
    ("duels", Phrase("forecast_duels", "Duels to come"), "", False),
]

Comparison = TypedDict(
    "Comparison", {"without": Spread | None, "with": Spread | None, "difference": Difference | None}
)


def report(scenario: Scenario, pairs: Sequence[Pair], seed: int) -> Report:
    classes = scenario.in_force.classes | scenario.drafted.classes
    rows: list[Row] = [
        {
            "measure": measure,
            "class": klass,
            "label": label(),
            "unit": unit,
            **compare(pairs, f"{measure}:{klass}" if klass else measure),
        }
        for measure, label, unit, by_class in MEASURES
        for klass in (classes if by_class else [None])
    ]
    measured = {key for pair in pairs for figures in pair for key in figures}
    used = {key.removeprefix(USED) for key in measured if key.startswith(USED)}
    return Report(
        version=FORMAT_VERSION,
        patch=scenario.in_force.number,
        runs=len(pairs),
        seed=seed,
        headline=headline(rows, len(pairs)),
        rows=rows,
        assumptions=[*assumptions(scenario, used)],
        not_modelled=not_modelled(scenario, used),
    )


def compare(pairs: Sequence[Pair], key: str) -> Comparison:
    changes = [
        after[key] - before[key] for before, after in pairs if key in before and key in after
    ]
    without, drafted = (_spread([it[n][key] for it in pairs if key in it[n]]) for n in (0, 1))
    return {"without": without, "with": drafted, "difference": _difference(changes)}


def _difference(changes: list[float]) -> Difference | None:
    if not (spread := _spread(changes)):
        return None
    mean, runs = fmean(changes), len(changes)
    variance = sum((it - mean) ** 2 for it in changes) / max(1, runs - 1)
    margin = STANDARD_ERRORS * math.sqrt(variance / runs)
    is_clear = runs >= FEWEST_RUNS and abs(mean) > margin
    return Difference(**vars(spread), margin=round(margin, 1), clear=is_clear)


def _spread(values: list[float]) -> Spread | None:
    if not values:
        return None
    ordered, last = sorted(values), len(values) - 1
    low, median, high = (round(ordered[round(rank * last)], 1) for rank in (0.1, 0.5, 0.9))
    return Spread(low, median, high, round(fmean(values), 1))
