"""Bags, entered duels, levels, the desk and triggers move virtual chips by themselves."""

import pytest

from tests.games.rulecraft.stashes.room import (
    FIGHTER,
    THIEF,
    WIZARD,
    award,
    players,
    started,
    stash,
    stashes,
)
from tests.support.bench import Bench
from tests.support.phones import Phone, words
from tests.support.triggers import add, counter, duel, publish, trigger


@pytest.fixture
def hub():
    return started()


def entry(a, b, *rounds, **more):
    return {"a": a.id, "b": b.id, "rounds": [{"a": x, "b": y} for x, y in rounds], **more}


def test_whoever_came_before_the_choice_gets_a_bag_and_keeps_their_awards():
    hub = Bench()
    a, b = players(hub, "fighter", "wizard")
    award(hub, b, 2)
    assert stashes(hub) == {}
    for chips in ("virtual", "real", "virtual"):
        hub.post("game/settings", {"chips": chips})
    (c,) = players(hub, "thief")
    assert stash(hub, a, b, c) == [FIGHTER, (1, 5, 1), THIEF]


def test_mending_a_check_in_swaps_the_bag_and_a_change_of_class_does_not(hub):
    (a,) = players(hub, "fighter")
    hub.post(f"players/{a.id}/recast", {"class": "wizard"})
    assert stash(hub, a) == WIZARD
    hub.patch("class-change")
    hub.post(f"players/{a.id}/class", {"class": "thief"})
    assert stash(hub, a) == WIZARD


def test_an_entered_duel_is_divided_as_if_nobody_chose(hub):
    a, b, c = players(hub, "fighter", "wizard", "thief")
    hub.post("duels", entry(a, b, ({"red": 3}, {"white": 2, "blue": 1}), thief=c.id))
    # The thief takes two reds. Of the five left, the fighter takes a red and then two whites.
    assert stash(hub, a, b, c) == [(1, 3, 1), (1, 1, 2), (3, 1, 2)]


def test_an_entered_duel_needs_every_chip_that_it_names(hub):
    a, b, c = players(hub, "thief", "wizard", "thief")
    one = {"white": 1}
    status, sentence = hub.refusal("duels", entry(a, b, ({"red": 2}, one)))
    assert status == 409
    assert "needs 2 red chips from A, who has 1 red chip to spare" in sentence
    hub.refusal("duels", entry(a, b, (one, one), ({"white": 1, "blue": 1}, one)))
    for bid, illusion in ((3, 1), (4, -1)):
        rounds = [{"a": one, "b": {"white": bid}, "illusion": {"b": illusion}}]
        hub.refusal("duels", {"a": a.id, "b": b.id, "rounds": rounds})
    duel(hub, c, a, {"blue": 3}, {"blue": 3, "red": 1})
    hub.post("duels", entry(a, b, ({"blue": 2}, one)))
    award(hub, c, -10)
    assert "blue" in hub.refusal("duels", entry(a, b, ({"blue": 2}, one), thief=c.id))[1]


def test_when_both_concede_nothing_moves(hub):
    a, b, c = players(hub, "thief", "wizard", "thief")
    hub.post("duels", entry(a, b, ({"red": 1}, {"white": 1}), conceded="both", thief=c.id))
    assert stash(hub, a, b, c) == [THIEF, WIZARD, THIEF]


def test_a_captain_stakes_for_the_team_and_its_loot_is_split(hub):
    a, b, c = players(hub, "fighter", "wizard", "thief")
    hub.patch("teams")
    hub.patch("team-loot")
    hub.post("teams", {"members": [a.id, b.id]})
    sides = {"a": [a.id, b.id]}
    hub.refusal("duels", entry(a, c, ({"white": 2}, {"blue": 1}), sides=sides))
    hub.post("duels", entry(a, c, ({"red": 3, "white": 1}, {"blue": 2}), sides=sides))
    assert stash(hub, a, b, c) == [(2, 0, 1), (2, 4, 1), THIEF]


def test_levels_and_bounties_are_paid_in_the_class_colour_and_nothing_is_owed(hub):
    a, b = players(hub, "thief", "wizard")
    hub.patch("wins-per-level", 1)
    hub.patch("bounty")
    duel(hub, a, b, {"blue": 2}, {"blue": 1})
    assert stash(hub, a, b) == [(1, 1, 6), (1, 3, 1)]
    award(hub, a, 0, levels=1)
    assert hub.sheet(a)["stash_estimate"] == 8
    assert hub.get("owed") == []


def test_a_refill_is_only_for_an_empty_stash(hub):
    (a,) = players(hub, "wizard")
    hub.patch("refill")
    assert hub.refusal(f"players/{a.id}/refill")[0] == 409
    award(hub, a, -9)
    assert (stash(hub, a), hub.sheet(a)["stash_debt"]) == ((0, 0, 0), 0)
    assert hub.post(f"players/{a.id}/refill")["stash"] == {"red": 0, "white": 3, "blue": 0}


@pytest.mark.parametrize("chips", [2, -2, -9])
def test_undoing_an_award_returns_the_very_chips(hub, chips):
    (a,) = players(hub, "fighter")
    award(hub, a, chips)
    assert sum(stash(hub, a)) == max(0, 5 + chips)
    award(hub, a, -chips, undo=True)
    assert stash(hub, a) == FIGHTER


def test_a_trade_moves_chosen_chips_or_else_the_least_liked(hub):
    a, b = players(hub, "fighter", "thief")
    hub.patch("trading")
    both = {"a": a.id, "b": b.id}
    assert hub.refusal("trades", {**both, "a_gives": 6, "b_gives": 2})[0] == 409
    assert hub.refusal("trades", {**both, "a_gives": {"blue": 2}})[0] == 409
    hub.post("trades", {**both, "a_gives": 1, "b_gives": 2})
    assert stash(hub, a, b) == [(4, 2, 0), (0, 0, 4)]
    hub.post("trades", {**both, "a_gives": 2, "b_gives": 1, "undo": True})
    assert stash(hub, a, b) == [FIGHTER, THIEF]
    hub.post("trades", {**both, "a_gives": {"red": 3}, "b_gives": {"blue": 1}})
    assert stash(hub, a, b) == [(0, 1, 2), (4, 1, 2)]


def test_triggers_are_held_to_their_colour_and_effects_say_what_came_of_it(hub):
    a, b = players(hub, "fighter", "thief")
    publish(
        hub,
        trigger("Toll", "win", {"take": 3, "of": "chips", "color": "white"}),
        trigger("Alms", "lose", add(2, "chips") | {"color": "red"}),
        trigger("Tithe", "win", add(-4, "chips") | {"color": "blue"}),
    )
    effects = duel(hub, a, b, {"red": 2}, {"blue": 1})["effects"]
    assert [(it["player"], it["amount"], it["color"]) for it in effects] == [
        (b.id, -1, "white"),
        (a.id, 1, "white"),
        (b.id, 2, "red"),
        (a.id, -1, "blue"),
    ]
    assert stash(hub, a, b) == [(3, 2, 0), (3, 0, 3)]
    assert [it["stash_estimate"] for it in hub.get("players")] == [5, 6]


def test_winner_takes_all_takes_the_pool_itself(hub):
    a, b = players(hub, "fighter", "thief")
    hub.patch("winner-takes-all")
    duel(hub, a, b, {"red": 2}, {"blue": 3})
    assert stash(hub, a, b) == [(3, 1, 4), (1, 1, 0)]


def test_a_price_in_one_colour_needs_that_colour(hub):
    a, b = players(hub, "fighter", "thief")
    price, affords = add(-2, "chips") | {"color": "red"}, [[{"my": "chips"}, ">=", 2]]
    shop = trigger("Axe", "use", price, add(1, "axe"), when=affords)
    _, key = publish(hub, counter("axe"), shop)
    assert "2 red chips" in hub.refusal(f"players/{b.id}/use", {"rule": key})[1]
    assert "Only if you have 2 red chips." in Phone(hub, b).sees("shop")
    hub.post(f"players/{a.id}/use", {"rule": key})
    assert stash(hub, a, b) == [(1, 1, 1), THIEF]


def test_the_clock_pays_and_a_box_that_a_rule_fills_earns_its_chip(hub):
    (a,) = players(hub, "wizard")
    publish(hub, trigger("Drip", "clock", add(-1, "chips"), add(5, "places"), every=10))
    hub.wait(10)
    assert (stash(hub, a), hub.sheet(a)["level"]) == ((1, 4, 0), 2)


def test_a_table_seats_nobody(hub):
    a, b = players(hub, "fighter", "thief")
    table = hub.table()
    table.tap("a", a)
    assert table.cues[0] == "refused"
    table.play(a, b, {"red": 3}, {"blue": 1})
    assert hub.duels == []
    assert "Duel on your phone" in hub.client.get("/table/t1").text
    assert "virtual" in [it["check"] for it in hub.get("readiness")["problems"]]


def test_a_full_box_earns_its_chip_even_if_a_rule_takes_the_level(hub):
    a, b = players(hub, "thief", "wizard")
    hub.patch("wins-per-level", 1)
    publish(hub, trigger("Humble", "win", add(-1, "level")))
    duel(hub, a, b, {"blue": 2}, {"blue": 1})
    assert (hub.sheet(a)["level"], stash(hub, a)) == (1, (1, 1, 4))


def test_an_empty_stash_needs_a_moderator_only_until_its_player_may_refill(hub):
    (a,) = players(hub, "fighter")
    award(hub, a, -5)
    assert "Needs a moderator Out of chips: A" in words(hub.client.get("/console").text)
    hub.post("patches", {"title": "Refills", "changes": [{"template": "refill"}]})
    assert "Needs a moderator" not in hub.client.get("/console").text
