"""A spare badge and a starter bag make a player."""

import pytest

from hub.core.kit.commands import enrol
from hub.core.kit.tags import Tag
from hub.core.people.commands import expect, give_badge
from hub.games.rulecraft.check_in.starter_bags import class_of
from hub.games.rulecraft.rules.blocks import PlayerClass
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.ruleset import BASE_RULES
from tests.games.rulecraft.roster.test_roster import load
from tests.support.bench import Player

FIGHTER = {"red": 3, "white": 1, "blue": 1}
WIZARD = {"red": 1, "white": 3, "blue": 1}
THIEF = {"red": 1, "white": 1, "blue": 3}


def arrive(hub, table, tray, bag, badge=None):
    badge = badge or hub.tag("badge")
    table.show(tray, badge)
    table.drop(tray, **bag)
    return badge


def people(hub):
    return [(it["label"], it["class"]) for it in hub.get("players")]


@pytest.mark.parametrize(
    ("bag", "klass", "color"),
    [
        (FIGHTER, "fighter", "#ff2020"),
        (WIZARD, "wizard", "#ffffff"),
        (THIEF, "thief", "#2060ff"),
        ({"red": 1, "white": 1, "blue": 2}, "thief", "#2060ff"),  # The reader missed one.
    ],
)
def test_the_bags_main_colour_chooses_the_class(hub, table, bag, klass, color):
    arrive(hub, table, "b", bag)
    assert table.cues == ("idle", "check_in")
    assert len(table.light("b")["pixels"]) == sum(bag.values())
    table.wait(2)
    assert (table.cues, table.light("b")["color"]) == (("idle", "welcome"), color)
    assert people(hub) == [("Badge 1", klass)]
    assert hub.get("players")[0]["unnamed"]
    table.wait(5)
    assert table.cues == ("idle", "idle")


def test_two_check_in_at_once_before_the_start_and_then_duel(new_hub):
    hub, table = new_hub, new_hub.table()
    badges = arrive(hub, table, "a", FIGHTER), arrive(hub, table, "b", THIEF)
    table.wait(2)
    assert table.cues == ("welcome", "welcome")
    hub.post("game/start")
    table.play(Player(1, badges[0]), Player(2, badges[1]), {"red": 2}, {"blue": 1})
    assert [duel["winner"] for duel in hub.duels] == [1]


@pytest.mark.parametrize(
    ("bag", "seconds"),
    [
        ({"red": 2, "white": 2, "blue": 1}, 2),
        ({}, 30),
        ({"red": 1}, 30),
        ({"red": 2, "blue": 2}, 30),
    ],
)
def test_an_ambiguous_or_empty_bag_is_refused(hub, table, bag, seconds):
    arrive(hub, table, "a", bag)
    table.wait(seconds - 0.1)
    assert table.cues == ("check_in", "idle")
    table.wait(0.1)
    assert (table.cues, people(hub)) == (("refused", "idle"), [])


def test_a_slow_hand_is_not_judged_by_its_first_chips(hub, table):
    table.show("a", hub.tag("badge"))
    for color in ("white", "blue", "red", "red", "red"):
        table.drop("a", **{color: 1})
        table.wait(4)
    assert people(hub) == [("Badge 1", "fighter")]


def test_a_queue_need_not_wait_for_each_light(hub, table):
    for bag in (FIGHTER, WIZARD, THIEF):  # On a flat tray, nobody even lifts their bag.
        arrive(hub, table, "a", bag)
    table.wait(2)
    assert people(hub) == [("Badge 1", "fighter"), ("Badge 2", "wizard"), ("Badge 3", "thief")]


def test_a_flat_tray_takes_the_bag_first_and_may_be_swept_at_once(hub):
    table, badge = hub.table(flat=True), hub.tag("badge")
    chips = table.drop("a", **WIZARD)
    table.put("a", badge)
    table.lift("a", *chips[:3])
    table.lift("a", badge, *chips)
    table.wait(2)
    assert people(hub) == [("Badge 1", "wizard")]


def test_a_seat_at_the_other_tray_keeps_its_bid(hub, table, ana, bo):
    table.tap("a", ana)
    table.drop("a", red=2)
    arrive(hub, table, "b", WIZARD)
    table.show("b", "04:00:00:FF")
    table.wait(2)
    assert table.cues == ("seated", "welcome")
    table.tap("b", bo)
    table.drop("b", blue=1)
    table.wait(2)
    assert (hub.duels[0]["rounds"][0]["score"], hub.duels[0]["flags"]) == ({"a": 5, "b": 2}, [])


def test_a_tray_that_is_in_use_refuses_a_spare_badge(hub, table, ana, bo):
    table.tap("a", ana)
    table.show("a", hub.tag("badge"))
    assert table.cues == ("refused", "idle")
    table.tap("b", bo)
    table.show("b", hub.tag("badge"))
    table.wait(2)
    assert (table.cues, len(people(hub))) == (("bidding", "bidding"), 2)


def test_a_check_in_just_after_a_duel_neither_flags_it_nor_counts_its_chips(hub, table, ana, bo):
    table.play(ana, bo, {"red": 6}, {"blue": 1})
    table.wait(2)
    arrive(hub, table, "a", THIEF)
    table.wait(2)
    assert table.cues == ("welcome", "lose")
    assert (people(hub)[-1], hub.duels[0]["flags"]) == (("Badge 3", "thief"), [])


def test_a_referee_tag_calls_off_only_the_check_in(hub, table, ana):
    table.tap("a", ana)
    arrive(hub, table, "b", THIEF)
    table.show("b", hub.tag("referee"))
    table.wait(2)
    assert (table.cues, len(people(hub))) == (("seated", "idle"), 1)


def test_someone_expected_keeps_their_id_and_name(hub, table, ana):
    badge, room = hub.tag("badge"), hub.room
    with room.changing("roster"):
        room.record(expect(room.people, "Cy"))
        room.record(give_badge(room.people, 2, badge))
    hub.player("thief", name="Di")
    arrive(hub, table, "a", WIZARD, badge)
    table.wait(2)
    assert people(hub) == [("Ana", "fighter"), ("Cy", "wizard"), ("Di", "thief")]


def test_a_badge_that_changes_under_a_check_in_makes_no_player(hub, table, ana):
    given, retired = arrive(hub, table, "a", THIEF), arrive(hub, table, "b", THIEF)
    hub.post("players/1/badges", {"uid": given})
    with hub.room.changing("kit"):
        hub.room.record(enrol(hub.room.kit, [Tag(retired, "referee")], replace=True))
    table.wait(2)
    assert (table.cues, people(hub)) == (("welcome", "refused"), [("Ana", "fighter")])


def test_check_in_goes_on_through_a_freeze_but_not_after_the_bell(hub, table):
    hub.patch("max-bid", 2, resume=False)
    arrive(hub, table, "a", THIEF)
    arrive(hub, table, "b", {"red": 3, "blue": 3})
    table.wait(2)
    assert table.cues == ("welcome", "refused")
    arrive(hub, table, "a", WIZARD)
    hub.post("game/end")
    table.wait(2)
    assert (table.cues, people(hub)) == (("ended", "ended"), [("Badge 1", "thief")])


def test_a_check_in_outlives_a_restart_of_the_hub_and_of_the_node(hub, table):
    table.wait(100)
    arrive(hub, table, "a", THIEF)
    hub.restart()
    table.reboot()
    table.wait(2)
    hub.restart()
    assert people(hub) == [("Badge 1", "thief")]


def test_a_leavers_badge_is_refused_until_they_return(hub, table, ana):
    hub.post("players/1/leave")
    table.tap("a", ana)
    assert table.cues == ("refused", "idle")
    hub.post("players/1/return")
    table.tap("a", ana)
    assert table.cues == ("seated", "idle")


def test_a_new_class_is_chosen_by_its_exact_bag():
    bag = Hand(red=4, white=1)
    rules = BASE_RULES.patched("Knights", {"class:knight": PlayerClass("knight", "#888888", bag)})
    assert (class_of(bag, rules), class_of(Hand(red=4), rules)) == ("knight", "fighter")


@pytest.fixture
def rostered(hub):
    badges = [hub.tag("badge") for _ in range(3)]
    rows = zip(("Cy,fighter", "Di,thief", "Ed,wizard"), badges, strict=True)
    load(hub, "name,class,badge\n" + "".join(f"{row},{badge}\n" for row, badge in rows))
    return [Player(it["id"], it["badges"][0]["uid"]) for it in hub.get("players")[-3:]]


@pytest.mark.parametrize("gap", [0, 1, 3])
def test_a_queue_of_rostered_players_with_bags_starts_no_duel(hub, table, rostered, gap):
    bags = FIGHTER, {"red": 1, "blue": 3}, FIGHTER  # A chip is missed, and Ed has a wrong bag.
    for player, tray, bag in zip(rostered, "aba", bags, strict=True):
        arrive(hub, table, tray, bag, player.badge)
        table.wait(gap)
    table.wait(2)
    assert (table.cues, hub.duels) == (("welcome", "welcome" if gap < 3 else "idle"), [])
    assert people(hub) == [("Cy", "fighter"), ("Di", "thief"), ("Ed", "wizard")]


def test_a_rostered_players_bag_is_a_bid_once_they_have_shown_it(hub, table, ana, rostered):
    table.play(ana, rostered[0], {"red": 1}, FIGHTER)
    assert (table.cues, hub.duels) == (("seated", "welcome"), [])
    hub.restart()
    table.tap("b", rostered[0])
    table.drop("b", **FIGHTER)
    table.wait(2)
    assert [it["winner"] for it in hub.duels] == [rostered[0].id]


def test_a_rostered_player_may_go_straight_to_duelling(hub, table, rostered):
    cy, di, _ = rostered
    table.play(cy, di, {"red": 2}, {"blue": 1})
    table.wait(30)
    table.play(cy, di, FIGHTER, THIEF)
    assert len(hub.duels) == 2
