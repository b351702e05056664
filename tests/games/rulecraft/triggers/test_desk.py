"""Counters and triggers for a player with only a badge, and the chips that rules order."""

from tests.support.phones import words
from tests.support.triggers import add, counter, publish, trigger

FEE = trigger("Fee", "start", add(-1, "chips"))
PITY = trigger("Pity", "lose", add(3, "chips"))


def sheet_of(hub, player):
    return hub.client.get(f"/desk/{player.id}").json["parts"]["sheet"]


def queue(hub):
    return {it["player"]: it["chips"] for it in hub.get("owed")}


def test_a_sheet_shows_counters_and_offers_rules_with_whom_they_may_be_used_on(
    hub, ana, bo, wizard
):
    curse = trigger("Curse", "use", add(1, "hex", "them"), against={"klass": "thief"}, uses=1)
    _, key = publish(hub, counter("hex", max=3), curse)
    assert "On whom Choose… Bo (thief) Use" in " ".join(
        words(sheet_of(hub, ana).replace("><", "> <")).split()
    )
    hub.post(f"players/{ana.id}/use", {"rule": key, "on": bo.id})
    assert "Used up." in sheet_of(hub, ana)
    assert "hex 1/3" in words(sheet_of(hub, bo))
    assert "Ana used Curse" in words(sheet_of(hub, bo))
    assert 'min="-1" max="2"' in sheet_of(hub, bo)


def test_a_gift_of_a_counter_is_news(hub, ana):
    publish(hub, counter("potion"))
    hub.post(f"players/{ana.id}/awards", {"counters": {"potion": 2}})
    assert "Award: +2 potion for Ana" in words(sheet_of(hub, ana))


def test_orders_join_the_queue_both_ways_and_a_void_takes_them_out(hub, ana, bo):
    publish(hub, FEE, PITY)
    hub.beat(ana, bo)
    assert queue(hub) == {ana.id: -1, bo.id: 2}
    console = words(hub.client.get("/console").text)
    assert ("Collect 1 chip" in console, "Take back" in console) == (True, False)
    says = hub.post("duels/1/void")["says"]
    assert (queue(hub), says[-1]) == ({}, "Bo and the desk owe each other nothing now.")
    assert "Ana owes the desk 1 chip." in hub.post("duels/1/restore")["says"]


def test_an_amendment_reverses_orders_that_were_carried_out(hub, ana, bo):
    publish(hub, FEE, PITY)
    hub.beat(ana, bo)
    for player, chips in queue(hub).items():
        hub.post(f"players/{player}/hand-over", {"chips": chips})
    assert "collected 1 chip from Ana." in words(hub.client.get("/log").text)
    body = {"a": ana.id, "b": bo.id, "rounds": [{"a": {"blue": 1}, "b": {"red": 5}}]}
    says = hub.post("duels/1/amend", body)["says"]
    assert says[-2:] == ["The desk owes Ana 3 chips.", "Bo owes the desk 3 chips."]
    assert queue(hub) == {ana.id: 3, bo.id: -3}
    hub.post("duels/1/void")
    assert queue(hub) == {ana.id: 1, bo.id: -2}
