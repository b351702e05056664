"""A forecast's report, in the reader's language."""

from dataclasses import field

from hub.games.rulecraft.forecast.events import Difference, Report, Row, Spread
from hub.games.rulecraft.rules.stock import rule_or_counter
from hub.view import View


class Measure(View):
    """A figure at the end of the game, without the draft and with it."""

    measure: str
    klass: str | None
    label: str
    unit: str
    without: Spread | None
    drafted: Spread | None = field(metadata={"serialization_alias": "with"})


class ComparedMeasure(Measure):
    difference: Difference | None


class ForecastReport(View):
    version: int
    patch: int
    runs: int
    seed: int
    headline: str
    rows: list[ComparedMeasure]
    assumptions: list[str]
    not_modelled: list[str]


def measure(row: Row) -> Measure:
    return Measure(
        measure=row["measure"],
        klass=row["class"],
        label=str(row["label"]),
        unit=row["unit"],
        without=row["without"],
        drafted=row["with"],
    )


def forecast_report(report: Report) -> ForecastReport:
    return ForecastReport(
        version=report.version,
        patch=report.patch,
        runs=report.runs,
        seed=report.seed,
        headline=str(report.headline),
        rows=[
            ComparedMeasure(**vars(measure(it)), difference=it["difference"]) for it in report.rows
        ],
        assumptions=[str(it) for it in report.assumptions],
        not_modelled=[rule_or_counter(it) for it in report.not_modelled],
    )
