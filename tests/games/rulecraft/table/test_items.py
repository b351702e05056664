"""Items dropped in a tray with a bid."""

import pytest

from tests.support.bench import Bench
from tests.support.items import brew, give, item_tag, potions
from tests.support.phones import words
from tests.support.triggers import add, trigger


@pytest.fixture(params=["slot", "flat"])
def table(hub, request):
    return hub.table(flat=request.param == "flat")


def bid(table, a=1, b=1):
    table.drop("a", blue=a)
    table.drop("b", blue=b)
    table.wait(2)


def unplayed(hub, side="a"):
    return [(it["item"], it["why"]) for it in hub.duels[-1]["rounds"][-1]["unplayed"][side]]


def test_an_item_scores_is_used_up_and_joins_no_pool(hub, table, ana, bo):
    brew(hub)
    give(hub, ana, 2)
    table.seat(ana, bo)
    table.put("a", item_tag(hub, " Potion"))
    hub.restart()
    bid(table, 1, 2)
    (duel,) = hub.duels
    assert duel["rounds"][0]["score"] == {"a": 5, "b": 3}
    assert (sum(duel["loot"].values()), potions(hub, ana), duel["flags"]) == (3, 1, [])


def test_an_item_is_no_bid(hub, table, ana, bo):
    brew(hub)
    give(hub, ana)
    table.seat(ana, bo)
    table.put("a", item_tag(hub))
    table.drop("b", blue=1)
    table.wait(5)
    assert table.cues == ("bidding", "bidding")


def test_those_not_owned_or_not_in_force_do_nothing(hub, table, ana, bo):
    brew(hub)
    give(hub, ana)
    table.seat(ana, bo)
    table.put("a", item_tag(hub), item_tag(hub), item_tag(hub, "wand"))
    bid(table)
    assert hub.duels[0]["rounds"][0]["score"]["a"] == 5
    assert unplayed(hub) == [("potion", "not-owned"), ("wand", "no-item")]
    shown = words(hub.client.get("/table/t1").text)
    assert "so that tag did nothing" in shown
    assert "wand, which is no item" in shown.replace(" ,", ",")


def test_rules_with_no_items_pass_over_them_even_in_a_tie(hub, table, ana, bo):
    table.seat(ana, bo)
    table.put("a", item_tag(hub))
    bid(table)
    table.tap("a", ana)
    table.wait(10)
    assert (hub.duels[0]["winner"], unplayed(hub)) == (bo.id, [("potion", "no-item")])


def test_an_item_counts_in_its_own_round_of_a_tie(hub, table, ana, bo):
    brew(hub)
    give(hub, ana, 2)
    table.seat(ana, bo)
    table.put("a", item_tag(hub))
    bid(table, 1, 4)
    bid(table)
    table.put("a", item_tag(hub), item_tag(hub))
    bid(table)
    assert [it["items"]["a"] for it in hub.duels[0]["rounds"]] == [{"potion": 1}, {}, {"potion": 1}]
    assert (potions(hub, ana), unplayed(hub)) == (0, [("potion", "not-owned")])


def test_an_item_that_is_lost_after_the_reveal_does_nothing(hub, table, ana):
    wizard = hub.player("wizard")
    brew(hub)
    give(hub, ana)
    table.seat(ana, wizard)
    table.put("a", item_tag(hub))
    bid(table, 1, 2)
    give(hub, ana, -1)
    table.wait(1)
    assert hub.client.get("/table/t1").status_code == 200
    table.wait(20)
    assert (hub.duels[0]["winner"], unplayed(hub)) == (wizard.id, [("potion", "not-owned")])


def test_a_void_or_a_merge_since_the_drop_cannot_stop_a_duel(hub, table, ana, bo):
    brew(
        hub,
        trigger("Prize", "win", add(1, "potion")),
        trigger("Gift", "start", add(1, "chips", "everyone")),
    )
    double = hub.player("thief")
    hub.beat(ana, double)
    table.seat(ana, bo)
    table.put("a", item_tag(hub))
    bid(table, 1, 4)
    table.put("a", item_tag(hub))
    hub.post("duels/1/void")
    hub.post(f"players/{double.id}/merge", {"into": ana.id})
    bid(table, 1, 2)
    assert (hub.duels[1]["winner"], unplayed(hub)) == (bo.id, [("potion", "not-owned")])
    assert potions(hub, ana) == 0


def test_after_the_reveal_it_is_too_late_to_add_one_or_take_one_back(hub, table, ana):
    wizard = hub.player("wizard")
    brew(hub)
    give(hub, ana, 3)
    table.seat(ana, wizard)
    table.put("a", first := item_tag(hub))
    bid(table)
    table.take_back("a", first)
    table.put("a", item_tag(hub))
    assert table.cues[0] == "refused"
    table.wait(7)
    assert (potions(hub, ana), unplayed(hub)) == (2, [("potion", "late")])
    table.put("a", first)
    assert hub.duels[0]["flags"] == []
    table.put("a", item_tag(hub))
    assert hub.duels[0]["flags"] == ["An item arrived just after the result."]


def test_one_lifted_from_a_flat_tray_in_time_is_kept(hub, ana, bo):
    table = hub.table("t2", flat=True)
    brew(hub)
    give(hub, ana)
    table.seat(ana, bo)
    table.put("a", potion := item_tag(hub))
    table.lift("a", potion)
    bid(table, 1, 2)
    assert (hub.duels[0]["winner"], potions(hub, ana)) == (bo.id, 1)


def shown_before_the_reveal(flat, extra):
    """All that can be seen at each step of a tied duel, in which side a adds an ``extra`` tag."""
    hub = Bench()
    ana, bo = hub.player("fighter"), hub.player("thief")
    hub.post("game/start")
    brew(hub)
    give(hub, ana)
    tags = {"chip": hub.chips(blue=1)[0], "potion": item_tag(hub), "wand": item_tag(hub, "wand")}
    table, seen = hub.table(flat=flat), []
    table.play(ana, bo, {"blue": 1}, {"blue": 1})
    table.drop("a", blue=1)
    table.drop("b", blue=1)
    table.tap("a", ana)  # Conceding, which the next tag takes back.
    table.wait(1.5)
    version = hub.room.version
    table.put("a", tags[extra])
    seen.append(hub.room.version - version)
    for _ in range(3):
        table.wait(0.6)
        seen += [table.lights["trays"], table.lights["rev"]]
    seen += [hub.get(it) for it in ("tables", "duels", "standings")]
    seen.append(potions(hub, ana))
    for page in ("/table/t1", "/console", "/projector", "/log"):
        seen.append(hub.client.get(page).text.count("potion"))
    assert table.cues == ("tie", "tie")
    return seen


@pytest.mark.parametrize("flat", [False, True])
def test_before_the_reveal_an_item_looks_just_like_one_more_chip(flat):
    chip, owned, unknown = (shown_before_the_reveal(flat, it) for it in ("chip", "potion", "wand"))
    assert chip == owned == unknown
