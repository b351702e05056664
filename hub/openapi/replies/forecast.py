"""Replies about a draft's forecast."""

from typing import Literal

from pydantic import Field

from hub.games.rulecraft.forecast.runner import State
from hub.openapi.replies.common import Reply


class Spread(Reply):
    """`low` and `high` are the 10th and 90th percentiles."""

    low: float
    median: float
    high: float
    mean: float


class Difference(Spread):
    margin: float
    clear: bool


class Measure(Reply):
    measure: str
    klass: str | None = Field(alias="class")
    label: str
    unit: str
    without: Spread | None
    drafted: Spread | None = Field(alias="with")
    difference: Difference | None


class Report(Reply):
    version: int
    patch: int
    runs: int
    seed: int
    headline: str
    rows: list[Measure]
    assumptions: list[str]
    not_modelled: list[str]


class Forecast(Reply):
    """`stale` means that the draft or the rules have changed since."""

    state: Literal["none", State]
    progress: float
    report: Report | None
    error: str | None
    stale: bool
