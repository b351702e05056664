"""Duels by phone for virtual chips."""

import re

import pytest

from tests.games.rulecraft.stashes.room import (
    FIGHTER,
    THIEF,
    award,
    phones,
    started,
    stash,
    stashes,
)
from tests.support.bench import Bench
from tests.support.phones import Phone, begin, words
from tests.support.triggers import add, duel, publish, trigger


@pytest.fixture
def hub():
    return started()


def decided(hub, with_thief=False):
    """The fighter wins a pool of three reds, a white and two blues."""
    a, b, c = phones(hub, "fighter", "thief", "thief")
    begin(a, b)
    if with_thief:
        c.do("pickpocket")
    a.do("bid", red=3)
    b.do("bid", white=1, blue=2)
    return a, b, c


def test_nobody_bids_a_colour_that_they_lack_even_after_a_tie(hub):
    a, b = phones(hub, "thief", "thief")
    begin(a, b)
    assert "1 red chip, 1 white chip and 3 blue chips" in a.refusal("bid", red=2)
    a.do("bid", red=1, blue=2)
    b.do("bid", blue=3)
    assert "1 white chip and 1 blue chip" in a.refusal("bid", red=1)
    b.refusal("bid", blue=1)
    a.do("bid", white=1, blue=1)
    b.do("bid", red=1)
    hub.wait(10)
    assert stash(hub, a, b) == [(0, 0, 5), (2, 2, 1)]


def test_an_illusion_needs_a_white_in_the_stash(hub):
    a, b = phones(hub, "wizard", "thief")
    begin(a, b)
    a.do("bid", white=3)
    b.do("bid", blue=1)
    assert "no more chips to add" in a.refusal("illusion", white=1)
    a.do("illusion", white=-1)
    a.do("keep")
    a.do("pick", blue=1)
    assert stash(hub, a, b) == [(1, 2, 2), (1, 2, 2)]


def test_a_pickpocket_needs_a_blue_and_cannot_use_it_twice(hub):
    a, b, c, d = phones(hub, "fighter", "fighter", "thief", "thief")
    hub.patch("trading")
    hub.post("trades", {"a": c.id, "b": d.id, "a_gives": {"blue": 3}})
    begin(a, b)
    assert "you have none" in c.refusal("pickpocket")
    d.do("pickpocket")
    assert "another duel" in d.refusal("challenge", opponent=c.id)
    assert hub.refusal("trades", {"a": d.id, "b": c.id, "a_gives": {"blue": 6}})[0] == 409
    entered = {"a": d.id, "b": c.id, "rounds": [{"a": {"blue": 6}, "b": {"red": 1}}]}
    assert "in a duel by phone" in hub.refusal("duels", entered)[1]
    award(hub, d, -20)
    assert stash(hub, d) == (0, 0, 1)


def test_the_thief_picks_first_and_then_the_winner(hub):
    a, b, c = decided(hub, with_thief=True)
    assert "Pickpocket! Take 2 chips." in c.sees("arena")
    assert "C, the pickpocket, picks first." in a.sees("arena")
    assert "not your turn" in a.refusal("pick", red=1)
    assert "not on offer" in c.refusal("pick", blue=1)
    c.refusal("pick", red=3)
    c.refusal("pick")
    c.do("pick", white=1)  # Only reds are left for the second, so it is not asked for.
    assert "You won! Take 3 chips." in a.sees("arena")
    b.refusal("pick", red=1)
    assert hub.duels == []
    a.do("pick", blue=1)
    a.do("pick", blue=2)
    assert stash(hub, a, b, c) == [(0, 1, 4), (3, 0, 1), (2, 2, 2)]
    assert "From the pool" in b.sees("result")
    assert "over" in a.refusal("pick", red=1)


def test_a_restart_keeps_what_was_picked_and_the_rest_is_picked_for_them(tmp_path):
    hub = started(tmp_path / "rulecraft.db")
    a, b, _ = decided(hub)
    a.do("pick", blue=1)
    hub.wait(9)
    hub.restart()
    hub.wait(9)
    assert "Take 3 chips" in a.sees("arena")
    hub.wait(1)
    assert stash(hub, a, b) == [(3, 1, 2), (1, 1, 2)]


@pytest.mark.parametrize("upset", ["emergency", "bell", "left"])
def test_nothing_calls_off_a_duel_that_has_its_winner(hub, upset):
    a, _, c = decided(hub)
    assert "has its winner" in c.refusal("pickpocket")
    assert hub.get("duels/live") == []
    if upset == "emergency":
        hub.post(
            "patches", {"title": "Now", "changes": [{"template": "refill"}], "emergency": True}
        )
    else:
        hub.post("game/end" if upset == "bell" else f"players/{a.id}/leave")
    hub.wait(0.1)
    hub.wait(90)
    assert [it["winner"] for it in hub.duels] == [a.id]


def test_a_concession_is_picked_over_without_the_bid_that_was_never_shown(hub):
    a, b = phones(hub, "thief", "thief")
    begin(a, b)
    a.do("bid", blue=2)
    b.do("bid", red=1, white=1)
    a.do("bid", red=1)
    b.do("concede")
    hub.wait(3)
    a.do("pick", red=1, white=1)
    assert stash(hub, a, b) == [(2, 2, 2), (0, 0, 4)]


def test_practice_has_its_picks_and_moves_nothing():
    hub = Bench()
    hub.post("game/settings", {"chips": "virtual"})
    a, b, _ = decided(hub)
    a.do("pick", blue=2, red=2)
    assert "Everyone keeps the chips" in a.sees("result")
    assert stash(hub, a, b) == [FIGHTER, THIEF]


def test_a_fee_cannot_be_bid_but_leaves_one_chip_to_bid(hub):
    a, b = phones(hub, "fighter", "thief")
    hub.patch("entry-fee")
    award(hub, b, -4)
    begin(a, b)
    assert "only 4 chips" in a.refusal("bid", red=3, white=1, blue=1)
    a.do("bid", red=3, white=1)
    b.do("bid", blue=1)
    hub.wait(10)
    assert [sum(it) for it in stash(hub, a, b)] == [3, 1]


def test_nothing_that_others_see_or_take_depends_on_a_sealed_bid():
    def seen(**bid):
        hub = started()
        a, b, c = phones(hub, "fighter", "thief", "wizard")
        (key,) = publish(hub, trigger("Mug", "use", {"take": 2, "of": "chips"}))
        begin(a, b)
        a.do("bid", **bid)
        before = stashes(hub), b.open_stream()()["arena"], c.get("/play/opponents").text
        assert c.post("use", rule=key, on=a.id).status_code == 200
        return before, stashes(hub), c.sees("lately")

    assert seen(red=1) == seen(red=3, white=1, blue=1)


def test_a_bid_whose_chips_are_taken_is_made_again_but_revealed_chips_are_safe(hub):
    a, b = phones(hub, "fighter", "wizard")
    begin(a, b)
    a.do("bid", red=1, blue=1)
    hub.wait(59)
    award(hub, a, -1)
    hub.wait(5)
    assert "Bid again." in a.sees("arena")
    a.do("bid", red=2)
    b.do("bid", white=1)
    award(hub, a, -10)
    assert stash(hub, a) == (2, 0, 0)


def test_a_duel_whose_player_has_been_emptied_ends_at_once(hub):
    a, b = phones(hub, "fighter", "wizard")
    begin(a, b)
    a.do("bid", red=1)
    award(hub, a, -5)
    hub.wait(0.1)
    assert "lost the chips for it" in b.sees("arena")


def test_a_player_with_no_chips_is_told_what_they_can_do(hub):
    (a,) = phones(hub, "fighter")
    publish(hub, trigger("Tax", "clock", add(-1, "chips"), every=600))
    award(hub, a, -5)
    assert "Ask for a patch" in a.sees("arena")
    for template in ("refill", "trading", "basic-income"):
        hub.patch(template)
    told = a.sees("arena")
    assert all(it in told for it in ("refill of 3 chips", "trade you some", "Basic income"))
    assert "Tax" not in told


def test_no_page_speaks_of_estimates_or_of_handing_chips_over(hub):
    a, b, c = phones(hub, "fighter", "thief", "wizard")
    for template in ("refill", "trading", "consolation", "wealth-tax"):
        hub.patch(template)
    hub.patch("wins-per-level", 1)
    duel(hub, a, c, {"red": 2}, {"white": 1})
    begin(a, b)
    a.do("bid", red=2)
    b.do("bid", blue=1)
    hub.wait(10)
    hub.post("duels/1/void")
    award(hub, c, -9)
    paths = f"""console desk desk/{a.id} desk/{c.id} people balance duels duels/1 duels/2 log rules
        projector print/sheets patches enter-duel"""
    shown = {it: hub.client.get(f"/{it}") for it in paths.split()}
    shown |= {it.id: it.get("/play") for it in (a, b, c)} | {"join": Phone(hub).get("/play")}
    real = (
        r"estimate|hand(s|ed)? (\w+ ){0,2}(over|back)|\bowe[sd]?\b|sticker|about \d+ chip|"
        r"desk (gives|takes)|collect (your|\d)|your fist"
    )
    assert {it.status_code for it in shown.values()} == {200}
    found = {path: re.search(real, words(it.text), re.I) for path, it in shown.items()}
    assert {
        path: it.string[it.start() - 50 : it.end() + 30] for path, it in found.items() if it
    } == {}
