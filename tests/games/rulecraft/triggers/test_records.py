"""Counters and triggers on paper, in the log, in exports and in the debrief."""

import csv

import pytest

from tests.support.phones import words
from tests.support.triggers import add, counter, duel, publish, trigger

# Each place where someone can type holds the mark "zqx".
ITEM, FAME, POT = "zqx brew", "zqx fame", "zqx pot"
RULES = [
    counter(ITEM, item=True),
    counter(FAME, ranked=True),
    counter(POT, shared=True),
    trigger("Zqx shop", "use", add(-2, "chips"), add(1, ITEM), {"announce": "Zqx buys"}),
    trigger(
        "Zqx smite",
        "score",
        {"outcome": "win", "if": [[{"dice": 6, "as": "zqx"}, ">", {"room": POT}]]},
        when=[[{"my": f"played:{ITEM}"}, ">", 0], [{"top": FAME}, ">=", {"bottom": FAME}]],
        who={"klass": "fighter"},
    ),
    trigger("Zqx glory", "win", add({"their": FAME, "plus": 3}, FAME), add(1, POT)),
    trigger("Zqx idle", "pickpocket", {"take": {"my": FAME}, "of": FAME}),
]
FILES = [
    "/debrief/1",
    *(f"/api/v1/games/1/{it}" for it in ("export.json", "players.csv", "duels.csv")),
]


@pytest.fixture
def played(hub, ana, bo):
    keys = publish(hub, *RULES)
    hub.post(f"players/{ana.id}/use", {"rule": keys[3]})
    more = {"items": {"a": {ITEM: 1}}, "rolls": {"a": [4]}, "ruling": {"b": 1, "note": "Zqx"}}
    duel(hub, ana, bo, {"blue": 1}, {"blue": 3}, **more)
    hub.post(f"players/{bo.id}/awards", {"counters": {ITEM: 2}})
    hub.patch("guilds")
    hub.post("teams", {"members": [ana.id, bo.id], "name": "Zqx club"})
    return hub


def shown(hub, path):
    reply = hub.client.get(path)
    assert reply.status_code == 200
    return words(reply.text)


def rows(hub, name):
    text = hub.client.get(f"/api/v1/games/1/{name}.csv").text
    return [*csv.DictReader(text.splitlines())]


def test_the_rules_page_and_the_sheets_have_every_rule(played):
    for path in ("/rules", "/print/sheets"):
        text = shown(played, path)
        typed = [it for it in played.get("rules")["rules"] if "zqx" in it.lower()]
        assert [it in text for it in typed] == [True] * len(RULES)
    assert "or at the desk Zqx shop: when you use it" in shown(played, "/rules")
    assert f"{ITEM} 2" in shown(played, "/print/sheets")
    standings = shown(played, "/print/standings")
    assert ("Zqx fame" in standings, f"{POT} 1" in standings) == (True, True)


def test_the_log_says_what_a_use_did(played):
    told = f"Zqx shop: the desk takes 2 chips from Ana; Zqx shop: +1 {ITEM} for Ana"
    assert f"used Zqx shop for Ana. {told}" in shown(played, "/log")


def test_exports_end_with_counters_items_rolls_and_effects(played):
    assert [*rows(played, "players")[1].items()][-1] == ("counters", f"{ITEM}=2; {FAME}=0")
    assert [*rows(played, "duels")[0].items()][-5:] == [
        ("declared", ""),
        ("a_items", f"{ITEM}=1"),
        ("b_items", ""),
        ("rolls", "Zqx smite: #1 d6=4"),
        ("effects", f"{ITEM}: #1 {ITEM}-1; Zqx glory: #1 {FAME}+3; Zqx glory: room {POT}+1"),
    ]
    export = played.get("games/1/export.json")
    (played_round,) = export["duels"][0]["rounds"]
    assert (played_round["decided_by"], played_round["ruling"]["b"]) == ("Zqx smite", 1)
    assert export["counters"] == {POT: 1}
    assert [it["moment"] for it in export["triggered"]] == ["use", "award"]


def test_the_debrief_tells_what_each_rule_did(played):
    played.post("game/end")
    story = shown(played, "/debrief/1")
    for told in (
        "Zqx fame Most: 3, held by Ana",
        "Zqx pot Ended at 1",
        "Guild: Zqx club 1 win",
        "Zqx shop Fired once, for 1 player, took in 2 chips",
        "Zqx idle Never fired",
    ):
        assert told in story


def test_hidden_names_leave_each_rule_readable_and_leak_no_typed_word(played):
    played.post("game/end")
    for path in FILES:
        assert "zqx" in played.client.get(path).text.lower()
        hidden = played.client.get(f"{path}?names=hidden")
        assert (hidden.status_code, "zqx" in hidden.text.lower()) == (200, False)
    story = shown(played, "/debrief/1?names=hidden")
    assert ("A rule: when you win" in story, "the counter 3" in story) == (True, True)
