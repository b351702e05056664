import pytest

from hub.games.rulecraft.table.lights import BLANK_PIXEL, LOOT_PIXEL, NAME_PIXEL


@pytest.fixture
def chips(table, ana, bo):
    return table.play(ana, bo, {"red": 2}, {"blue": 3})


def test_the_result_shows_chips_then_loot_then_the_box_for_5_s(table, chips):
    assert table.cues == ("win", "lose")
    assert [table.light(tray)["loot"] for tray in "ab"] == [3, 2]
    assert table.light("b")["pixels"] == ["#0000ff"] * 3
    table.wait(2)
    assert table.light("a")["pixels"] == [LOOT_PIXEL] * 3
    table.wait(2.9)
    assert table.light("a")["pixels"] == [NAME_PIXEL] + [BLANK_PIXEL] * 4
    table.wait(0.1)
    assert table.cues == ("idle", "idle")


def test_a_full_box_shows_level_up(hub, table, ana, bo):
    hub.patch("wins-per-level", 1)
    table.play(ana, bo, {"red": 2}, {"blue": 3})
    assert (table.cues, hub.sheet(ana)["level"]) == (("level_up", "lose"), 2)


def test_a_tap_starts_the_next_duel_only_after_2_s(table, chips, thief):
    table.wait(1.9)
    table.tap("a", thief)
    assert table.cues == ("win", "lose")
    table.wait(0.1)
    table.tap("a", thief)
    assert table.cues == ("seated", "idle")


def test_the_same_chips_can_be_bid_again_at_once(hub, table, chips, ana, bo):
    for tray, uids in zip("ab", chips, strict=True):
        table.take_back(tray, *uids)
    table.wait(2)
    table.seat(ana, bo)
    table.put("a", *chips[1])
    table.put("b", *chips[0])
    table.wait(2)
    assert [duel["flags"] for duel in hub.duels] == [[], []]
    assert hub.duels[1]["rounds"][0]["score"] == {"a": 4, "b": 3}


def test_a_new_chip_just_after_the_result_flags_it_and_does_not_count(hub, table, chips, ana):
    table.drop("b", blue=1)
    table.drop("b", blue=1)
    assert hub.duels[0]["flags"] == ["A chip arrived just after the result."]
    assert hub.duels[0]["winner"] == ana.id


def test_a_pickpocket_flashes_both_lights_even_over_the_result(hub, table, ana, bo, thief):
    table.seat(ana, bo)
    table.drop("a", red=3)
    table.drop("b", blue=1)
    table.wait(1.9)
    table.tap("a", thief)
    table.wait(1)
    assert table.cues == ("pickpocket", "pickpocket")
    table.wait(0.5)
    assert table.cues == ("win", "lose")
    assert (hub.duels[0]["thief"], hub.duels[0]["loot"]["thief"]) == (thief.id, 2)


def test_any_other_third_badge_is_refused(hub, table, ana, bo, wizard, thief):
    table.seat(ana, bo)
    for badge in (wizard, bo):
        table.tap("a", badge)
        assert table.cues == ("refused", "bidding")
        table.wait(1.5)
    table.tap("a", thief)
    table.wait(1.5)
    table.tap("b", hub.player("thief"))
    assert table.cues == ("bidding", "refused")


def test_a_referee_voids_the_duel_under_way_and_no_earlier_one(hub, table, chips, ana, bo):
    referee = hub.tag("referee")
    table.wait(5)
    table.seat(ana, bo)
    table.drop("a", red=1)
    table.show("b", referee)
    assert table.cues == ("void", "void")
    table.show("b", referee)
    table.wait(2)
    assert table.cues == ("idle", "idle")
    assert [duel["void"] for duel in hub.duels] == [False]


@pytest.mark.parametrize(("after", "void"), [(1, True), (59.9, True), (60, False)])
def test_a_referee_voids_the_last_duel_within_60_s(hub, table, chips, ana, after, void):
    table.wait(after)
    table.show("a", hub.tag("referee"))
    assert hub.duels[0]["void"] is void
    assert hub.sheet(ana)["wins"] == (0 if void else 1)


def test_a_table_depends_only_on_its_own_readings(hub, table, ana, bo):
    other = hub.table("t2")
    table.seat(ana, bo)
    other.play(bo, ana, {"red": 1}, {"red": 1})
    assert (table.cues, other.cues) == (("bidding", "bidding"), ("lose", "win"))


def test_seats_that_timed_out_do_not_hide_the_last_duel_from_a_referee(hub, table, chips, ana, bo):
    table.wait(2)
    table.seat(ana, bo)
    table.wait(35)
    table.show("a", hub.tag("referee"))
    assert hub.duels[0]["void"]
