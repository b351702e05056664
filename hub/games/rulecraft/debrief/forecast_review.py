"""What came of a patch, in the measures of its forecast."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.verdict import judge

# A measure, and its class if it has one for each.
Measure = tuple[str, str | None]


@dataclass(frozen=True)
class Foretold:
    """A patch's last forecast. It is ``stale`` if the draft or the rules changed after it."""

    clock_ms: int
    report: dict[str, Any]
    stale: bool


def foretold(game: Game, patch: int) -> Foretold | None:
    for clock_ms, kept in reversed(game.forecasts):
        draft = game.drafts[kept.draft]
        if draft.patch == patch:
            stale = kept.revision != draft.revision or kept.report["patch"] != patch - 1
            return Foretold(min(clock_ms, game.published_ms[patch]), kept.report, stale)
    return None


def happened(game: Game, patch: int, forecast_ms: int) -> dict[Measure, float]:
    """A forecast looks to the end of the game, so these do too, and count as its bots count."""
    verdict = judge(game.players.values(), game.ruleset.classes)
    duels = [duel for duel in game.duels if duel.counts]
    present = [it for it in game.players.values() if not it.is_boss and not it.left]
    figures: dict[Measure, float] = {
        ("gap", None): verdict.level_gap,
        ("out_of_chips", None): sum(not it.stash_estimate for it in present),
        ("moderators_win", None): 100 * verdict.moderators_win,
        ("duels", None): sum(
            it.outcome.patch >= patch or it.clock_ms > forecast_ms for it in duels
        ),
    }
    for name, result in verdict.classes.items():
        figures["top_level", name] = result.top_level
        figures["class_size", name] = result.players
    results = Counter(
        (member.klass, side == duel.outcome.winner)
        for duel in duels
        if duel.outcome.patch >= patch
        for side, party in duel.outcome.sides.items()
        for member in party
        if not member.boss
    )
    for name, _ in results:
        wins, losses = results[name, True], results[name, False]
        figures["win_rate", name] = round(100 * wins / (wins + losses), 1)
    return figures
