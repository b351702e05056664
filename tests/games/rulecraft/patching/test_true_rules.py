"""What is said of the rules stays true as they run out, are rolled back, saved and loaded."""

import json

import pytest

from tests.games.rulecraft.patching.test_drafts import load, saved
from tests.games.rulecraft.rules.test_sentences import bonus, publish, sentence
from tests.support.bench import Bench
from tests.support.phones import Phone
from tests.support.screens import streamed, words

RAGE = "Rage: a fighter's red counts 2."


def rage(points, **more):
    effect = {"effect": "chip-value", "color": "red", "points": points}
    return sentence(effect, {"klass": "fighter"}, "Rage", **more) | {"key": "rage"}


def rules(hub):
    return hub.get("rules")["rules"]


def page(hub, path):
    return words(hub.client.get(path).text)


def test_a_rule_changed_for_a_time_returns(hub, ana, bo):
    before = rules(hub)
    (note,) = publish(hub, rage(3, minutes=2))["changes"]
    assert note["new"].endswith("counts 3, for 2 minutes. Then the old rule returns.")
    assert hub.beat(ana, bo)["rounds"][0]["score"]["a"] == 16
    hub.wait(120)
    assert hub.beat(ana, bo)["rounds"][0]["score"]["a"] == 11
    hub.restart()
    assert rules(hub) == before


@pytest.mark.parametrize(
    ("meanwhile", "then"),
    [
        ({"template": "trading"}, [RAGE]),
        (rage(4, minutes=3), [RAGE]),
        ({"template": "new-class"}, [RAGE, "Rage: a paladin's red counts 2."]),
        (rage(4), ["Rage: a fighter's red counts 4."]),
        ({"repeal": "rage"}, []),
    ],
)
def test_a_later_patch_keeps_the_lasting_rule_unless_it_replaces_it(hub, meanwhile, then):
    publish(hub, rage(3, minutes=2))
    publish(hub, meanwhile)
    hub.wait(180)
    assert [it for it in rules(hub) if "Rage" in it] == then


def test_nothing_may_contradict_a_rule_that_will_return(hub):
    publish(hub, rage(3, minutes=2))
    other = {"rule": rage(5)["rule"] | {"name": "Fury"}}
    assert "contradicts Rage" in hub.refusal("patches", {"title": "No", "changes": [other]})[1]


def test_the_lasting_rule_returns_after_a_roll_back_and_in_another_game(hub):
    publish(hub, rage(3, minutes=2))
    publish(hub, {"repeal": "rage"})
    hub.post("rulesets/1/restore")
    other = Bench()
    load(other, saved(hub))
    other.post("game/start")
    for game in (hub, other):
        assert RAGE not in rules(game)
        game.wait(120)
        assert RAGE in rules(game)


def test_a_file_whose_lasting_rule_follows_no_timed_one_is_refused(hub):
    file = json.loads(saved(hub))
    file["afterwards"] = {"rage": file["rules"]["rage"]}
    assert "follows a timed one" in hub.refusal("rulesets", file)[1]


@pytest.mark.parametrize("frozen", [False, True])
def test_a_rule_that_has_run_out_is_announced_nowhere_and_is_not_saved(hub, ana, frozen):
    phone, before = Phone(hub, ana), rules(hub)
    changes = [sentence(bonus(1), name="Fleeting", minutes=2), rage(3, minutes=2)]
    hub.post("patches", {"title": "Brief", "changes": changes})
    if not frozen:
        hub.post("game/resume")

    def everywhere():
        pages = [page(hub, it) for it in ("/rules", "/", "/projector")]
        return [*pages, phone.get("/play").text, json.dumps(hub.get("rules")), saved(hub).decode()]

    assert all("Fleeting" in it for it in everywhere())
    hub.wait(120)
    assert not any("Fleeting" in it or "counts 3" in it for it in everywhere())
    assert "for 2 minutes. Run out" in page(hub, "/patches")
    other = Bench()
    other.post("patches", {"title": "Other", "changes": [{"template": "trading"}]})
    assert load(other, saved(hub)).json["rules"] == before


def test_every_patch_of_one_freeze_is_announced(hub, ana, table):
    phone = Phone(hub, ana)
    hub.patch("trading")
    hub.post("game/pause")
    for template in ("max-bid", "refill"):
        hub.patch(template, resume=False)
    hub.restart()
    notices = [
        words(hub.client.get("/patches").text, "frozen"),
        words(hub.client.get("/").text, "patch-notes"),
        words(hub.client.get("/rules").text, "latest"),
        words(streamed(hub, "projector")["scene"]),
        words(phone.get("/play").text, "patched"),
    ]
    for notice in notices:
        assert "Patches 2 to 3" in notice
        assert ("at most 5" in notice, "gets 3" in notice, "trade" in notice) == (True, True, False)
    hub.post("game/resume")
    hub.patch("rainbow", resume=False)
    assert "at most 5" not in words(streamed(hub, "projector")["scene"])


def test_a_table_screen_names_every_patch_of_the_freeze(hub, table):
    for template in ("max-bid", "refill"):
        hub.patch(template, resume=False)
    assert "Patches 1 to 2" in words(streamed(hub, "table/t1")["scene"])


def test_a_rule_changed_twice_in_one_freeze_is_told_once(hub):
    for points in (3, 4):
        hub.post("patches", {"title": "Rage", "changes": [rage(points)]})
    (note,) = hub.get("rules")["news"]["changes"]
    assert (note["old"], note["new"]) == (RAGE, "Rage: a fighter's red counts 4.")


def answer(hub, change):
    hub.post("complaints", {"text": "Unfair"})
    path = f"drafts/{hub.post('complaints/1/answer')['draft']}"
    hub.post(f"{path}/changes", change)
    return hub.post(f"{path}/publish")["patch"]


def answered_by(hub):
    return hub.get("complaints")[0]["patch"]


@pytest.mark.parametrize(
    "change", [{"template": "max-bid", "value": 3}, {"repeal": "rage"}, rage(1, minutes=5)]
)
def test_a_patch_answers_its_complaint_only_while_it_is_not_rolled_back(hub, change):
    hub.patch("max-bid", 4)
    number = answer(hub, change)
    hub.post("rulesets/0/restore")
    assert (answered_by(hub), hub.get("patches")[number - 1]["answers"]) == (None, [])
    assert "Answer with a patch" in page(hub, "/complaints")
    hub.post(f"rulesets/{number}/restore")
    assert answered_by(hub) == number


def test_an_answer_stands_when_it_is_tuned_but_not_when_it_is_repealed(hub):
    answer(hub, {"template": "max-bid"})
    hub.patch("max-bid", 4)
    assert answered_by(hub) == 1
    publish(hub, {"repeal": "setting:max_bid"})
    assert answered_by(hub) is None


def test_an_answer_that_ran_its_time_stands(hub):
    answer(hub, rage(1, minutes=2))
    hub.wait(121)
    hub.patch("trading")
    assert answered_by(hub) == 1


def test_a_class_that_stays_keeps_its_powers_when_a_file_is_loaded(hub, ana, bo):
    file = json.loads(saved(hub))
    file["rules"] = {"class:wizard": file["rules"]["class:wizard"]}
    file["rules"]["pickpocket"] = sentence(bonus(1))["rule"]
    hub.patch("teams")
    publish(hub, sentence(bonus(1), {"klass": "thief", "in_team": True}, "Gang"))
    blocks = hub.post("rulesets", file)["blocks"]
    names = [it["rule"]["name"] for it in blocks if it["rule"]["block"] == "sentence"]
    assert names == ["Mine", "Rage", "Pickpocket"]
