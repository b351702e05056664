"""Bots price rules that they have never seen."""

from random import Random

import pytest

from hub.games.rulecraft.bots.worth import Worth
from hub.games.rulecraft.rules.engine.books import Pad
from tests.games.rulecraft.forecast.rooms import fresh_game, scenario
from tests.support.triggers import add, counter, trigger

FIGHTER, WIZARD, THIEF = 1, 2, 3


def room(*blocks, chips=12, **counters):
    game = fresh_game(3)
    for sheet in game.players.values():
        sheet.starting_chips, sheet.counters = chips, dict(counters)
    ruleset = scenario(*({"rule": it} for it in blocks), game=game).drafted
    return Worth(ruleset), Pad(game.books(0), ruleset)


def choices(worth, pad, player=FIGHTER):
    me, rng = pad.books.characters[player], Random(1)
    chosen = (worth.choose_use(pad, me, [*pad.books.sheets], rng) for _ in range(30))
    return {(program.name, them) for program, them in filter(None, chosen)}


def buy(price, *actions):
    return trigger("Buy", "use", add(-price, "chips"), *actions)


def holding(on, *actions, least=1, **more):
    return trigger("Charm", on, *actions, when=[[{"my": "gem"}, ">=", least]], **more)


GEM, A_GEM = counter("gem"), add(1, "gem")
ONE_USE = holding("score", add(3, "score"), add(-1, "gem"))


@pytest.mark.parametrize(
    ("blocks", "is_bought"),
    [
        ([buy(5, add(1, "level"))], True),
        ([buy(9, add(1, "places"))], False),
        ([buy(10, add(9, "level"))], False),  # It would be left with too few to duel.
        ([buy(1, add({"dice": 6}, "chips"))], True),
        ([buy(6, add({"dice": 6}, "chips"))], False),
        ([GEM, buy(1, A_GEM)], False),
        ([GEM, buy(6, A_GEM), holding("score", add(1, "score"))], True),
        ([GEM, buy(1, A_GEM), holding("score", add(-1, "score"))], False),
        ([GEM, buy(6, A_GEM), holding("clock", add(1, "chips"), every=30)], True),
        ([GEM, buy(1, A_GEM), ONE_USE], True),
        ([GEM, buy(6, A_GEM), ONE_USE], False),
        ([GEM, buy(2, A_GEM), holding("use", add(1, "level"), add(-3, "gem"), least=3)], True),
    ],
)
def test_it_buys_what_is_worth_its_price(blocks, is_bought):
    assert (("Buy", None) in choices(*room(*blocks))) == is_bought


def test_it_buys_no_second_of_what_works_once():
    assert not choices(*room(GEM, buy(2, A_GEM), holding("score", add(1, "score")), gem=1))


def test_it_spends_what_it_has_saved_up():
    swap = holding("use", add(1, "level"), add(-3, "gem"), least=3)
    assert choices(*room(GEM, swap, gem=3)) == {("Charm", None)}


def test_only_those_whom_a_thing_helps_buy_it():
    shop = room(GEM, buy(2, A_GEM), holding("score", add(2, "score"), who={"klass": "thief"}))
    assert [bool(choices(*shop, it)) for it in (FIGHTER, THIEF)] == [False, True]


def test_it_robs_whom_it_may_and_gives_nothing_away():
    rob = trigger("Rob", "use", {"take": 2, "of": "chips"}, against={"klass": "wizard"})
    tip = trigger("Tip", "use", add(2, "chips", "them"))
    assert choices(*room(rob, tip)) == {("Rob", WIZARD)}


@pytest.mark.parametrize(
    ("points", "lead", "played"), [(3, 0, ("gem",)), (3, 5, ()), (3, -9, ()), (-3, 0, ())]
)
def test_it_plays_an_item_where_that_may_turn_the_round(points, lead, played):
    effect = trigger("Glow", "score", add({"my": "played:gem", "times": points}, "score"))
    worth, pad = room(counter("gem", item=True), effect, gem=2)
    assert worth.choose_items(pad.sheet(1), pad.books.characters[1], lead) == played
