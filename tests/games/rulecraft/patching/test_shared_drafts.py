"""No edit takes the place of something that its author has not seen."""

import pytest

from tests.games.rulecraft.patching.test_drafts import draft, saved
from tests.games.rulecraft.rules.test_sentences import bonus, sentence

THIEF, WIZARD = {"klass": "thief"}, {"klass": "wizard"}


def said(hub, path):
    return [it["new"] for it in hub.get(path)["changes"]]


def adjusted(seen, **fields):
    return {"key": seen["key"], "version": seen["version"], "rule": seen["rule"] | fields}


def in_force(hub, key):
    return next(it for it in hub.get("rules")["blocks"] if it["key"] == key)


def refused(hub, path, action, body):
    before = hub.get(path)
    status, error = hub.refusal(f"{path}/{action}", body)
    assert (status, hub.get(path)) == (409, before)
    return error


def test_the_later_of_two_adjustments_is_shown_the_first(hub):
    path = draft(hub, sentence(bonus(1), THIEF))
    (seen,) = hub.get(path)["changes"]
    (now,) = hub.post(f"{path}/changes", adjusted(seen, effect=bonus(3)))["changes"]
    assert "a thief scores +3" in refused(hub, path, "changes", adjusted(seen, minutes=5))
    hub.post(f"{path}/changes", adjusted(now, minutes=5))
    assert said(hub, path) == ["Mine: a thief scores +3, for 5 minutes."]


def test_edits_to_different_rules_both_stand(hub):
    path = draft(hub, {"template": "max-bid"}, {"template": "refill"})
    for seen in hub.get(path)["changes"]:
        hub.post(f"{path}/changes", adjusted(seen, value=9))
    assert [it["rule"]["value"] for it in hub.get(path)["changes"]] == [9, 9]


def test_a_changed_change_is_not_removed_and_a_removed_one_not_adjusted(hub):
    path = draft(hub, {"template": "max-bid"})
    (seen,) = hub.get(path)["changes"]
    (now,) = hub.post(f"{path}/changes", adjusted(seen, value=2))["changes"]
    drop = {"keys": [seen["key"]], "version": seen["version"]}
    assert "at most 2 chips" in refused(hub, path, "drop", drop)
    hub.post(f"{path}/drop", drop | {"version": now["version"]})
    assert "taken out" in refused(hub, path, "changes", adjusted(now, value=3))


def test_the_later_of_two_titles_is_shown_the_first(hub):
    path = draft(hub)
    hub.post(f"{path}/title", {"title": "Mercy", "was": "Fix"})
    assert "Mercy" in refused(hub, path, "title", {"title": "Wrath", "was": "Fix"})


@pytest.mark.parametrize("published", [False, True])
def test_a_rule_in_force_is_changed_or_repealed_only_as_it_was_seen(hub, published):
    path, seen = draft(hub), in_force(hub, "rage")
    theirs = adjusted(seen, cap=1)
    if published:
        hub.post("patches", {"title": "Cap", "changes": [theirs]})
    else:
        hub.post(f"{path}/changes", theirs)
    for mine in (adjusted(seen, minutes=2), {"repeal": "rage", "version": seen["version"]}):
        assert "by 1 at most" in refused(hub, path, "changes", mine)


def test_a_template_replaces_only_the_value_that_its_sender_saw(hub):
    path, ask = draft(hub), {"template": "max-bid", "version": 0}
    (mine,) = hub.post(f"{path}/changes", ask)["changes"]
    assert "at most 5 chips" in refused(hub, path, "changes", ask | {"value": 3})
    hub.post(f"{path}/changes", ask | {"value": 3, "version": mine["version"]})
    assert said(hub, path) == ["A bid holds at most 3 chips, before illusions."]


def test_nothing_is_published_over_a_patch_that_was_not_seen(hub):
    path, file = draft(hub, {"template": "refill"}), hub.get("rulesets/0/file")
    hub.patch("max-bid")
    hub.post("patches", {"title": "Meanwhile", "changes": [{"template": "trading"}]})
    for route, body in (
        ("rulesets/0/restore", {"patch": 1}),
        (f"{path}/publish", {"patch": 1}),
        ("rulesets?patch=1", file),
    ):
        status, error = hub.refusal(route, body)
        assert (status, "Patch 2, “Meanwhile”" in error) == (409, True)
    assert hub.post("rulesets/0/restore", {"patch": 2})["patch"] == 3
    assert b"max_bid" not in saved(hub)


@pytest.mark.parametrize(
    "effect", [bonus, lambda n: {"effect": "chip-value", "color": "blue", "points": n}]
)
def test_two_rules_that_differ_only_in_their_numbers_both_stand(hub, effect):
    long, short = sentence(effect(1), THIEF, minutes=30), sentence(effect(3), THIEF, minutes=2)
    path = draft(hub, long, short, short)
    assert len(hub.post(f"{path}/publish")["changes"]) == 2


def test_a_second_value_for_a_chip_replaces_the_first_only_for_a_program(hub):
    two, three = (sentence({"effect": "chip-value", "color": "blue", "points": n}) for n in (2, 3))
    path = draft(hub, two)
    assert "contradicts" in hub.refusal(f"{path}/changes", three | {"version": 0})[1]
    hub.post(f"{path}/changes", three)
    assert said(hub, path) == ["Mine: a player's blue counts 3."]


@pytest.mark.parametrize(
    ("first", "fields"),
    [
        (sentence(bonus(1), THIEF), {"who": WIZARD}),
        ({"template": "underdog"}, {"who": WIZARD, "when": {}}),
        ({"template": "house-rule", "text": "Bow."}, {"text": "Sing."}),
    ],
)
@pytest.mark.parametrize("published", [False, True])
def test_an_adjusted_rule_is_not_replaced_by_what_it_once_was(hub, first, fields, published):
    path, before = draft(hub, first), len(hub.get("rules")["blocks"])
    hub.post(f"{path}/changes", adjusted(hub.get(path)["changes"][0], **fields))
    if published:
        hub.post(f"{path}/publish")
        path = draft(hub)
    for _ in range(2):
        hub.post(f"{path}/changes", first)
    assert len(hub.post(f"{path}/publish")["blocks"]) == before + 2


def test_two_drafts_give_no_two_rules_one_key(hub):
    first = draft(hub, sentence(bonus(1), THIEF))
    hub.post(f"{first}/changes", adjusted(hub.get(first)["changes"][0], who=WIZARD))
    second = draft(hub, sentence(bonus(1), THIEF))
    hub.post(f"{first}/publish")
    assert hub.post(f"{second}/publish")["changes"][0]["old"] is None


def test_a_new_class_cannot_take_the_name_of_one_in_a_draft_or_in_force(hub):
    bard = {"template": "new-class", "name": "bard", "version": 0}
    first, second = draft(hub, bard), draft(hub)
    other = bard | {"name": "Bard", "like": "thief"}
    assert "already a class bard" in hub.refusal(f"{first}/changes", other)[1]
    assert "already a class bard" in hub.refusal(f"{second}/changes", other)[1]
    hub.post(f"{first}/publish")
    assert "already a class bard" in hub.refusal(f"{second}/changes", other)[1]
