"""A template of several rules goes in and comes out as one, and every number can be changed."""

import pytest

from hub.games.rulecraft.debrief.naming import Nameless
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.patching.catalogue import TEMPLATES
from hub.games.rulecraft.patching.template_list import template_list
from hub.games.rulecraft.rules import stock
from hub.games.rulecraft.rules.blocks import Action, Clause, Counter, Trigger
from tests.support.triggers import add, publish, trigger

PARTS = [(it.id, key) for it in TEMPLATES.values() if len(it.rules()) > 1 for key in it.rules()]
NUMBERED = [it.id for it in TEMPLATES.values() if it.default]


def keys(hub):
    return [it["key"] for it in hub.get("rules")["blocks"]]


def repeal(hub, key):
    return hub.post("patches", {"title": "Undo", "changes": [{"repeal": key}]})


@pytest.mark.parametrize(("template", "part"), PARTS)
def test_any_part_takes_the_rest_with_it(hub, template, part):
    base = keys(hub)
    hub.post("drafts")
    hub.post("drafts/1/changes", {"template": template})
    assert hub.post("drafts/1/drop", {"keys": [part]})["changes"] == []

    hub.patch(template)
    hub.post("drafts/1/changes", {"repeal": part})
    assert hub.post("drafts/1/drop", {"keys": [part]})["changes"] == []
    repeal(hub, part)
    assert keys(hub) == base


def test_what_another_rule_needs_stays(hub):
    hub.patch("shop-potion")
    hub.patch("guilds")
    prize = trigger("Prize", "win", add(1, "potion"), who={"in_team": True})
    (key,) = publish(hub, prize)
    repeal(hub, "shop-potion")
    repeal(hub, "guilds")
    assert keys(hub)[7:] == ["counter:potion", "teams", key]


def test_repealing_a_guilds_bonus_leaves_teams_that_share_a_side(hub):
    hub.patch("guilds")
    hub.patch("teams")
    repeal(hub, "guilds")
    assert keys(hub)[7:] == ["teams"]


def test_a_page_may_add_a_template_again_with_another_number(hub):
    hub.post("drafts")
    first = hub.post("drafts/1/changes", {"template": "jackpot", "version": 0})["changes"]
    again = {"template": "jackpot", "value": 2, "version": first[0]["version"]}
    assert len(hub.post("drafts/1/changes", again)["changes"]) == len(first)
    assert hub.refusal("drafts/1/changes", again | {"value": 3})[0] == 409


def test_the_list_says_what_each_number_would_publish(hub):
    forms = {it.id: it for it in template_list([]).forms}
    for template in NUMBERED:
        for value in (7, 1000):
            notes = hub.post("patches/preview", {"template": template, "value": value})
            said = " ".join(it["new"] for it in notes if it["rule"]["block"] != "counter")
            form = forms[template]
            assert said == f"{form.before}{value}{form.after.replace('{}', str(value))}"


def test_stock_names_are_translated_and_outlast_hidden_names(hub, monkeypatch):
    rules = [rule for it in TEMPLATES.values() for rule in it.rules().values()]
    nameless = Nameless(hub.room[Game])
    assert [nameless.rule(it) for it in rules] == rules
    typed = Trigger(stock.LUCK, "win", (Action(announce="Sammy again"),))
    assert "Sammy" not in repr(nameless.rule(typed))
    monkeypatch.setattr(stock, "_", lambda _: "…")
    assert {stock.rule_name(it.name) for it in rules if isinstance(it, Clause)} == {"…"}
    assert {stock.counter_label(it.name) for it in rules if isinstance(it, Counter)} == {"…"}


@pytest.mark.parametrize(
    ("template", "version"), [("teams", 1), ("happy-hour", 1), ("guilds", 2), ("rage-cooldown", 2)]
)
def test_a_rules_file_is_version_1_only_if_the_first_release_could_read_it(hub, template, version):
    hub.patch(template)
    assert hub.get("rulesets/1/file")["version"] == version


def test_a_team_may_have_a_name_that_no_other_has(hub, ana, bo, thief, wizard):
    hub.patch("guilds")
    assert hub.post("teams", {"members": [ana.id, bo.id], "name": " <Owls> "})["name"] == "<Owls>"
    others = {"members": [thief.id, wizard.id]}
    assert hub.refusal("teams", others | {"name": "<owls>"})[0] == 409
    assert hub.refusal("teams", others | {"name": "W" * 31})[0] == 422
    hub.post("teams", others | {"name": " "})
    hub.restart()
    assert [it["name"] for it in hub.get("teams")] == ["<Owls>", None]
    assert "&lt;Owls&gt;" in hub.client.get("/log").text
