"""What stands in the way of starting, and finding a table in the room."""

import pytest

from hub import ports
from hub.core.people.events import PhoneLinked, PlayerExpected

PHONE, OWN = "192.0.2.7", "192.0.2.1"


def problems(hub):
    return {it["check"]: it["text"] for it in hub.get("readiness")["problems"]}


def visit_from(hub, address):
    hub.app.test_client().get("/kit", environ_base={"REMOTE_ADDR": address})


@pytest.fixture
def set_up(new_hub):
    """The table of a room that lacks nothing."""
    new_hub.chips(red=4, white=2, blue=4)
    new_hub.tag("referee")
    new_hub.player("fighter")
    new_hub.player("thief")
    visit_from(new_hub, PHONE)
    table = new_hub.table()
    assert new_hub.get("readiness")["ready"]
    return table


def test_an_empty_hub_lists_what_it_lacks_and_can_still_start(new_hub):
    assert [*problems(new_hub)] == ["tables", "chips", "badges", "players", "phones"]
    assert "5 things to look at" in new_hub.client.get("/ready").text
    for problem in new_hub.get("readiness")["problems"]:
        assert new_hub.client.get(problem["link"].partition("#")[0]).status_code == 200
    assert new_hub.post("game/start")["phase"] == "running"


def test_each_fault_of_a_table_is_named(new_hub, set_up):
    set_up.tick(readers={"a": "ok", "b": "no answer"})
    new_hub.client.post("/kit/tables/t1/start", json={"job": "blue"})
    assert problems(new_hub) == {
        "lent": "Table t1 is still enrolling blue chips.",
        "reader": "Reader b of table t1 is not working (no answer).",
    }
    new_hub.wait(7)
    new_hub.client.post("/kit/tables/t1/finish")
    new_hub.app.extensions["hub"].broker_is_up = lambda: False
    assert [*problems(new_hub)] == ["broker", "offline"]


def test_a_newcomer_needs_a_starter_bag_and_a_badge_or_phone(new_hub, set_up):
    wen = new_hub.post("players", {"name": "Wen", "class": "wizard"})
    assert "2 white of 5 needed" in problems(new_hub)["chips"]
    assert "Wen" in problems(new_hub)["equipped"]
    with new_hub.room.changing("phone"):
        new_hub.room.record(PhoneLinked(wen["id"]))
    assert "equipped" not in problems(new_hub)
    new_hub.restart()  # Visits are forgotten, but a linked phone is proof enough.
    assert "phones" not in problems(new_hub)


def test_the_hubs_own_browser_is_no_phone(new_hub, monkeypatch):
    monkeypatch.setattr(ports, "room_addresses", lambda _: [OWN])
    for address in ("127.0.0.1", "::1", OWN):
        visit_from(new_hub, address)
    assert "phones" in problems(new_hub)
    visit_from(new_hub, PHONE)
    assert "phones" not in problems(new_hub)


def test_a_table_blinks_for_five_seconds(hub, table):
    other = hub.table("t2")
    hub.post("tables/t1/blink")
    hub.wait(4)
    table.tick()
    assert (table.cues, other.cues) == (("here", "here"), ("idle", "idle"))
    hub.wait(1)
    assert table.cues == ("idle", "idle")
    hub.wait(7)
    assert hub.refusal("tables/t1/blink")[0] == 409
    assert hub.refusal("tables/t9/blink")[0] == 404


def test_a_blink_hides_neither_a_tap_nor_a_result(hub, table, ana, bo):
    hub.post("tables/t1/blink")
    table.seat(ana, bo)
    assert table.cues == ("bidding", "bidding")
    table.drop("a", red=2)
    table.drop("b", blue=1)
    hub.post("tables/t1/blink")
    table.wait(2)
    assert table.cues == ("win", "lose")


def test_a_roster_needs_enough_spare_badges(new_hub, set_up):
    new_hub.tag("badge")
    with new_hub.room.changing("roster"):
        new_hub.room.record(PlayerExpected(3, "Cy"))
        new_hub.room.record(PlayerExpected(4, "Di"))
    assert "1 spare, and 2 still to come" in problems(new_hub)["badges"]
    set_up.show("a", new_hub.tag("badge"))
    set_up.drop("a", blue=3)
    set_up.wait(2)  # One of them is in, under the badge's number.
    assert "badges" not in problems(new_hub)


def test_what_a_count_found_missing_is_not_at_hand(new_hub, set_up):
    chips = [it["uid"] for it in new_hub.get("tags") if it["kind"] == "chip"]
    new_hub.client.post("/kit/tables/t1/start", json={"job": "count"})
    set_up.put("a", *chips[1:])
    assert [*problems(new_hub)] == ["lent"]
    new_hub.client.post("/kit/tables/t1/finish")
    assert problems(new_hub) == {  # The two badges are being worn.
        "missing": "The last count did not find 1 red chip and 1 referee tag.",
        "chips": "Too few chips for the starter bags: 3 red of 4 needed.",
    }
    new_hub.client.post("/kit/write-off")
    assert [*problems(new_hub)] == ["chips", "referee"]


def test_an_overheated_reader_has_its_own_remedy(new_hub, set_up):
    set_up.tick(readers={"a": "overheated", "b": "ok"})
    assert problems(new_hub) == {"reader": "Reader a of table t1 is not working (overheated)."}
    assert "Give it air" in new_hub.client.get("/ready").text
    assert "Reader a: overheated" in new_hub.client.get("/console").text


def test_a_room_too_small_for_a_level_is_told_so(new_hub):
    def is_told():
        return "wins over 5 different players" in new_hub.client.get("/ready").text

    for _ in range(5):
        new_hub.player("thief")
    assert is_told()
    new_hub.player("thief")
    assert not is_told()
