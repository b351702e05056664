import pytest


def test_patches_add_up_and_a_repeat_replaces_its_value(hub):
    hub.patch("max-bid", 4)
    hub.patch("thief-blues")
    hub.patch("max-bid", 2)
    rules = hub.get("rules")
    assert rules["patch"] == 3
    assert "Shadow: a thief's blue counts 2." in rules["rules"]
    assert rules["changes"] == [
        {
            "key": "setting:max_bid",
            "old": "A bid holds at most 4 chips, before illusions.",
            "new": "A bid holds at most 2 chips, before illusions.",
        }
    ]


def test_thief_blues_helps_only_thieves(hub, ana, bo):
    hub.patch("thief-blues", 3)
    rounds = [{"a": {"blue": 2}, "b": {"blue": 2}}]
    duel = hub.post("duels", {"a": ana.id, "b": bo.id, "rounds": rounds})
    assert (duel["rounds"][0]["score"], duel["patch"]) == ({"a": 3, "b": 7}, 1)


def test_max_bid_is_judged_before_illusions(hub, wizard, bo):
    hub.patch("max-bid", 2)
    duel = {"a": wizard.id, "b": bo.id}
    status, error = hub.refusal("duels", {**duel, "rounds": [{"a": {"red": 3}, "b": {"red": 1}}]})
    assert (status, "at most 2" in error) == (422, True)
    rounds = [{"a": {"red": 2}, "b": {"red": 2}, "illusion": {"a": 1}}]
    assert hub.post("duels", {**duel, "rounds": rounds})["winner"] == wizard.id


def test_a_freeze_admits_only_duels_played_earlier_on_their_own_rules(hub, ana, bo):
    hub.patch("max-bid", 1, resume=False)
    duel = {"a": ana.id, "b": bo.id, "rounds": [{"a": {"red": 3}, "b": {"red": 1}}]}
    assert hub.get("standings")["phase"] == "frozen"
    assert hub.refusal("duels", duel)[0] == 409
    assert hub.refusal("duels", {**duel, "patch": 7})[0] == 422
    assert hub.post("duels", {**duel, "patch": 0})["patch"] == 0


def test_a_patch_before_the_start_has_nothing_to_freeze(new_hub):
    new_hub.patch("max-bid", resume=False)
    assert new_hub.get("standings") == {"phase": "setup", "patch": 1, "duels": 0, "players": []}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ([], "changes nothing"),
        ([{"template": "free-pizza"}], "free-pizza"),
        ([{"template": "max-bid", "value": 0}], "from 1"),
        ([{"template": "wins-per-level", "value": 0}], "from 1"),
        ([{"template": "thief-blues", "value": -1}], "from 0"),
        ([{"template": "max-bid", "value": 2.5}], "value"),
        ([{"template": "max-bid", "value": True}], "value"),
        ([{"template": "max-bid", "value": 2}, {"template": "max-bid"}], "two different"),
    ],
)
def test_an_impossible_patch_is_refused(hub, changes, cause):
    status, error = hub.refusal("patches", {"title": "Oops", "changes": changes})
    assert status == 422
    assert cause in error
