"""The console, as the hub draws it."""

import re

import pytest

from tests.games.rulecraft.duels.pressing import listed, press, read


@pytest.mark.parametrize("path", ["/console", "/duels", "/duels/1", "/duels/1/amend", "/log"])
def test_the_pages_are_for_moderators_and_keep_names_as_text(hub, bo, path):
    hub.player("fighter", name="<i>Al")
    hub.beat(hub.player("fighter", name="<i>Al"), bo)
    assert hub.app.test_client().get(path).location == f"/sign-in?next={path}"
    assert "<i>Al (2)" in read(hub, path)


def test_the_standings_page_has_no_controls_even_for_a_moderator(hub, ana, bo):
    hub.beat(ana, bo)
    assert "data-post" not in hub.client.get("/").text


def test_a_hand_over_is_one_press_and_its_undo_counts_once(hub, ana, bo):
    hub.patch("wins-per-level", 1)
    hub.beat(ana, bo)
    assert "Ana 1 chip and 1 sticker Hand over" in read(hub, "/console")
    undo = press(hub, "/console", "Hand over")
    assert "Nothing is owed" in read(hub, "/console")
    assert (undo(), undo()) == (200, 409)
    press(hub, "/console", "Hand over")
    hub.post("duels/1/void")
    assert "Ana Take back 1 chip and 1 sticker" in read(hub, "/console")
    press(hub, "/console", "Take back")
    assert hub.get("owed") == []


def test_a_held_duel_is_rejected_or_accepted_from_the_console(hub, ana, bo):
    table = hub.table()
    table.tick()
    hub.post("game/end")
    table.age_ms = 60_000
    table.play(ana, bo, {"red": 5}, {"red": 1})
    table.tick()
    assert "Duel 1 is held. It reached the hub after" in read(hub, "/console")
    undo = press(hub, "/console", "Reject")
    assert listed(hub, "?show=held") == []
    undo()
    assert listed(hub, "?show=held") == [1]
    press(hub, "/duels/1", "Accept")
    assert ("is held" in read(hub, "/console"), hub.sheet(ana)["wins"]) == (False, 1)


def test_a_flagged_duel_waits_until_a_moderator_lets_it_stand(hub, ana, bo):
    hub.beat(ana, bo)
    table = hub.table()
    table.play(ana, bo, {"red": 5}, {"red": 1})
    table.drop("b", red=1)
    assert "1 flagged duel to look at" in read(hub, "/console")
    assert listed(hub, "?show=flagged") == [2]
    press(hub, "/duels/2", "Let it stand")
    assert listed(hub, "?show=flagged") == []
    assert "A moderator let it stand." in read(hub, "/duels/2")


def test_a_silent_table_and_a_failing_reader_are_brought_to_the_top(hub):
    hub.table("quiet")
    hub.wait(7)
    hub.table("deaf").tick(readers={"a": "ok", "b": "no answer"})
    hub.table("well").tick(readers={"a": "ok", "b": "ok"})
    assert "Offline, or with a failing reader: deaf, quiet." in read(hub, "/console")


def test_blink_reaches_the_table(hub):
    table = hub.table()
    table.tick()
    before = table.lights["trays"]
    path = re.search(r'data-post="([^"]*)">Blink', hub.client.get("/console").text)[1]
    assert hub.client.post(path).status_code == 200
    assert table.lights["trays"] != before
