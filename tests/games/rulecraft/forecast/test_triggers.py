"""What a forecast does with rules outside a duel, and what it owns up to."""

from dataclasses import replace

import pytest

from hub import locale
from hub.games.rulecraft.forecast.scenario import capture
from hub.games.rulecraft.game import Game
from hub.words import speaking
from tests.games.rulecraft.forecast.rooms import (
    TWENTY_TRIGGERS,
    Watched,
    forecast,
    scenario,
)
from tests.support.triggers import add, counter, duel, publish, trigger


def under(*blocks, **more):
    return scenario(*({"rule": it} for it in blocks), **more)


def held(run, name):
    return [it.counters.get(name, 0) for it in run.sheets.values()]


def sells(name, price, *actions, **more):
    enough = [[{"my": "chips"}, ">=", price]]
    return trigger(name, "use", add(-price, "chips"), *actions, when=enough, **more)


def test_the_benchmarks_mix_has_twenty_triggers():
    assert len(scenario(*TWENTY_TRIGGERS).drafted.triggers) == 20


@pytest.mark.parametrize(("more", "ticks"), [({}, 10), ({"minutes": 4}, 2), ({"uses": 3}, 3)])
def test_the_clock_ticks_until_the_bell_or_the_rules_end(more, ticks):
    tick = trigger("Tick", "clock", add(1, "age"), every=120, **more)
    assert set(held(Watched(under(counter("age"), tick, now=30_000)), "age")) == {ticks}


def test_a_draft_is_published_once():
    gift = trigger("Gift", "publish", add(2, "gems"))
    assert set(held(Watched(under(counter("gems"), gift)), "gems")) == {2}


def test_it_plays_on_from_what_the_rooms_triggers_remember(hub):
    a, b = hub.player("fighter"), hub.player("thief")
    publish(
        hub,
        counter("gems"),
        counter("pot", shared=True),
        trigger("Gift", "publish", add(100, "gems")),
        trigger("Tick", "clock", add(1, "gems"), every=120),
        trigger("First blood", "win", add(7, "pot"), uses=1, who={"klass": "fighter"}),
    )
    duel(hub, a, b, {"red": 2}, {"white": 1})
    game = hub.room[Game]
    run = Watched(capture(game, game.ruleset, 90_000, 180_000))
    assert held(run, "gems") == [102, 102]  # At 2:00 and 4:00, and no second gift.
    assert run.books().room.counters == game.triggers.room.counters == {"pot": 7}


def test_both_runs_of_a_pair_roll_the_same_dice():
    given = scenario("dice-bonus", minutes=5)
    result = forecast(replace(given, in_force=given.drafted), runs=2)
    assert all(it["with"] == it["without"] for it in result["rows"])


def test_bots_buy_and_play_an_item_that_no_template_sells():
    blast = trigger("Blast", "score", add({"my": "played:bomb", "times": -4}, "score", "them"))
    run = Watched(under(counter("bomb", item=True), sells("Shop", 1, add(1, "bomb")), blast))
    plays = [play for it in run.outcomes for each in it.rounds for play in each.plays.values()]
    assert {it.items for it in plays} == {(), ("bomb",)}
    assert max(held(run, "bomb")) <= 2


def test_ties_and_wealth_are_played_and_a_colour_is_owned_up_to():
    alms = trigger("Alms", "tie", add(1, "ties"), add(1, "chips", "poorest") | {"color": "red"})
    given = under(counter("ties"), alms, minutes=5)
    run = Watched(given)
    ties = sum(not it.winner for outcome in run.outcomes for it in outcome.rounds)
    assert sum(held(run, "ties")) == 2 * ties > 0
    said = " ".join(forecast(given, runs=1)["assumptions"])
    assert "'Alms' moves is not modelled" in said
    assert "the poorest for 'Alms'" in said


def test_the_report_names_what_it_could_not_model():
    given = under(
        counter("hat", item=True),
        sells("Hats", 1, add(1, "hat")),
        trigger("Cheer", "win", {"announce": "Hooray"}),
        trigger("Legend", "win", add(1, "chips"), when=[[{"my": "wins"}, ">", 900]]),
        trigger("Reds", "score", add({"my": "red"}, "score")),
        minutes=5,
    )
    result = forecast(given, runs=1)
    assert result["not_modelled"] == ["Hats", "Cheer", "Legend", "hat"]
    said = " ".join(result["assumptions"])
    for words in ("use for 'Hats'", "'Cheer' announces", "'Legend' never fired", "suit 'Reds'"):
        assert words in said


def test_it_names_our_own_rules_and_items_in_the_readers_language():
    idle = trigger("Prize", "win", add(1, "chips"), when=[[{"my": "wins"}, ">", 900]])
    given = under(counter("potion", item=True), idle, minutes=1)
    with speaking(locale.load("de")):
        assert forecast(given, runs=1)["not_modelled"] == ["Preis", "Trank"]
