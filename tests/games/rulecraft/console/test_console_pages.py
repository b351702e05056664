"""The console, the list of duels, one duel's page and the log, as the hub draws them."""

import html
import json
import re
from dataclasses import dataclass

import pytest

from hub.core.log.log import Entry
from hub.games.rulecraft.activity.sentences import sentence
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.phones.events import ChallengeBid, ChallengeMade
from hub.games.rulecraft.rules.chips import Hand
from tests.games.rulecraft.desk.test_desk_pages import TIE, words
from tests.support import phones
from tests.support.bench import PASSWORD


def read(hub, path):
    reply = hub.client.get(path)
    assert reply.status_code == 200
    return words(reply.text.partition("<main>")[2])


def press(hub, path, label):
    """Send what told.js would for that button, and return a function that undoes it."""
    markup = re.search(rf'data-ruling="([^"]*)">{label}<', hub.client.get(path).text)[1]
    ruling = json.loads(html.unescape(markup))
    assert hub.client.post(ruling["path"], json=ruling["body"]).status_code == 200
    return lambda: hub.client.post(ruling["undo"]["path"], json=ruling["undo"]["body"]).status_code


def listed(hub, query=""):
    return [int(it) for it in re.findall(r"Open duel (\d+)", hub.client.get(f"/duels{query}").text)]


def log(hub, query=""):
    lines = re.findall(r"</time>(.*?)</li>", hub.client.get(f"/log{query}").text)
    return [words(it) for it in lines]


def signed_in(hub, name):
    browser = hub.app.test_client()
    token = re.search(r'name="csrf_token" value="(.*?)"', browser.get("/sign-in").text)[1]
    reply = browser.post("/sign-in", data={"password": PASSWORD, "name": name, "csrf_token": token})
    assert reply.location == "/console"
    browser.environ_base["HTTP_X_CSRFTOKEN"] = token
    return browser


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


def test_the_list_filters_by_player_and_pages_back(hub, ana, bo, wizard, thief):
    hub.beat(ana, bo, thief=thief.id)
    for _ in range(31):
        hub.beat(ana, wizard)
    assert listed(hub) == [*range(32, 2, -1)]
    assert "before=3" in hub.client.get("/duels").text
    assert listed(hub, "?before=3") == [2, 1]
    assert listed(hub, f"?player={thief.id}") == listed(hub, f"?player={bo.id}") == [1]
    assert listed(hub, "?show=odd&player=x&before=-1") == listed(hub)


def test_a_duels_page_shows_its_own_rules_every_round_and_earlier_versions(hub, ana, bo):
    hub.patch("rage-cap", 1)
    hub.beat(ana, bo)
    hub.patch("thief-blues")
    hub.post("duels/1/amend", {"a": ana.id, "b": bo.id, "rounds": [TIE], "conceded": "a"})
    page = read(hub, "/duels/1")
    for shown in ("Patch 1: Fix", "1 chip + 1 Rage + 1 level", "Version 1, as first recorded"):
        assert shown in page
    assert "Amended. Bo hands 1 chip to Ana." in page
    undo = press(hub, "/duels/1", "Go back to this")
    assert hub.duels[0]["winner"] == ana.id
    undo()
    assert hub.duels[0]["winner"] == bo.id
    press(hub, "/duels/1", "Void")
    assert "Void. No chips pass between the players." in read(hub, "/duels/1")


def test_the_amending_form_starts_as_the_duel_stands_and_previews_the_hand_back(hub, ana, bo):
    hub.beat(ana, bo)
    hub.post("game/end")
    page = hub.client.get("/duels/1/amend").text
    assert "This is the duel as it stands" in page
    entry = json.loads(html.unescape(re.search(r'data-start="(.*?)"', page)[1]))
    entry["rounds"][0]["a"]["red"] = 2
    outcome = hub.client.post("/enter-duel/preview", json=entry).json["parts"]["outcome"]
    assert 'data-hand-back="Bo hands 1 chip to Ana."' in outcome


def test_the_log_says_who_did_what_newest_first(hub, ana, bo):
    hub.table().play(ana, bo, {"red": 2}, {"blue": 1})
    kim = signed_in(hub, "Kim")
    kim.post("/api/v1/duels/1/void")
    kim.post("/api/v1/players/2/awards", json={"chips": -1, "levels": 2, "note": "<b>Song"})
    hub.post("players/2/hand-over", {"stickers": 2})
    assert log(hub)[:4] == [
        "A moderator handed 2 stickers to Bo.",
        "Moderator Kim awarded Bo minus 1 chip and 2 levels: “<b>Song”.",
        "Moderator Kim voided duel 1.",
        "Table t1 recorded duel 1: Ana beat Bo, 5 to 2.",
    ]
    assert log(hub, "?by=moderators") == [it for it in log(hub) if "oderator" in it]


def test_the_logs_pages_join_up(hub, ana, bo):
    for _ in range(60):
        hub.beat(ana, bo)
    older = re.search(r'href="/log(\?before=\d+)"', hub.client.get("/log").text)[1]
    lines = log(hub) + log(hub, older)
    assert re.findall(r"duel (\d+)", " ".join(lines)) == [str(n) for n in range(60, 0, -1)]
    assert lines[-1] == "The hub opened the game, on the base rules."
    assert log(hub, f"?before={10**30}") == log(hub)


def test_an_event_with_no_sentence_shows_only_its_kind(hub):
    @dataclass
    class SecretBidPlaced:
        reds: int

    said = sentence(hub.room[Game], Entry("game", SecretBidPlaced(7), 0, "player"), {})
    assert words(said) == "A player: secret bid placed."


def test_a_silent_table_and_a_failing_reader_are_brought_to_the_top(hub):
    hub.table("quiet")
    hub.wait(7)
    hub.table("deaf").tick(readers={"a": "ok", "b": "no answer"})
    hub.table("well").tick(readers={"a": "ok", "b": "ok"})
    assert "Offline, or with a failing reader: deaf, quiet." in read(hub, "/console")


def test_the_log_names_a_phones_player_but_not_their_bid(hub, ana, bo):
    with hub.room.changing(f"player {ana.id}"):
        hub.room.record(ChallengeMade(1, ana.id, bo.id))
        hub.room.record(ChallengeBid(1, "a", Hand(red=7)))
    assert log(hub)[:2] == ["Ana bid in challenge 1.", "Ana made challenge 1, to Bo."]


def test_blink_reaches_the_table(hub):
    table = hub.table()
    table.tick()
    before = table.lights["trays"]
    path = re.search(r'data-post="([^"]*)">Blink', hub.client.get("/console").text)[1]
    assert hub.client.post(path).status_code == 200
    assert table.lights["trays"] != before


def test_the_log_does_not_say_that_a_player_entered_their_own_duel(hub, ana, bo):
    a, b = phones.Phone(hub, ana), phones.Phone(hub, bo)
    phones.begin(a, b)
    a.do("bid", red=2)
    b.do("bid", blue=1)
    told = phones.words(hub.client.get("/log").text)
    assert "Bo made the last move of duel 1, by phone: Ana beat Bo, 5 to 2." in told
