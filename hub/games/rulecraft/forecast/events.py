"""Keeping a forecast. The names of the event and of every field here are stored."""

from dataclasses import dataclass

from typing_extensions import TypedDict  # Pydantic reads typing's own only from Python 3.12.

from hub.messages import Said


@dataclass(frozen=True)
class Spread:
    """`low` and `high` are the 10th and 90th percentiles."""

    low: int | float
    median: int | float
    high: int | float
    mean: float


@dataclass(frozen=True)
class Difference(Spread):
    """It is `clear` if there were enough runs, and its mean is beyond its `margin`."""

    margin: float
    clear: bool


# One measure, of one class if each has its own. A dict, since "class" and "with" are keywords.
Row = TypedDict(
    "Row",
    {
        "measure": str,
        "class": str | None,
        "label": Said,
        "unit": str,
        "without": Spread | None,
        "with": Spread | None,
        "difference": Difference | None,
    },
)


@dataclass(frozen=True, kw_only=True)
class Report:
    """``not_modelled`` is the house rules as they were typed, and the names of rules left idle."""

    version: int
    patch: int
    runs: int
    seed: int
    headline: Said
    rows: list[Row]
    assumptions: list[Said]
    not_modelled: list[str]


@dataclass(frozen=True)
class ForecastKept:
    """A finished forecast of a draft."""

    draft: int
    revision: int
    report: Report
