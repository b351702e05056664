"""Voiding, amending and undoing duels, and the desk's queue of what it owes."""

from concurrent.futures import ThreadPoolExecutor

import pytest

WIN = {"a": {"red": 5}, "b": {"red": 1}}  # What Bench.beat plays: a ends 1 chip down.
LOSS = {"a": {"blue": 1}, "b": {"blue": 4}}


def amend(hub, a, b, *rounds, duel=1, **more):
    return hub.post(f"duels/{duel}/amend", {"a": a.id, "b": b.id, "rounds": rounds, **more})


def levels(hub):
    return [it["level"] for it in hub.get("players")]


def test_a_void_says_who_hands_back_what_and_its_undo_says_the_opposite(hub, ana, bo):
    hub.patch("wins-per-level", 1)
    hub.beat(ana, bo)
    voided = hub.post("duels/1/void")
    assert voided["says"] == [
        "Bo hands 1 chip to Ana.",
        "Ana goes down from level 2 to 1.",
        "The desk owes Ana nothing now.",
    ]
    assert voided["hand_back"] == [{"giver": bo.id, "taker": ana.id, "chips": 1}]
    assert voided["level_changes"] == [{"player": ana.id, "before": 2, "after": 1}]
    assert hub.post("duels/1/restore")["says"] == [
        "Ana hands 1 chip to Bo.",
        "Ana goes up from level 1 to 2.",
        "The desk owes Ana 1 chip and 1 sticker.",
    ]
    assert hub.refusal("duels/1/restore")[0] == 409
    hub.restart()
    assert levels(hub) == [2, 1]


def test_a_pickpocket_hands_back_too(hub, ana, bo, thief):
    hub.beat(ana, bo, thief=thief.id)
    assert hub.post("duels/1/void")["says"] == [
        "Bo hands 1 chip to Ana.",
        "Tam hands 1 chip to Ana.",
        "No level changes.",
    ]


def test_a_right_to_left_name_is_set_apart_in_the_sentence(hub, bo):
    hub.beat(hub.player("fighter", name="ليلى"), bo)
    assert hub.post("duels/1/void")["says"][0] == "Bo hands 1 chip to \u2068ليلى\u2069."


def test_an_amendment_moves_the_win_and_going_back_keeps_every_version(hub, ana, bo):
    hub.patch("wins-per-level", 1)
    hub.beat(ana, bo)
    hub.post(f"players/{ana.id}/hand-over", {"chips": 1, "stickers": 1})
    amended = amend(hub, ana, bo, LOSS)
    assert amended["says"] == [
        "Bo hands 2 chips to Ana.",
        "Ana goes down from level 2 to 1.",
        "Bo goes up from level 1 to 2.",
        "Ana hands 1 chip and 1 sticker back to the desk.",
        "The desk owes Bo 1 chip and 1 sticker.",
    ]
    hub.restart()
    assert (hub.duels[0]["winner"], hub.duels[0]["version"], levels(hub)) == (bo.id, 2, [1, 2])
    back = hub.post("duels/1/revert", {"version": 1})
    assert (back["says"][0], back["version"]) == ("Ana hands 2 chips to Bo.", 3)
    assert (levels(hub), hub.get("owed")) == ([2, 1], [])
    assert hub.refusal("duels/1/revert", {"version": 1})[0] == 409


def test_an_amendment_goes_by_the_rules_and_levels_of_its_time(hub, ana, bo, wizard):
    hub.post(f"players/{wizard.id}/awards", {"levels": 1})
    hub.beat(ana, bo)
    for player in (ana, wizard):
        hub.post(f"players/{player.id}/awards", {"levels": 5})
    hub.patch("rage-cap", 1)
    hub.post("game/end")
    amended = amend(hub, ana, wizard, {"a": {"red": 4}, "b": {"white": 1}})
    assert (amended["patch"], amended["rounds"][0]["score"]) == (0, {"a": 9, "b": 3})


@pytest.mark.parametrize(("seated_at", "score"), [(59, 11), (61, 4)])
def test_a_timed_rule_counts_in_an_amendment_if_it_did_in_the_duel(hub, ana, bo, seated_at, score):
    bonus = {"name": "Frenzy", "who": {}, "effect": {"effect": "bonus", "points": 7}, "minutes": 1}
    hub.post("patches", {"title": "Frenzy", "changes": [{"rule": {"block": "sentence", **bonus}}]})
    hub.post("game/resume")
    hub.wait(seated_at)
    table = hub.table()
    table.seat(ana, bo)
    hub.wait(2)
    table.drop("a", white=2)
    table.drop("b", white=1)
    table.wait(2)
    amended = amend(hub, ana, bo, {"a": {"white": 3}, "b": {"white": 1}})
    assert amended["rounds"][0]["score"]["a"] == score


@pytest.mark.parametrize(
    ("route", "body", "status", "cause"),
    [
        ("1/amend", {"rounds": [WIN]}, 409, "already stands like this"),
        ("1/amend", {"rounds": [WIN, WIN]}, 422, "not a tie"),
        ("1/amend", {"rounds": [WIN], "b": 9}, 422, "no player 9"),
        ("2/amend", {"rounds": [LOSS]}, 409, "restore it first"),
        ("9/amend", {"rounds": [LOSS]}, 404, "no duel 9"),
        ("1/revert", {"version": 0}, 404, "no version 0"),
        ("1/review", {}, 409, "no flag"),
    ],
)
def test_a_bad_correction_is_refused_with_its_cause(hub, ana, bo, route, body, status, cause):
    hub.beat(ana, bo)
    hub.post(f"duels/{hub.beat(ana, bo)['id']}/void")
    code, error = hub.refusal(f"duels/{route}", {"a": ana.id, "b": bo.id} | body)
    assert (code, cause in error) == (status, True)


def test_a_held_duels_chips_stay_where_its_table_left_them(hub, ana, bo):
    hub.patch("wins-per-level", 1)
    table = hub.table()
    table.tick()
    hub.post("game/end")
    table.age_ms = 60_000
    table.play(ana, bo, {"red": 5}, {"red": 1})
    table.tick()
    still = "No chips pass between the players."
    assert hub.post("duels/1/void")["says"] == [still, "No level changes."]
    assert hub.post("duels/1/restore")["held"]
    assert hub.post("duels/1/release")["says"][:2] == [still, "Ana goes up from level 1 to 2."]


def test_moderators_who_tap_at_once_hand_over_once(hub, ana):
    hub.post(f"players/{ana.id}/awards", {"levels": 2})
    assert hub.get("owed") == [{"player": ana.id, "chips": 0, "stickers": 2}]

    def tap(_):
        client = hub.app.test_client()
        client.environ_base = hub.client.environ_base
        return client.post(f"/api/v1/players/{ana.id}/hand-over", json={"stickers": 2}).status_code

    with ThreadPoolExecutor() as moderators:
        assert sorted(moderators.map(tap, range(3))) == [200, 409, 409]
    hub.restart()
    assert hub.get("owed") == []


def test_a_stale_tap_does_not_tick_off_what_was_earned_since(hub, ana):
    hub.post(f"players/{ana.id}/awards", {"levels": 2})
    assert "has changed" in hub.refusal(f"players/{ana.id}/hand-over", {"stickers": 1})[1]
    assert hub.get("owed")[0]["stickers"] == 2


def test_an_award_sent_twice_counts_once_even_after_a_restart(hub, ana):
    for key in ("first", "first", "second"):
        hub.post(f"players/{ana.id}/awards", {"levels": 1, "key": key})
        hub.restart()
    assert levels(hub) == [3]
