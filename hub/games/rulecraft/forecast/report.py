"""Paired runs as figures with their spread, and one sentence. The report is a stored format."""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from hub.games.rulecraft.forecast.assumptions import assumptions, not_modelled
from hub.games.rulecraft.forecast.scenario import Scenario
from hub.games.rulecraft.forecast.worker import Pair

FORMAT_VERSION = 1
# Strict, because a report makes a dozen comparisons and is read again as the runs come in.
STANDARD_ERRORS, FEWEST_RUNS = 3.5, 20

Report = dict[str, Any]
Row = dict[str, Any]

# Measure, label, unit, and whether there is one for each class.
MEASURES = [
    ("gap", "Gap between top levels", "", False),
    ("top_level", "Top level", "", True),
    ("win_rate", "Win rate", "%", True),
    ("out_of_chips", "Players out of chips", "", False),
    ("moderators_win", "Chance that the moderators win", "%", False),
    ("class_size", "Class size", "", True),
    ("duels", "Duels to come", "", False),
]


def report(scenario: Scenario, pairs: Sequence[Pair], seed: int) -> Report:
    classes = scenario.in_force.classes | scenario.drafted.classes
    rows = [
        {"measure": measure, "class": klass, "label": label, "unit": unit}
        | compare(pairs, f"{measure}:{klass}" if klass else measure)
        for measure, label, unit, by_class in MEASURES
        for klass in (classes if by_class else [None])
    ]
    return {
        "version": FORMAT_VERSION,
        "patch": scenario.in_force.number,
        "runs": len(pairs),
        "seed": seed,
        "headline": _headline(rows, len(pairs)),
        "rows": rows,
        "assumptions": assumptions(scenario),
        "not_modelled": not_modelled(scenario),
    }


def compare(pairs: Sequence[Pair], key: str) -> Row:
    changes = [
        after[key] - before[key] for before, after in pairs if key in before and key in after
    ]
    difference = _spread(changes)
    if difference:
        mean, runs = fmean(changes), len(changes)
        variance = sum((it - mean) ** 2 for it in changes) / max(1, runs - 1)
        margin = STANDARD_ERRORS * math.sqrt(variance / runs)
        difference |= {
            "margin": round(margin, 1),
            "clear": runs >= FEWEST_RUNS and abs(mean) > margin,
        }
    without, drafted = (_spread([it[n][key] for it in pairs if key in it[n]]) for n in (0, 1))
    return {"without": without, "with": drafted, "difference": difference}


def _spread(values: list[float]) -> dict[str, float] | None:
    """``low`` and ``high`` are the 10th and 90th percentiles."""
    if not values:
        return None
    ordered, last = sorted(values), len(values) - 1
    ranks = {"low": 0.1, "median": 0.5, "high": 0.9}
    spread = {name: ordered[round(rank * last)] for name, rank in ranks.items()}
    return {name: round(value, 1) for name, value in (spread | {"mean": fmean(values)}).items()}


def _headline(rows: list[Row], runs: int) -> str:
    gap = rows[0]
    about = f"about {gap['without']['mean']:g}"
    if runs < FEWEST_RUNS:
        return f"Too few runs yet to tell a change from luck; without the draft the gap is {about}."
    clear = [row for row in rows if row["difference"] and row["difference"]["clear"]]
    if not clear:
        return f"The draft makes no clear difference: the classes' top levels end {about} apart."
    if gap in clear:
        verb = "narrows" if gap["difference"]["mean"] < 0 else "widens"
        start = f"The draft {verb} the gap between the classes' top levels {_from_to(gap)}"
    else:
        start = f"The gap between the classes' top levels ({about}) shows no clear change"
    others = [row for row in clear if row is not gap]
    if not others:
        return f"{start}."
    surest = max(
        others, key=lambda it: abs(it["difference"]["mean"]) / (it["difference"]["margin"] + 0.1)
    )
    name = surest["label"].lower()
    if surest["measure"] in ("out_of_chips", "duels"):
        name = f"number of {name}"
    elif surest["measure"] == "class_size":
        name = f"size of the {surest['class']} class"
    elif surest["class"]:
        name = f"{surest['label'].lower()} of the {surest['class']} class"
    verb = "falls" if surest["difference"]["mean"] < 0 else "rises"
    return f"{start}, {'and' if gap in clear else 'but'} the {name} {verb} {_from_to(surest)}."


def _from_to(row: Row) -> str:
    before, after, unit = row["without"]["mean"], row["with"]["mean"], row["unit"]
    digits = 0 if abs(after - before) >= 5 else 1
    return f"from about {round(before, digits):g}{unit} to {round(after, digits):g}{unit}"
