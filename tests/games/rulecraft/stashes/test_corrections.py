"""Corrections move virtual chips back as far as they can."""

import pytest

from tests.games.rulecraft.stashes.room import (
    FIGHTER,
    THIEF,
    WIZARD,
    award,
    phones,
    players,
    started,
    stash,
    stashes,
)
from tests.support.phones import begin
from tests.support.triggers import duel


@pytest.fixture
def hub():
    return started()


@pytest.mark.parametrize("chips_moved", [True, False])
def test_a_void_takes_back_loot_bounty_and_level_and_restoring_returns_them(hub, chips_moved):
    a, b = players(hub, "fighter", "thief")
    for template, value in (("wins-per-level", 1), ("bounty", 2), ("consolation", None)):
        hub.patch(template, value)
    duel(hub, a, b, {"red": 3}, {"blue": 3, "white": 1})
    after = stashes(hub)
    void = hub.post("duels/1/void", {"chips_moved": chips_moved})
    assert (void["hand_back"], void["short"]) == ([], [])
    assert void["says"][0] == "A gives up 3 red chips and 1 white chip."
    assert stash(hub, a, b) == [FIGHTER, THIEF]
    hub.post("duels/1/restore")
    assert stashes(hub) == after
    assert hub.get("owed") == []


def test_whoever_lacks_the_colour_gives_another(hub):
    a, b = players(hub, "fighter", "thief")
    duel(hub, a, b, {"red": 2}, {"blue": 3})
    award(hub, a, -2)
    assert stash(hub, a, b) == [(3, 1, 0), (1, 1, 2)]
    hub.post("duels/1/void")
    assert stash(hub, a, b) == [(3, 0, 0), (1, 2, 2)]


def test_it_says_what_could_not_be_moved_and_its_undo_moves_only_what_was(hub):
    a, b = phones(hub, "fighter", "thief")
    duel(hub, a, b, {"red": 3}, {"blue": 3, "red": 1, "white": 1})
    award(hub, a, -6)
    before = stashes(hub)
    void = hub.post("duels/1/void")
    assert void["short"] == [{"giver": a.id, "taker": b.id, "chips": 1}]
    told = "A could not spare 1 more chip, so B goes without."
    assert told in void["says"]
    assert told in b.sees("corrections")
    assert told in hub.client.get("/duels/1").text
    assert [it["stash_estimate"] for it in hub.get("players")] == [0, 4]
    hub.post("duels/1/restore")
    assert stashes(hub) == before


def test_a_level_chip_that_could_not_be_taken_back_is_not_paid_twice(hub):
    a, b = players(hub, "fighter", "thief")
    hub.patch("wins-per-level", 1)
    duel(hub, a, b, {"red": 2}, {"blue": 1})
    award(hub, a, -10)
    assert hub.post("duels/1/void")["short"] == [{"giver": a.id, "taker": "bank", "chips": 1}]
    hub.post("duels/1/restore")
    assert stash(hub, a) == (0, 0, 0)


def test_an_amendment_comes_to_the_duel_as_it_should_have_been_and_can_be_undone(hub):
    twin = started()
    a, b, c = players(hub, "fighter", "thief", "wizard")
    players(twin, "fighter", "thief", "wizard")
    duel(hub, a, b, {"red": 2}, {"blue": 3})
    first = stashes(hub)
    right = {
        "a": a.id,
        "b": c.id,
        "rounds": [{"a": {"red": 1, "blue": 1}, "b": {"white": 3, "red": 1}}],
    }
    hub.post("duels/1/amend", right)
    twin.post("duels", right)
    assert stashes(hub) == stashes(twin) != first
    hub.post("duels/1/revert", {"version": 1})
    assert stashes(hub) == first


def test_an_amendment_that_leaves_the_pool_alone_leaves_the_picks_alone(hub):
    a, b = phones(hub, "fighter", "thief")
    begin(a, b)
    a.do("bid", red=2)
    b.do("bid", blue=3)
    a.do("pick", blue=3)
    rounds = [{"a": {"red": 2}, "b": {"blue": 3}, "ruling": {"a": 1}}]
    amended = hub.post("duels/1/amend", {"a": a.id, "b": b.id, "rounds": rounds})
    assert (amended["says"][0], stash(hub, a)) == ("No chips move.", (1, 1, 4))


def test_a_merge_joins_two_stashes_less_one_bag_and_can_be_undone(hub):
    a, b, twice = players(hub, "fighter", "thief", "wizard")
    duel(hub, a, b, {"red": 2}, {"blue": 3})
    award(hub, twice, 1)
    before = stashes(hub)
    hub.post(f"players/{twice.id}/merge", {"into": a.id})
    assert stashes(hub) == {a.id: (3, 2, 2), b.id: before[b.id]}
    hub.post(f"players/{twice.id}/unmerge")
    assert stashes(hub) == before


def test_a_void_made_during_a_merge_holds_after_it(hub):
    a, b, other = players(hub, "fighter", "thief", "wizard")
    duel(hub, a, b, {"red": 2}, {"blue": 3})
    hub.post(f"players/{a.id}/merge", {"into": other.id})
    hub.post("duels/1/void")
    hub.post(f"players/{a.id}/unmerge")
    assert stash(hub, a, b, other) == [FIGHTER, THIEF, WIZARD]


def test_a_merge_that_cannot_take_back_the_spare_bag_tells_the_moderators(hub):
    a, twice = players(hub, "fighter", "fighter")
    award(hub, a, -4)
    award(hub, twice, -3)
    hub.post(f"players/{twice.id}/merge", {"into": a.id})
    assert stashes(hub) == {a.id: (0, 0, 0)}
    assert "could not move 2 of the chips" in hub.alerts[0]


def test_undoing_a_merge_drops_a_duel_that_was_staked_with_the_others_chips(hub):
    a, b, other = phones(hub, "thief", "thief", "fighter")
    begin(a, b)
    hub.post(f"players/{a.id}/merge", {"into": other.id})
    other.do("bid", red=3)
    b.do("bid", blue=3, red=1, white=1)
    hub.post(f"players/{a.id}/unmerge")
    hub.wait(30)
    assert hub.duels == []
    assert stash(hub, a, b, other) == [THIEF, THIEF, FIGHTER]
