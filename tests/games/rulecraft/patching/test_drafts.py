import io
import json

import pytest

from tests.support.bench import Bench


def draft(hub, *changes):
    path = f"drafts/{hub.post('drafts', {'title': 'Fix'})['id']}"
    for change in changes:
        hub.post(f"{path}/changes", change)
    return path


def sentences(hub, path):
    return [(change["old"], change["new"]) for change in hub.get(path)["changes"]]


def test_a_draft_changes_nothing_until_it_is_published_and_survives_a_restart(hub, ana, bo):
    path = draft(hub, {"template": "max-bid", "value": 2}, {"repeal": "rage"})
    assert hub.beat(ana, bo)["patch"] == 0
    hub.restart()
    assert sentences(hub, path) == [
        (None, "A bid holds at most 2 chips, before illusions."),
        ("Rage: a fighter's red counts 2.", None),
    ]
    assert len(hub.post(f"{path}/publish")["changes"]) == 2
    assert (hub.get("drafts"), hub.get("game")["phase"]) == ([], "frozen")
    assert hub.refusal(f"{path}/publish")[0] == 409


def test_nobody_publishes_a_change_that_they_have_not_seen(hub):
    path = draft(hub, {"template": "underdog"})
    seen = hub.get(path)["revision"]
    hub.post(f"{path}/changes", {"template": "rainbow"})
    assert hub.refusal(f"{path}/publish", {"revision": seen})[0] == 409
    assert len(hub.post(f"{path}/publish", {"revision": seen + 1})["changes"]) == 2


def test_a_change_can_be_adjusted_dropped_or_previewed(hub):
    path = draft(hub, {"template": "max-bid"}, {"template": "max-bid", "value": 3})
    hub.post(f"{path}/changes", {"template": "new-class", "name": "bard"})
    hub.post(f"{path}/drop", {"keys": ["class:bard"]})
    (preview,) = hub.post("patches/preview?draft=1", {"template": "refill"})
    assert preview["new"] == "A player with no chips gets 3 from the bank."
    assert sentences(hub, path) == [(None, "A bid holds at most 3 chips, before illusions.")]


def test_a_draft_that_another_patch_has_spoiled_says_why(hub):
    path = draft(hub, {"template": "rainbow"})
    hub.patch("max-bid", 1)
    assert "needs three colours" in hub.get(path)["problem"]
    assert hub.refusal(f"{path}/publish")[0] == 422


def test_discarding_can_be_undone(hub):
    path = draft(hub, {"template": "rainbow"})
    hub.post(f"{path}/discard")
    assert hub.get("drafts") == []
    assert len(hub.post(f"{path}/restore")["changes"]) == 1


def test_rolling_back_is_a_new_patch_that_leaves_nobody_without_a_class(hub):
    hub.patch("max-bid")
    hub.patch("new-class")
    hub.patch("underdog")
    hub.player("paladin")
    rules = hub.post("rulesets/1/restore")
    assert (rules["patch"], rules["title"]) == (4, "Back to patch 1")
    assert [(it["key"], it["new"]) for it in rules["changes"]] == [("underdog", None)]
    assert hub.refusal("rulesets/4/restore")[0] == 409


def test_an_emergency_patch_stops_duels_under_way(hub, table, ana, bo):
    table.seat(ana, bo)
    table.drop("a", red=2)
    hub.post(f"{draft(hub, {'template': 'rage-cap'})}/publish", {"emergency": True})
    assert table.cues == ("patch", "patch")
    hub.restart()
    table.drop("b", blue=1)
    table.wait(5)
    assert (hub.duels, "emergency" in hub.alerts[0]) == ([], True)


def test_a_table_has_the_notice_once_its_node_says_so(hub, table):
    old = table.lights["rev"]
    table.tick(rev=old)
    hub.wait(7)
    hub.patch("max-bid", resume=False)
    hub.sent.clear()
    table.tick(rev=old)
    assert (table.health["patch_shown"], table.cues) == (0, ("patch", "patch"))
    table.tick(rev=table.lights["rev"])
    assert table.health["patch_shown"] == 1


def saved(hub):
    return hub.client.get(f"/api/v1/rulesets/{hub.get('game')['patch']}/file").data


def load(hub, file):
    return hub.client.post("/api/v1/rulesets", data={"file": (io.BytesIO(file), "rules.json")})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_saved_rules_start_another_game(hub, ana, encoding):
    effect = {"effect": "bonus", "points": 1}
    timed = {"block": "sentence", "name": "Élan", "who": {}, "effect": effect, "minutes": 5}
    personal = timed | {"name": "Gift", "who": {"player": ana.id}}
    changes = [{"template": it["id"]} for it in hub.get("patch-templates")]
    hub.wait(1000)
    hub.post(
        "patches", {"title": "All", "changes": [*changes, {"rule": timed}, {"rule": personal}]}
    )
    other = Bench()
    rules = load(other, saved(hub).decode().replace("\n", "\r\n").encode(encoding)).json
    assert rules["rules"] == hub.get("rules")["rules"][:-1]
    assert (other.get("game")["phase"], rules["blocks"][-1]["ms_left"]) == ("setup", 300_000)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1,', '"version": 1', "line 4"),
        ('"version": 1', '"version": 3', "newer"),
        ("rulecraft-rules", "shopping", "not a Rulecraft rules file"),
        ('"points": 2', '"points": "two"', "rules.rage.sentence.effect.chip-value.points"),
        ('"value": 5', '"value": 0', "rule 'setting:box_size'"),
        ('"klass": "wizard"', '"klass": "bard"', "names the class 'bard'"),
        ('"illusion": {', '"rage": {', "'rage' twice"),
        ('"rage": {', '"teams": {', "key belongs to another"),
    ],
)
def test_a_bad_rules_file_names_its_fault(hub, old, new, cause):
    reply = load(hub, saved(hub).replace(old.encode(), new.encode()))
    assert reply.status_code == 422
    assert cause in reply.json["error"]
    assert hub.get("game")["patch"] == 0


def test_a_rules_file_of_format_1_still_loads(hub):
    monk = {"block": "class", "name": "monk", "color": "#ffc020", "starting_chips": {"red": 2}}
    file = {"format": "rulecraft-rules", "version": 1, "title": "Monks", "rules": {"m": monk}}
    assert (
        "A monk starts with 2 red, 0 white, 0 blue."
        in (load(hub, json.dumps(file).encode()).json["rules"])
    )
