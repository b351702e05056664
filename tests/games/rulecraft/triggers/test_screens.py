"""What phones, table screens and the projector show of counters and triggers."""

import pytest
from flask import render_template

from hub.core.kit.tags import VIRTUAL_TABLE
from hub.games.rulecraft.virtual_table import views as virtual_views
from tests.support.bench import new_uid
from tests.support.phones import Phone, begin
from tests.support.screens import streamed, words
from tests.support.triggers import add, counter, duel, publish, trigger

MINUS, TIMES = "\N{MINUS SIGN}", "\N{MULTIPLICATION SIGN}"
POTION = counter("potion", item=True, max=3)
BUY = trigger(
    "Buy", "use", add(-4, "chips"), add(1, "potion"), when=[[{"my": "chips"}, ">=", 4]], uses=2
)
ROB = trigger(
    "Rob", "use", {"take": 2, "of": "chips"}, when=[[{"their": "chips"}, ">", 4]], cooldown=90
)
DIE = trigger("Die", "score", add({"dice": 6}, "score"))
FEE = trigger("Fee", "start", add(-1, "chips"))
HOT = trigger("Hot", "score", add(1, "score"), when=[[{"my": "win-streak"}, ">=", 1]], cooldown=60)


@pytest.fixture
def dice(monkeypatch):
    """The hub's next rolls."""
    coming = []
    monkeypatch.setattr("hub.games.rulecraft.triggers.dice.fresh", lambda *_: coming.pop(0))
    return coming


def at_table(hub, within=None):
    return words(streamed(hub, "table/t1")["scene"], within)


def projected(hub, within=None):
    return words(streamed(hub, "projector")["scene"], within)


def test_the_base_rules_show_none_of_it_and_work_none_of_it_out(hub, ana, bo, monkeypatch):
    for name in ("Shop", "Purses"):
        monkeypatch.setattr(f"hub.games.rulecraft.phones.parts.{name}", None)
    hub.beat(ana, bo)
    parts = Phone(hub, ana).open_stream()()
    assert [parts[it] for it in ("purse", "shop", "lately")] == ["", "", ""]
    sheet = hub.client.get(f"/desk/{ana.id}").json["parts"]["sheet"]
    assert not [it for it in ("purse", "Shop", "Lately", "data-entry") if it in sheet]


def test_a_phone_shows_counters_limits_and_only_the_streak_that_a_rule_reads(hub, ana, bo):
    once = trigger("Once", "lose", add(1, "potion"), uses=1, who={"klass": "thief"})
    publish(hub, POTION, counter("pot", shared=True, start=7), HOT, once)
    mine, theirs = Phone(hub, ana), Phone(hub, bo)
    assert theirs.sees("purse") == "potion 0/3 Wins in a row 0 Hot ready Once 1 use left pot 7"
    hub.beat(ana, bo)
    hub.beat(ana, bo)
    hub.wait(15)
    assert mine.sees("purse") == "potion 0/3 Wins in a row 2 Hot ready in 0:45 pot 7"
    assert theirs.sees("purse") == "potion 1/3 Wins in a row 0 Hot ready Once used up pot 7"
    assert "Once" in theirs.sees("sheet")


def test_a_phone_buys_and_is_told_why_it_cannot_again(hub, ana):
    _, key, _ = publish(hub, POTION, BUY, ROB | {"who": {"klass": "thief"}})
    phone = Phone(hub, ana)
    assert phone.sees("shop").endswith("2 uses left Use")
    assert "Rob" not in phone.sees("shop")
    assert phone.post("use", rule=key).status_code == 200
    assert phone.sees("lately") == (
        "Lately Just now Ana used Buy Buy: the desk takes 4 chips from Ana Buy: +1 potion for Ana"
    )
    assert "Hand in 4 chips at the desk." in phone.sees("hero")
    assert "Only if you have at least 4 chips." in phone.sees("shop")
    assert "disabled" in phone.open_stream()()["shop"]
    assert phone.post("use", rule=key).json["code"] == "condition_unmet"
    assert Phone(hub).post("use", rule=key).status_code == 401


def test_the_shop_is_shut_in_a_duel_and_in_a_pause(hub, table, ana, bo):
    publish(hub, POTION, BUY)
    phone = Phone(hub, ana)
    table.tap("a", ana)
    assert "Buy: for 4 chips" in at_table(hub, "wares")
    assert "disabled" not in phone.open_stream()()["shop"]
    table.tap("b", bo)
    assert ("Not during a duel." in phone.sees("shop"), at_table(hub, "wares")) == (True, "")
    hub.post("game/pause")
    assert "Only while play is running." in phone.sees("shop")


def test_a_rule_is_used_on_a_chosen_player_who_is_told(hub, ana, bo, wizard):
    (key,) = publish(hub, ROB)
    robber, robbed = Phone(hub, ana), Phone(hub, bo)
    assert robber.post("use", rule=key, on=bo.id).status_code == 200
    assert robbed.sees("lately").endswith("Ana used Rob Rob: the desk takes 2 chips from Bo")
    assert "The desk owes you 2 chips." in robber.sees("hero")
    assert "Ready again in 1:30." in robber.sees("shop")
    listed = words(robber.get(f"/play/targets?rule={key}").text)
    assert listed == "Wen Level 1 Use Bo Only if their stash is over 4."
    assert "Nobody found" in robber.get("/play/targets?rule=gone").text


def test_a_tax_and_its_roll_show_on_a_phone_for_five_minutes_and_over_a_restart(hub, ana, dice):
    phone, dice[:] = Phone(hub, ana), [2]
    tax = add({"dice": 4, "times": -1}, "chips")
    publish(hub, trigger("Tax", "clock", tax, every=600))
    hub.wait(600)
    hub.wait(61)
    hub.restart()
    told = "Lately 1 minute ago Tax: Ana rolls 2 of 4 Tax: the desk takes 2 chips from Ana"
    assert phone.sees("lately") == told
    hub.wait(240)
    assert phone.sees("lately") == ""


def test_a_gift_from_anothers_duel_shows_until_that_is_void(hub, ana, bo, wizard, thief):
    publish(hub, trigger("Round", "win", add(1, "chips", "everyone")))
    phone = Phone(hub, wizard)
    hub.beat(ana, bo)
    assert phone.sees("lately").endswith("in duel 1 Round: the desk gives 1 chip to Wen")
    assert "Round: the desk gives 1 chip to each of 4 players" in words(hub.client.get("/").text)
    hub.post("duels/1/void")
    assert phone.sees("lately") == ""
    assert "the desk gives" not in hub.client.get("/").text


def test_a_duel_by_phone_tells_each_roll_and_the_order(hub, ana, bo, dice):
    publish(
        hub, DIE, FEE, trigger("Thrift", "start", {"set": 2, "to": "max-bid"}, who={"player": 2})
    )
    one, other, dice[:] = Phone(hub, ana), Phone(hub, bo), [3, 3, 6, 1]
    begin(one, other)
    assert one.sees("arena").count("Bids 2 chips at most") == 1
    for it in (one, other):
        it.do("bid", blue=1)
    assert "Die: Ana rolls 3 of 6" in other.sees("arena")
    for it in (one, other):
        it.do("bid", blue=1)
    result = other.sees("result")
    for told in (
        "Down 2 chips",
        "1 chip + 6 Die + 1 level",
        "Round 2 · Die: Bo rolls 1 of 6",
        "Fee: the desk takes 1 chip from each of Ana and Bo",
        "Pay 1 chip at the desk.",
    ):
        assert told in " ".join(result.split())
    assert other.sees("lately") == ""


def test_a_fee_is_still_due_when_nobody_wins(hub, ana, bo):
    publish(hub, FEE)
    one, other = Phone(hub, ana), Phone(hub, bo)
    begin(one, other)
    for move, body in (("bid", {"blue": 1}), ("concede", {})):
        one.do(move, **body)
        other.do(move, **body)
    assert one.sees("result").endswith("Everyone takes back their bid. Pay 1 chip at the desk.")


def test_a_card_tells_of_items_rulings_and_a_round_won_outright(hub, ana, bo):
    smite = trigger("Smite", "score", {"outcome": "win"}, when=[[{"my": "played:potion"}, ">", 0]])
    publish(hub, POTION | {"start": 2}, smite)
    ruling = {"b": 1, "note": "<Bowed>"}
    duel(hub, ana, bo, {"blue": 2}, {"blue": 1}, items={"a": {"potion": 2}}, ruling=ruling)
    rounds = [{"a": {"red": 5}, "b": {"red": 1}}]
    hub.post("duels", {"a": ana.id, "b": bo.id, "rounds": rounds, "declared": "b"})
    for path in ("/", "/log"):
        shown = words(hub.client.get(path).text).replace(" :", ":")
        for told in (
            f"Ana plays potion {TIMES}2",
            "Smite: Ana wins the round outright",
        ):
            assert told in shown
        assert shown.count("<Bowed>") == 1
        assert ("A moderator gives the duel to Bo" in shown) == (path == "/")
        assert "lower level wins" not in shown
        assert f"{MINUS}2 potion" not in shown
    assert projected(hub, "latest") == "Latest duels 2 Bo beat Ana Ana beat Bo"


def test_a_table_screen_shows_both_purses_and_no_bid(hub, table, ana, bo, dice):
    limit = trigger("Thrift", "start", {"set": {"dice": 6}, "to": "max-bid"}, who={"player": 1})
    publish(hub, POTION | {"start": 1}, counter("pot", shared=True), limit, DIE)
    dice[:] = [4, 6, 1]
    table.seat(ana, bo)
    before = streamed(hub, "table/t1")
    assert at_table(hub, "purse") == "potion 1/3 potion 1/3 pot 0"
    assert at_table(hub, "largest") == "Bids 4 chips at most"
    assert at_table(hub, "so-far") == "Thrift: Ana rolls 4 of 6"
    table.drop("a", red=2)
    table.drop("b", red=1)
    assert streamed(hub, "table/t1") == before
    table.wait(2)
    assert "Die: Ana rolls 6 of 6" in at_table(hub, "notes")


def test_a_table_names_the_rule_that_refused_for_longer_than_it_flashes(
    hub, table, ana, bo, wizard
):
    publish(hub, trigger("Truce", "start", {"outcome": "refuse"}, who={"klass": "thief"}))
    table.seat(ana, bo)
    table.wait(14)
    assert "The rule Truce refuses this duel" in at_table(hub)
    table.wait(1)
    assert "Truce" not in at_table(hub)
    table.seat(ana, bo)
    table.tap("b", wizard)
    table.show("a", hub.tag("referee"))
    assert "Truce" not in at_table(hub)


def test_the_projector_ranks_a_counter_and_shows_the_jackpot(hub, ana, bo, wizard):
    gain = trigger("Gain", "win", add({"my": "hand"}, "fame"), add(2, "jackpot"))
    publish(hub, counter("fame", ranked=True), counter("jackpot", shared=True), counter("x"), gain)
    assert projected(hub, "leaderboard") == "fame Nobody has any yet."
    duel(hub, ana, bo, {"red": 2}, {"red": 1})
    duel(hub, bo, ana, {"red": 9}, {"red": 1})
    assert projected(hub, "leaderboard") == "fame 9 Bo 2 Ana"
    assert projected(hub, "pots") == "jackpot 4"


def test_announcements_stay_a_while_unless_their_duel_is_void(hub, ana, bo):
    shout = trigger("Shout", "use", {"announce": "Come <on>!"})
    key, _ = publish(hub, shout, trigger("Cheer", "win", {"announce": "A win"}))
    hub.beat(ana, bo)
    hub.wait(30)
    hub.post(f"players/{bo.id}/use", {"rule": key})
    assert projected(hub, "announcements") == "Ana: A win Bo: Come <on>!"
    hub.wait(15)
    hub.beat(bo, ana)
    hub.post("duels/2/void")
    assert projected(hub, "announcements") == "Bo: Come <on>!"


def test_a_practice_duel_announces_nothing(new_hub):
    players = new_hub.player("fighter"), new_hub.player("thief")
    publish(new_hub, trigger("Cheer", "win", {"announce": "A win"}))
    new_hub.table().play(*players, {"red": 3}, {"red": 1})
    new_hub.post("game/start")
    assert projected(new_hub, "announcements") == ""


def test_a_patchs_announcement_lasts_its_freeze(hub, ana, bo, wizard, thief):
    rule = trigger("Hello", "publish", {"announce": "Run"})
    hub.post("patches", {"title": "New", "changes": [{"rule": rule}]})
    hub.wait(100)
    assert projected(hub, "gold") == "Ana and 3 others: Run"


def test_a_level_from_a_rule_is_announced(hub, ana, bo):
    key, _ = publish(
        hub, trigger("Buy", "use", add(1, "level")), trigger("Leap", "win", add(2, "level"))
    )
    hub.post(f"players/{ana.id}/use", {"rule": key})
    hub.beat(ana, bo)
    assert projected(hub, "level-ups") == "Ana reaches level 4 Ana level 2"


def test_guilds_are_ranked_by_their_wins(hub, ana, bo, wizard, thief):
    hub.patch("guilds")
    hub.post("teams", {"members": [ana.id, bo.id]})
    hub.post("teams", {"members": [wizard.id, thief.id], "name": "Owls"})
    for winner in (wizard, thief, bo):
        hub.beat(winner, ana)
    assert projected(hub, "guilds") == "Guilds 2 Owls 1 Ana\N{RIGHT SINGLE QUOTATION MARK}s guild"
    assert projected(hub, "teams") == ""
    assert "Your team, Owls: Tam" in Phone(hub, wizard).sees("sheet")


def test_items_stay_hidden_until_the_reveal_and_an_unowned_one_is_told(hub, table, ana, wizard):
    publish(hub, POTION | {"start": 1})
    tags = [{"uid": new_uid(), "kind": "item", "item": "potion"} for _ in range(2)]
    hub.post("tags", {"tags": tags})
    phone = Phone(hub, wizard).open_stream()
    table.seat(ana, wizard)
    before = streamed(hub, "table/t1"), phone()
    table.put("a", *(it["uid"] for it in tags))
    table.drop("a", red=3)
    table.drop("b", red=1)
    assert (streamed(hub, "table/t1"), phone()) == before
    for seconds in (2, 5):  # The illusion, and then the result.
        table.wait(seconds)
        assert f"Ana plays potion {TIMES}1" in at_table(hub, "notes")
    assert "Ana has no potion left to play" in at_table(hub, "notes")


def test_an_item_bid_by_phone_changes_nothing_on_the_other_phone_but_that_a_bid_is_in(hub, ana, bo):
    publish(hub, POTION | {"start": 1})
    one, other, seen = Phone(hub, ana), Phone(hub, bo), []
    for items in ({}, {"potion": 1}):
        begin(one, other)
        one.do("bid", red=2, items=items)
        seen.append([other.sees(it) for it in ("arena", "purse", "shop", "lately")])
        hub.wait(60)
    assert seen[0] == seen[1]


def test_the_virtual_table_tells_of_a_refusal_a_limit_and_a_roll(hub, ana, bo, wizard, dice):
    def shown(part):
        with hub.app.test_request_context():
            scene = vars(virtual_views.scene(hub.room))
            return words(render_template(f"virtual_table/{part}.html", cues=table.cues, **scene))

    truce = trigger("Truce", "start", {"outcome": "refuse"}, who={"klass": "thief"})
    limit = trigger("Thrift", "start", {"set": {"dice": 6}, "to": "max-bid"}, who={"player": 3})
    publish(hub, truce, limit)
    table, dice[:] = hub.table(VIRTUAL_TABLE), [4]
    table.seat(ana, bo)
    assert "The rule Truce refuses" in shown("hint")
    table.wait(2)
    table.tap("b", wizard)
    assert "Tray B may have 4 at most." in shown("hint")
    assert "Thrift: Wen rolls 4 of 6" in shown("result")
