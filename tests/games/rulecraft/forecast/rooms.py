"""Scenarios to forecast, and runs of them in this process."""

import json

from hub.core.people.state import People
from hub.games.rulecraft.check_in.commands import add_player
from hub.games.rulecraft.forecast.report import report
from hub.games.rulecraft.forecast.scenario import capture
from hub.games.rulecraft.forecast.simulation import Simulation, eras_of
from hub.games.rulecraft.forecast.views import ForecastReport, forecast_report
from hub.games.rulecraft.forecast.worker import paired_runs
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.patching import commands as patches
from hub.games.rulecraft.patching.changes import Change, resolve_all
from hub.games.rulecraft.patching.events import RulesPublished
from hub.games.rulecraft.rules.ruleset import BASE_RULES
from hub.web.api.routes import adapter

# The templates that make a duel depend on others in the room.
WIDE_REACHING = (
    "teams",
    "raid-boss",
    "rematch-cooldown",
    "bounty",
    "refill",
    "trading",
    "class-change",
)
# Twenty triggers, of every moment that the templates use, and a sentence with a cooldown.
TWENTY_TRIGGERS = (
    *("hot-streak", "pity", "streak-breaker", "critical-hit", "second-wind", "consolation"),
    *("entry-fee", "wealth-tax", "basic-income", "shop-sword", "shop-potion", "level-for-sale"),
    *("jackpot", "quest-classes", "steal-a-win", "revenge", "rage-cooldown"),
)


def fresh_game(players):
    game = Game(People())
    game.apply(RulesPublished(BASE_RULES), 0)
    for number in range(players):
        game.apply(add_player(game, "Bot", [*BASE_RULES.classes][number % 3]), 0)
    return game


def scenario(*changes, players=18, minutes=20, game=None, now=0):
    """Each change is a template's id, or a change as the API takes it."""
    game = game or fresh_game(players)
    asked = [{"template": it} if isinstance(it, str) else it for it in changes]
    parsed = [Change.model_validate_json(json.dumps(it)) for it in asked]
    drafted = patches.preview(game, resolve_all(parsed, game.ruleset, "Sing"), now)
    return capture(game, drafted, now, minutes * 60_000)


def forecast(given, runs=20):
    """The report, as the API gives it."""
    made = report(given, [pair for _, pair in paired_runs(given, 0, range(runs))], 0)
    return adapter(ForecastReport).dump_python(forecast_report(made), by_alias=True)


def row(result, measure, klass=None):
    return next(it for it in result["rows"] if (it["measure"], it["class"]) == (measure, klass))


class Watched(Simulation):
    """One run with the draft. ``duels`` holds each one's time, rules, stashes and outcome."""

    def __init__(self, given):
        super().__init__(given, eras_of(given.drafted, given.clock_ms), "seed")
        self.duels = []
        self.figures = self.run()

    def play(self, bout):
        stashes = {it.id: it.stash_balance for it in self.sheets.values()}
        if outcome := super().play(bout):
            self.duels.append((self._now, self.ruleset, stashes, outcome))
        return outcome

    @property
    def outcomes(self):
        return [duel[-1] for duel in self.duels]
