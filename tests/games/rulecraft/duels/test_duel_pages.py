"""The list of duels and one duel's page, as the hub draws them."""

import html
import json
import re

from tests.games.rulecraft.desk.test_desk_pages import TIE
from tests.games.rulecraft.duels.pressing import listed, press, read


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
