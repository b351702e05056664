"""A rule's name is only words: Rage keeps its cap under any other."""

import json

import pytest

from tests.games.rulecraft.patching.test_drafts import draft, load, saved
from tests.support.bench import Bench

RED_IS_TWO = {"effect": "chip-value", "color": "red", "points": 2}
CAPPED, UNCAPPED = 1, 3


def reds(name):
    """As the builder sends it, with no role."""
    return {"block": "sentence", "name": name, "who": {"klass": "fighter"}, "effect": RED_IS_TWO}


def publish(hub, *changes):
    hub.post(f"{draft(hub, *changes)}/publish")


def from_three_reds(hub, klass="fighter"):
    """The label and points of what the winner's power added."""
    if hub.get("game")["phase"] != "running":
        hub.post("game/start" if hub.get("game")["phase"] == "setup" else "game/resume")
    a, b = hub.player(klass), hub.player("thief")
    rounds = [{"a": {"red": 3}, "b": {"blue": 1}}]
    duel = hub.post("duels", {"a": a.id, "b": b.id, "rounds": rounds})
    term = duel["rounds"][0]["terms"]["a"][1]
    return term["label"], term["points"]


@pytest.fixture(params=["stock", "built"])
def renamed(hub, request):
    """Capped, and then called Fury: the base game's Rage, or one built in its place."""
    publish(hub, {"template": "rage-cap", "value": CAPPED})
    if request.param == "built":
        publish(hub, {"repeal": "rage"}, {"rule": reds("Rage")})
    assert from_three_reds(hub) == ("Rage", CAPPED)
    (key,) = (it["key"] for it in hub.get("rules")["blocks"] if it["rule"].get("name") == "Rage")
    publish(hub, {"rule": reds("Fury"), "key": key})
    return hub


def test_the_cap_holds_and_says_so_by_the_new_name(renamed):
    assert from_three_reds(renamed) == ("Fury", CAPPED)
    assert "Fury adds at most 1 to a round's score." in renamed.get("rules")["rules"]
    renamed.restart()
    assert from_three_reds(renamed) == ("Fury", CAPPED)


def test_the_cap_holds_through_a_rules_file(renamed):
    other = Bench()
    assert load(other, saved(renamed)).status_code == 201
    assert from_three_reds(other) == ("Fury", CAPPED)


def test_the_cap_holds_through_a_roll_back(renamed):
    number = renamed.get("game")["patch"]
    renamed.post("rulesets/0/restore")
    assert from_three_reds(renamed) == ("Rage", UNCAPPED)
    renamed.post(f"rulesets/{number}/restore")
    assert from_three_reds(renamed) == ("Fury", CAPPED)


def test_the_cap_holds_for_a_class_copied_from_the_fighter(renamed):
    publish(renamed, {"template": "new-class"})
    assert from_three_reds(renamed, "paladin") == ("Fury", CAPPED)


@pytest.mark.parametrize(
    ("key", "name", "points"),
    [
        ("rage", "Rage", CAPPED),
        ("rage", "Fury", CAPPED),
        ("sentence:1", "Rage", CAPPED),
        ("sentence:1", "Fury", UNCAPPED),
    ],
)
def test_a_file_without_roles_means_rage_by_its_key_or_name(hub, key, name, points):
    publish(hub, {"template": "rage-cap", "value": CAPPED}, {"repeal": "rage"})
    file = json.loads(saved(hub))
    file["rules"][key] = reds(name)
    assert load(hub, json.dumps(file).encode()).status_code == 201
    assert from_three_reds(hub) == (name, points)
    assert b"role" not in saved(hub)
