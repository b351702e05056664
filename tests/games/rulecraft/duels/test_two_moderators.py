"""A correction names the version that it saw."""

import html
import json
import re

import pytest

from tests.support.screens import words

LOSS = [{"a": {"blue": 1}, "b": {"blue": 4}}]


@pytest.fixture
def duel(hub, ana, bo):
    hub.beat(ana, bo)
    return {"a": ana.id, "b": bo.id, "rounds": [{"a": {"red": 5}, "b": {"red": 1}}]}


def rulings(hub):
    found = re.findall(r'data-ruling="(.*?)"', hub.client.get("/duels/1").text)
    return {it["path"].rpartition("/")[2]: it for it in map(json.loads, map(html.unescape, found))}


@pytest.mark.parametrize("ruling", ["amend", "void", "restore", "release", "review"])
def test_the_later_is_refused_and_told_what_changed(hub, duel, thief, ruling):
    hub.post("duels/1/amend", duel | {"b": thief.id, "rounds": LOSS, "version": 1})
    before = hub.everything()
    reply = hub.client.post(f"/api/v1/duels/1/{ruling}", json=duel | {"version": 1})
    assert (reply.status_code, reply.json["code"], hub.everything()) == (409, "stale", before)
    assert reply.json["error"] == (
        "Duel 1 has been amended meanwhile. Side B is now Tam. "
        "In round 1, the hand of Ana is now 1 blue chip. "
        "In round 1, the hand of Tam is now 4 blue chips. "
        "The win now goes to Tam. Look at it again first."
    )


def test_a_version_that_never_was_is_refused_and_the_present_one_passes(hub, duel):
    for version in (0, 2):
        assert hub.refusal("duels/1/void", {"version": version})[0] == 409
    assert hub.post("duels/1/void", {"version": 1})["void"]


def test_an_undo_does_not_take_back_anothers_amendment(hub, duel, thief):
    hub.post("duels/1/amend", duel | {"rounds": LOSS})
    hub.post("duels/1/amend", duel | {"rounds": LOSS, "thief": thief.id})
    status, error = hub.refusal("duels/1/revert", {"version": 1, "from_version": 2})
    assert (status, "The pickpocket is now Tam." in error) == (409, True)
    assert hub.post("duels/1/revert", {"version": 1, "from_version": 3})["winner"] == duel["a"]


def test_a_duels_page_names_its_version_in_every_button_and_undo(hub, duel):
    hub.post("duels/1/amend", duel | {"rounds": LOSS})
    void, revert = rulings(hub)["void"], rulings(hub)["revert"]
    assert void["body"] == void["undo"]["body"] == {"version": 2}
    assert revert["body"] == {"version": 1, "from_version": 2}
    assert revert["undo"]["body"] == {"version": 2, "from_version": 3}
    hub.post("duels/1/void", {"chips_moved": False})
    assert rulings(hub)["restore"]["undo"]["body"] == {"version": 2, "chips_moved": False}


def test_an_open_amendment_says_that_it_has_been_overtaken(hub, duel, thief):
    page = hub.client.get("/duels/1/amend").text
    entry = json.loads(html.unescape(re.search(r'data-start="(.*?)"', page)[1]))
    hub.post("duels/1/amend", duel | {"thief": thief.id})
    outcome = hub.client.post("/enter-duel/preview", json=entry).json["parts"]["outcome"]
    assert "The pickpocket is now Tam." in words(outcome)
    assert "Start from the new version" in words(outcome)
