"""The bots play by the real rules, and use whatever a patch gives them."""

import sys
from copy import copy
from dataclasses import replace
from functools import cache
from itertools import count
from random import Random

import pytest

from hub.games.rulecraft.forecast.simulation import Simulation, eras_of
from hub.games.rulecraft.patching.catalogue import TEMPLATES
from hub.games.rulecraft.rules.blocks import Permission
from hub.games.rulecraft.rules.caused import NOTHING
from hub.games.rulecraft.rules.duel import is_about
from hub.games.rulecraft.rules.scoring import Matchup
from hub.games.rulecraft.rules.verdict import judge
from hub.games.rulecraft.standings.tally import characters_of, copy_of, count_outcome
from tests.games.rulecraft.forecast.rooms import (
    TWENTY_TRIGGERS,
    WIDE_REACHING,
    Watched,
    forecast,
    fresh_game,
    row,
    scenario,
)
from tests.support.triggers import add, counter, trigger


def bonus(who, per="once", **more):
    effect = {"effect": "bonus", "points": 2, "per": per}
    return {"rule": {"block": "sentence", "name": "Luck", "who": who, "effect": effect, **more}}


PARTICULAR = [
    bonus({"player": 2}),
    bonus({"leader": True}),
    bonus({"in_team": True}),
    bonus({"klass": "thief"}, "level-gap"),
    bonus({}, when={"against": {"player": 4}, "after_tie": True}),
]


def rules(*blocks):
    return [{"rule": it} for it in blocks]


def limited(power, **limits):
    effect = {"effect": "permission", "power": power}
    return {"block": "sentence", "name": "Knack", "who": {}, "effect": effect, **limits}


# What no template says.
UNUSUAL = rules(
    counter("fame"),
    trigger("Small stakes", "start", {"set": 2, "to": "max-bid"}, cooldown=200),
    trigger("Fluke", "score", {"outcome": "win"}, when=[[{"dice": 10}, "=", 1]]),
    trigger("Fall", "lose", add(-1, "level"), when=[[{"my": "level"}, "=", {"top": "level"}]]),
    trigger("Swag", "pickpocket", add({"my": "chips", "before": True}, "fame")),
    trigger("Party", "level-up", add(1, "chips", "class"), add({"dice": 3}, "fame", "team")),
    limited("illusion", uses=2),
    limited("pickpocket", cooldown=300),
)
EVERY_TEMPLATE = [it for it in TEMPLATES if it != "guilds"]


def held_by(memory):
    """``asdict`` would copy every value, which takes far longer than the duels."""
    return {it: getattr(memory, it) for it in memory.__dataclass_fields__}


class Checked(Watched):
    """Settles each duel again as a moderator's entry, with the same dice, on copies."""

    def play(self, bout):
        books, dice = self.books(), copy(self.dice)
        books = replace(books, sheets=copy_of(books.sheets), room=books.room.copy())
        matchup = Matchup(self.ruleset, bout.sides, books)

        def roll(_, sides):
            return 1 + int(dice.random() * sides)

        if not (outcome := super().play(bout)):
            assert matchup.begun(roll).refusal()
            return None
        plays = [it.plays for it in outcome.rounds]
        entered = matchup.settle(plays, outcome.thief, outcome.conceded, roll)
        assert replace(entered, caused=NOTHING, began_ms=None) == outcome
        count_outcome(books.sheets, entered, books.clock_ms, books.room)
        assert self.told(books) == self.told(self.books())
        return outcome

    def told(self, books):
        """A run counts uses only where they are limited, and keeps time only for triggers."""
        keys = [it.key for it in self.ruleset.programs if it.is_limited]
        unkept = {"fired": None} | ({} if self.ruleset.has_memory else {"idle_since_ms": None})
        memories = (books.room, *books.sheets.values())
        return [(held_by(it) | unkept, [*map(it.fired.get, keys)]) for it in memories]


@pytest.mark.parametrize(
    "changes",
    [
        *([it] for it in TEMPLATES),
        pytest.param(EVERY_TEMPLATE, id="every template"),
        pytest.param(["guilds", *TWENTY_TRIGGERS], id="twenty triggers"),
        pytest.param(["teams", *PARTICULAR], id="particular"),
        pytest.param(["teams", *UNUSUAL], id="unusual"),
    ],
    ids=str,
)
def test_every_duel_is_legal_affordable_and_settled_as_a_moderators_entry_would_be(changes):
    run = Checked(scenario(*changes))
    assert len(run.duels) > 40
    for _, _, stashes, outcome in run.duels:
        for side, party in outcome.sides.items():
            assert sum(it.plays[side].hand.size for it in outcome.rounds) <= stashes[party[0].id]


NEEDS = {"team-loot": ["teams"]}


def sheets_after(*changes):
    return Watched(scenario(*changes, minutes=45)).sheets


sheets_without_it = cache(sheets_after)


def test_the_same_rules_give_the_same_play():
    assert sheets_after() == sheets_without_it()


@pytest.mark.parametrize("template", sorted(TEMPLATES.keys() - {"house-rule"}))
def test_every_template_changes_the_play(template):
    needs = NEEDS.get(template, [])
    assert sheets_after(*needs, template) != sheets_without_it(*needs)


def test_thieves_trail_in_the_base_game():
    result = forecast(scenario(players=50, minutes=60), runs=20)
    for measure in ("top_level", "win_rate"):
        thief, *others = (row(result, measure, it)["with"] for it in ("thief", "fighter", "wizard"))
        assert all(thief["high"] < other["low"] for other in others)


def test_a_refill_clearly_leaves_fewer_players_out_of_chips():
    change = row(forecast(scenario("refill", minutes=30)), "out_of_chips")["difference"]
    assert change["clear"]
    assert change["mean"] < 0


def test_a_house_rule_is_listed_and_changes_nothing():
    result = forecast(scenario("house-rule", minutes=5))
    assert result["not_modelled"] == ["Sing"]
    assert all(it["with"] == it["without"] for it in result["rows"])
    assert result["headline"].startswith("The draft makes no clear difference")


def test_a_timed_rule_runs_out():
    run = Watched(scenario(bonus({}, minutes=10), now=60_000))
    for now, _, _, outcome in run.duels:
        labels = [term.label for term in outcome.rounds[0].terms["a"]]
        assert ("Luck" in labels) == (now < 660_000)


def test_nobody_meets_again_within_the_cooldown():
    last = {}
    for now, _, _, outcome in Watched(scenario("rematch-cooldown", players=6)).duels:
        pair = frozenset(outcome.duellists)
        assert now - last.get(pair, -120_000) >= 120_000
        last[pair] = now


def test_parties_of_three_take_on_the_boss():
    raids = [it for it in Watched(scenario("raid-boss")).outcomes if it.sides["b"][0].boss]
    assert {(len(it.sides["a"]), it.sides["b"][0].level) for it in raids} == {(3, 10)}


def test_a_new_class_fills_with_no_rule_for_class_changes():
    assert Watched(scenario("new-class", "class-change")).figures["class_size:paladin"] > 0
    alone = forecast(scenario("new-class"), runs=1)
    assert row(alone, "class_size", "paladin")["with"]["mean"] > 0
    assert any("joining a new class" in it for it in alone["assumptions"])
    assert not any(it.startswith("Nobody is a paladin") for it in alone["assumptions"])


def test_it_plays_on_from_the_sheets_and_leaves_them_alone():
    game = fresh_game(6)
    game.players[3].level = 30
    assert Watched(scenario(game=game)).figures["top_level:thief"] >= 30
    assert [(it.wins, it.box) for it in game.players.values()] == [(0, [])] * 6


def test_a_room_without_chips_plays_no_duels():
    game = fresh_game(3)
    for sheet in game.players.values():
        sheet.chips_gained = -9
    result = forecast(scenario(game=game), runs=1)
    assert row(result, "duels")["with"]["mean"] == 0
    assert row(result, "win_rate", "thief")["with"] is None


def pickpockets(**who):
    effect = {"effect": "permission", "power": "pickpocket"}
    return {"rule": {"block": "sentence", "name": "Light fingers", "who": who, "effect": effect}}


class Always(Random):
    def __init__(self, share):
        self.random = lambda: share


class Recounted(Watched):
    """Before each duel, compares what the run has kept up with a count of the whole room."""

    def play(self, bout):
        everyone, busy = characters_of(self.sheets, self.ruleset), bout.sides["a"]
        assert self.cast.characters == everyone
        for name, result in judge(self.sheets.values(), self.ruleset.classes).classes.items():
            assert self.cast.strength(name) == (result.top_level, result.players)
        free = {
            it
            for rule in self.ruleset.sentences
            for it in everyone.values()
            if rule.effect == Permission("pickpocket") and is_about(rule.who, it)
            if it not in busy and self.sheets[it.id].stash_estimate
        }
        draws = (Always((n + 0.5) / len(everyone)) for n in range(len(everyone)))
        assert {self.cast.free_thief(busy, it) for it in draws} == (free or {None})
        return super().play(bout)


@pytest.mark.parametrize(
    "changes",
    [
        ["trading", "pickpocket-wins", bonus({}, minutes=10)],
        [*WIDE_REACHING, "new-class", pickpockets(leader=True), pickpockets(min_level=2)],
        [*TWENTY_TRIGGERS, *UNUSUAL],
    ],
)
def test_what_is_kept_of_the_room_is_what_a_count_would_find(changes):
    assert len(Recounted(scenario(*changes, minutes=30)).duels) > 100


def lines_run_for_a_duel(changes, players):
    """Lines and not calls, since a comprehension can look through the room without a call."""
    given = scenario(*changes, players=players, minutes=10)
    eras, lines = eras_of(given.drafted, 0), count()

    def trace(*_):
        next(lines)
        return trace

    runs = [Simulation(given, eras, str(seed)) for seed in range(max(1, 80 // players))]
    before = sys.gettrace()
    sys.settrace(trace)
    try:
        duels = sum(run.run()["duels"] for run in runs)
    finally:
        sys.settrace(before)
    return next(lines) / duels


@pytest.mark.parametrize(
    "changes",
    [[], WIDE_REACHING, ["guilds", *TWENTY_TRIGGERS]],
    ids=["base rules", "patched", "triggers"],
)
def test_a_duel_is_no_more_work_in_a_large_room(changes):
    assert lines_run_for_a_duel(changes, 160) < 1.05 * lines_run_for_a_duel(changes, 20)
