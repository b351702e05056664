"""Whether a correction sends chips back, and what it leaves in the estimates."""

import pytest

from tests.support.screens import words

WIN = [{"a": {"red": 2}, "b": {"blue": 3}}]  # Side a gains 1 chip.
BIG_WIN = [{"a": {"red": 3}, "b": {"blue": 5}}]  # Side a gains 2.
STILL = "No chips pass between the players."


def stashes(hub):
    return [it["stash_estimate"] for it in hub.get("players")]


def duel(a, b, rounds=WIN, **more):
    return {"a": a.id, "b": b.id, "rounds": rounds, **more}


def test_a_duplicate_is_voided_and_restored_with_no_chips(hub, ana, bo):
    for _ in "12":
        hub.post("duels", duel(ana, bo))
    voided = hub.post("duels/2/void", {"chips_moved": False})
    assert (voided["hand_back"], voided["says"][0]) == ([], STILL)
    hub.restart()
    assert stashes(hub) == [6, 4]
    assert f"Void. {STILL}" in words(hub.client.get("/duels/2").text)
    assert "voided only the record of duel 2" in words(hub.client.get("/log").text)
    assert hub.post("duels/2/restore")["hand_back"] == []


def test_a_wrong_name_is_amended_and_undone_with_no_chips(hub, ana, bo, thief):
    hub.post("duels", duel(ana, bo))
    assert hub.post("duels/1/amend", duel(ana, thief, chips_moved=False))["hand_back"] == []
    hub.restart()
    assert stashes(hub) == [6, 5, 4]
    assert f"Amended. {STILL}" in words(hub.client.get("/duels/1").text)
    assert hub.post("duels/1/revert", {"version": 1})["hand_back"] == []
    assert stashes(hub) == [6, 4, 5]


def test_going_back_returns_only_what_was_handed_over_since(hub, ana, bo, thief):
    hub.post("duels", duel(ana, bo))
    hub.post("duels/1/amend", duel(ana, thief, chips_moved=False))
    amended = hub.post("duels/1/amend", duel(ana, thief, BIG_WIN))
    assert amended["says"][0] == "Tam hands 1 chip to Ana."
    assert hub.post("duels/1/void")["says"][0] == "Ana hands 2 chips to Tam."
    assert hub.post("duels/1/restore")["says"][0] == "Tam hands 2 chips to Ana."
    back = hub.post("duels/1/revert", {"version": 1})
    assert back["hand_back"] == [{"giver": ana.id, "taker": thief.id, "chips": 1}]
    assert hub.post("duels/1/revert", {"version": 3})["hand_back"] == amended["hand_back"]


@pytest.mark.parametrize(("moved", "pocket"), [(False, 3), (True, 5)])
def test_a_refill_in_between_still_says_what_is_in_the_pocket(hub, ana, bo, moved, pocket):
    hub.patch("refill")
    hub.post("duels", duel(ana, bo, BIG_WIN))
    hub.post(f"players/{bo.id}/refill")
    hub.post("duels/1/void", {"chips_moved": moved})
    assert stashes(hub) == [5, pocket]
    hub.post("duels/1/restore")
    hub.restart()
    assert stashes(hub) == [7, 3]


def test_voiding_the_duplicate_that_made_a_debt_gives_no_chips_for_it(hub, ana, bo):
    for _ in "123":
        hub.post("duels", duel(ana, bo, BIG_WIN))
    hub.post(f"players/{bo.id}/awards", {"chips": 3})
    hub.post("duels/3/void", {"chips_moved": False})
    assert stashes(hub) == [9, 1 + 3]
