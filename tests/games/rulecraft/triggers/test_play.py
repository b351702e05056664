"""Counters and triggers through the hub: entered, at a table, by phone, and outside duels."""

import pytest

from tests.support.phones import Phone, begin
from tests.support.triggers import add, counter, duel, publish, trigger

DIE = trigger("Die", "score", add({"dice": 6}, "score"))
FEE = trigger("Fee", "start", add(-1, "chips"), add(1, "pot"))


def stashes(hub, *players):
    return [hub.sheet(it)["stash_estimate"] for it in players]


def test_a_streak_counts_the_duels_before_its_patch(hub, ana, bo):
    for _ in range(3):
        hub.beat(bo, ana)
    publish(hub, trigger("Hot", "score", add(2, "score"), when=[[{"my": "win-streak"}, ">=", 3]]))
    terms = duel(hub, bo, ana, {"blue": 2}, {"blue": 1})["rounds"][0]["terms"]
    assert [(it["label"], it["points"]) for it in terms["a"]] == [
        ("chips", 2),
        ("Hot", 2),
        ("level", 1),
    ]
    assert [it["label"] for it in terms["b"]] == ["chips", "level"]


def test_real_dice_are_used_and_an_amendment_keeps_the_hubs(hub, ana, bo):
    publish(hub, DIE)
    played = duel(hub, ana, bo, {"blue": 9}, {"blue": 1}, rolls={"a": [6]})
    assert played["rounds"][0]["score"]["a"] == 16
    body = {"a": ana.id, "b": bo.id, "rounds": [{"a": {"blue": 20}, "b": {"blue": 1}}]}
    assert hub.post("duels/1/amend", body)["rolls"] == played["rolls"]
    for rolls in ([7], [0], [1, 1]):
        body["rounds"][0]["rolls"] = {"a": rolls}
        assert hub.refusal("duels", body)[0] == 422


def test_a_tied_round_at_a_table_is_not_rolled_again_after_a_restart(
    hub, table, ana, bo, monkeypatch
):
    rolls = iter([3, 3, 6, 1])
    monkeypatch.setattr("hub.games.rulecraft.triggers.dice.fresh", lambda *_: next(rolls))
    publish(hub, counter("pot", shared=True), DIE, FEE)
    table.play(ana, bo, {"blue": 1}, {"blue": 1})
    assert (table.cues, hub.get("game")["counters"]) == (("tie", "tie"), {"pot": 0})
    hub.restart()
    table.drop("a", blue=1)
    table.drop("b", blue=1)
    table.wait(2)
    (played,) = hub.duels
    assert [it["score"] for it in played["rounds"]] == [{"a": 5, "b": 5}, {"a": 8, "b": 3}]
    assert (stashes(hub, ana, bo), hub.get("game")["counters"]) == ([5, 3], {"pot": 2})
    hub.post("duels/1/void")
    assert (stashes(hub, ana, bo), hub.get("game")["counters"]) == ([5, 5], {"pot": 0})


def test_a_rule_refuses_a_duel_wherever_it_is_played(hub, table, ana, bo):
    publish(hub, trigger("Truce", "start", {"outcome": "refuse"}, who={"klass": "thief"}))
    body = {"a": ana.id, "b": bo.id, "rounds": [{"a": {"red": 2}, "b": {"red": 1}}]}
    status, sentence = hub.refusal("duels", body)
    assert (status, "Truce" in sentence) == (409, True)
    assert "Truce" in Phone(hub, ana).refusal("challenge", opponent=Phone(hub, bo).id)
    table.seat(ana, bo)
    assert table.cues == ("refused", "refused")


def test_a_phone_duel_keeps_what_its_start_gave(hub, ana, bo):
    publish(
        hub,
        trigger(
            "Small", "start", {"set": 1, "to": "max-bid", "for": "them"}, who={"klass": "fighter"}
        ),
    )
    one, other = Phone(hub, ana), Phone(hub, bo)
    begin(one, other)
    hub.restart()
    assert "only 1 chip" in other.refusal("bid", blue=2)
    other.do("bid", blue=1)
    one.do("bid", red=3)
    assert hub.duels[0]["winner"] == ana.id


def test_an_item_is_bought_once_for_each_key_and_used_up(hub, ana, bo):
    shop = trigger(
        "Shop", "use", add(-2, "chips"), add(1, "potion"), when=[[{"my": "chips"}, ">=", 2]]
    )
    drink = trigger("Drink", "score", add({"my": "played:potion", "times": 3}, "score"))
    _, key, _ = publish(hub, counter("potion", item=True), shop, drink)
    for once in "aab":
        bought = hub.post(f"players/{bo.id}/use", {"rule": key, "key": once})
    assert (bought["counters"], bought["stash_estimate"]) == ({"potion": 2}, 1)
    assert hub.refusal(f"players/{bo.id}/use", {"rule": key}) == (
        409,
        "Shop works only if you have at least 2 chips.",
    )
    assert hub.get("owed")[0]["chips"] == -4
    played = duel(hub, bo, ana, {"blue": 1}, {"blue": 1}, items={"a": {"potion": 2}})
    assert (played["rounds"][0]["score"]["a"], hub.sheet(bo)["counters"]) == (8, {"potion": 0})
    rounds = [{"a": {"blue": 2}, "b": {"blue": 1}, "items": {"a": {"potion": 1}}}]
    assert hub.refusal("duels", {"a": bo.id, "b": ana.id, "rounds": rounds})[0] == 422
    assert hub.post(f"players/{bo.id}/awards", {"counters": {"potion": 1}})["counters"] == {
        "potion": 1
    }


def test_the_clock_fires_each_period_once_even_across_a_restart(hub, ana):
    hub.wait(7)
    publish(hub, trigger("Income", "clock", add(1, "chips"), every=60, minutes=4))
    seen = []
    for seconds in (59, 1, 0, 120, 600):
        hub.wait(seconds)
        hub.restart()
        seen += stashes(hub, ana)
    assert seen == [5, 6, 6, 8, 9]


def test_publishing_fires_once_and_a_roll_back_does_not(hub, ana):
    gift = trigger("Gift", "publish", add(1, "level"))
    key, _ = publish(hub, gift, trigger("Party", "level-up", add(2, "chips"), add(1, "level")))
    hub.post("patches", {"title": "Off", "changes": [{"repeal": key}]})
    hub.post("rulesets/1/restore")
    assert (hub.sheet(ana)["level"], stashes(hub, ana)) == (3, [7])


def test_a_sentence_can_have_a_cooldown_and_a_void_gives_it_back(hub, ana, bo):
    rage = next(it["rule"] for it in hub.get("rules")["blocks"] if it["key"] == "rage")
    hub.post(
        "patches", {"title": "Calm", "changes": [{"key": "rage", "rule": rage | {"cooldown": 120}}]}
    )
    hub.post("game/resume")

    def score():
        return duel(hub, ana, bo, {"red": 2}, {"blue": 1})["rounds"][0]["score"]["a"]

    assert [score(), score()] == [5, 3]
    hub.post("duels/1/void")
    assert [score(), score()] == [5, 3]
    hub.wait(120)
    assert score() == 5


def test_a_ruling_adds_to_a_score_or_names_the_winner(hub, ana, bo):
    played = duel(hub, ana, bo, {"blue": 1}, {"blue": 2}, ruling={"a": 2, "note": "Sang"})
    assert (played["winner"], played["rounds"][0]["note"]) == (ana.id, "Sang")
    tie = {"a": ana.id, "b": bo.id, "rounds": [{"a": {"blue": 1}, "b": {"blue": 1}}]}
    assert hub.post("duels", tie | {"declared": "b"})["winner"] == bo.id


@pytest.mark.parametrize(
    ("rule", "code"),
    [
        (trigger("X", "win", add(1, "mana")), "no_such_counter"),
        (trigger("X", "win", add(1, "score")), "outside_its_moment"),
        (trigger("X", "start", add({"my": "red"}, "chips")), "outside_its_moment"),
        (trigger("X", "level-up", add(1, "chips", "them")), "nobody_there"),
        (trigger("X", "win", add({"my": "wins", "over": 0}, "chips")), "division_by_zero"),
        (trigger("X", "clock", add(1, "chips")), "bad_period"),
        (trigger("X", "clock", add(1, "chips"), every=60, once=True), "nobody_there"),
        (counter("Level"), "counter_name_reserved"),
    ],
)
def test_a_rule_that_cannot_work_is_refused_with_its_reason(hub, rule, code):
    reply = hub.client.post("/api/v1/patches", json={"title": "X", "changes": [{"rule": rule}]})
    assert (reply.status_code, reply.json["code"]) == (422, code)
