"""What came of a patch, in the measures of its forecast."""

from dataclasses import replace

from hub.games.rulecraft.balance import figures
from hub.games.rulecraft.balance.views import win_rate
from hub.games.rulecraft.debrief.naming import Named
from hub.games.rulecraft.forecast.views import Measure, measure
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.ruleset import BASE_RULES
from hub.games.rulecraft.rules.verdict import judge
from hub.view import View

# A measure, and its class if it has one for each.
Key = tuple[str, str | None]


class ReviewedMeasure(Measure):
    happened: int | float | None


class ForecastReview(View):
    """A patch's last forecast. It is `stale` if the draft or the rules changed after it."""

    headline: str | None
    runs: int
    stale: bool
    rows: list[ReviewedMeasure]


def forecast_review(game: Game, patch: int, naming: Named) -> ForecastReview | None:
    made = [(ms, it) for ms, it in game.forecasts if game.drafts[it.draft].patch == patch]
    if not made:
        return None
    clock_ms, kept = made[-1]
    report, happened = kept.report, _happened(game, patch, min(clock_ms, game.published_ms[patch]))
    rows = [measure(it) for it in report.rows]
    # The headline may name a class, which a moderator may have named after someone.
    is_stock = all(it.klass in (None, *BASE_RULES.classes) for it in rows)
    return ForecastReview(
        headline=str(report.headline) if is_stock else naming.typed(str(report.headline)),
        runs=report.runs,
        stale=kept.revision != game.drafts[kept.draft].revision or report.patch != patch - 1,
        rows=[
            ReviewedMeasure(
                **vars(replace(it, klass=it.klass and naming.klass(it.klass))),
                happened=happened.get((it.measure, it.klass)),
            )
            for it in rows
            if it.drafted and it.klass in (None, *game.class_colors)
        ],
    )


def _happened(game: Game, patch: int, forecast_ms: int) -> dict[Key, float]:
    """A forecast looks to the end of the game, so these do too. They count as the balance does."""
    verdict = judge(game.players.values(), game.ruleset.classes)
    duels = [duel for duel in game.duels if duel.counts]
    snapshot = figures.snapshot(game, forecast_ms)
    happened: dict[Key, float] = {
        ("gap", None): verdict.level_gap,
        ("out_of_chips", None): len(figures.out_of_chips(snapshot)),
        ("moderators_win", None): 100 * verdict.moderators_win,
        ("duels", None): sum(
            it.outcome.patch >= patch or it.clock_ms > forecast_ms for it in duels
        ),
    }
    for name, result in verdict.classes.items():
        happened["top_level", name] = result.top_level
        happened["class_size", name] = result.players
    tally = figures.tally(it for it in figures.contests(snapshot) if it.patch >= patch)
    for name in game.class_colors:
        if (rate := win_rate(name, tally.wins[name], tally.losses[name]).rate) is not None:
            happened["win_rate", name] = 100 * rate
    return happened
