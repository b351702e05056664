"""Each template's effect, by a moderator's entry and on both kinds of tray."""

import pytest

from hub.games.rulecraft.patching.catalogue import TEMPLATES
from tests.games.rulecraft.patching import test_wishes
from tests.support.duelling import score

ONE, THREE = {"blue": 1}, {"red": 3}


def chips(listed):
    return {entry["player"]: entry["chips"] for entry in listed}


def team(hub, *members):
    return hub.post("teams", {"members": [member.id for member in members]})["id"]


def test_every_template_has_a_test(hub):
    listed = [template["id"] for template in hub.get("patch-templates")]
    assert len(listed) == 51
    tests = {*globals(), *vars(test_wishes)}
    assert [it for it in listed if f"test_{it.replace('-', '_')}" not in tests] == []


@pytest.mark.parametrize("template", TEMPLATES)
def test_each_can_be_published_bare_twice_and_rolled_back(hub, template):
    base = hub.get("rules")["rules"]
    hub.patch(template)
    patched = hub.get("rules")["rules"]
    hub.patch(template)
    assert base != patched == hub.get("rules")["rules"]
    assert sorted(hub.post("rulesets/0/restore")["rules"]) == sorted(base)


def test_refill(hub, ana):
    assert hub.refusal(f"players/{ana.id}/refill")[0] == 409
    hub.patch("refill")
    assert hub.post(f"players/{ana.id}/refill")["stash_estimate"] == 3


def test_teams(hub, duel, ana, bo):
    wizard = hub.player("wizard", level=2)
    assert hub.refusal("teams", {"members": [ana.id, wizard.id]})[0] == 409
    hub.patch("teams")
    assert duel([ana, wizard], bo, THREE, ONE) is None
    assert hub.refusal("teams", {"members": [ana.id, wizard.id, bo.id]})[0] == 422
    number = team(hub, ana, wizard)

    played = duel([ana, wizard], bo, {"red": 2}, ONE, illusion={"white": 2})
    assert score(played) == (4 + 2 + 2, 2)
    assert (played["winner"], played["sides"]["a"]) == (ana.id, [ana.id, wizard.id])
    assert chips(played["shares"]) == {ana.id: 3, wizard.id: 0, bo.id: 2}
    assert [hub.sheet(it)["progress"] for it in (ana, wizard)] == [1, 1]
    assert duel(bo, [wizard, ana], {"blue": 5}, ONE)["sides"]["b"] == [wizard.id, ana.id]

    hub.post(f"teams/{number}/disband")
    assert duel([ana, wizard], bo, THREE, ONE) is None


def test_team_loot(hub, duel, bo, thief):
    veteran = hub.player("fighter", level=2)
    hub.patch("teams")
    hub.patch("team-loot")
    team(hub, veteran, thief)
    played = duel([veteran, thief], bo, THREE, ONE)
    assert chips(played["shares"]) == {veteran.id: 1, thief.id: 2, bo.id: 1}


def test_class_change(hub, duel, ana, bo):
    hub.beat(bo, ana)
    assert hub.refusal(f"players/{bo.id}/class", {"class": "fighter"})[0] == 409
    hub.patch("class-change")
    assert hub.post(f"players/{bo.id}/class", {"class": "fighter"})["progress"] == 1
    assert score(duel(bo, ana, THREE, ONE)) == (7, 2)
    assert hub.refusal(f"players/{bo.id}/class", {"class": "wizard"})[0] == 409


def test_trading(hub, ana, bo):
    trade = {"a": ana.id, "b": bo.id, "a_gives": 3, "b_gives": 1}
    assert hub.refusal("trades", trade)[0] == 409
    hub.patch("trading")
    assert [it["stash_estimate"] for it in hub.post("trades", trade)] == [3, 7]


def test_thief_blues(hub, duel, ana, bo):
    hub.patch("thief-blues")
    assert score(duel(ana, bo, {"blue": 2}, {"blue": 2})) == (3, 5)


def test_rage_cap(hub, duel, ana, bo):
    hub.patch("rage-cap")
    assert score(duel(ana, bo, {"red": 4}, ONE)) == (4 + 2 + 1, 2)


def test_pickpocket_wins(hub, duel, ana, bo, thief):
    hub.patch("pickpocket-wins")
    duel(ana, bo, {"blue": 2}, ONE, thief=thief)
    assert hub.sheet(thief)["wins"] == 0
    for _ in range(2):
        duel(ana, bo, THREE, ONE, thief=thief)
    assert (hub.sheet(thief)["wins"], hub.sheet(thief)["progress"]) == (2, 1)


def test_pickpocket_take(hub, duel, ana, bo, thief):
    hub.patch("pickpocket-take")
    assert duel(ana, bo, THREE, ONE, thief=thief)["loot"] == {"winner": 3, "loser": 1, "thief": 1}


def test_pickpocket_immunity(hub, duel, ana, bo, wizard, thief):
    hub.patch("pickpocket-immunity")
    assert duel(ana, bo, THREE, ONE, thief=thief) is None
    assert duel(wizard, bo, THREE, ONE, thief=thief)["thief"] == thief.id


def test_illusion_cap(hub, duel, wizard, bo):
    master = hub.player("wizard", level=3)
    hub.patch("illusion-cap")
    assert duel(master, bo, THREE, ONE, illusion={"white": 3}) is None
    assert duel(wizard, bo, THREE, ONE, illusion={"white": 2}) is None
    assert score(duel(master, bo, THREE, ONE, illusion={"white": 2})) == (8, 2)


def test_illusion_any_color(hub, duel, bo):
    wizard = hub.player("wizard", level=2)
    hub.patch("illusion-any-color")
    played = duel(wizard, bo, THREE, ONE, illusion={"red": -1, "blue": 1})
    assert (played["rounds"][0]["hand"]["a"], played["flags"]) == (
        {"red": 2, "white": 0, "blue": 1},
        [],
    )
    assert duel(wizard, bo, THREE, ONE, illusion={"red": -2, "blue": 1}) is None


def test_max_bid(hub, duel, ana, bo):
    hub.patch("max-bid")
    assert duel(ana, bo, {"red": 6}, ONE) is None
    assert duel(ana, bo, {"red": 5}, ONE)["winner"] == ana.id


def test_level_bonus_cap(hub, duel, ana, bo):
    hub.post(f"players/{ana.id}/awards", {"levels": 5})
    hub.patch("level-bonus-cap")
    assert score(duel(ana, bo, ONE, ONE)) == (4, 2)


def test_underdog(hub, duel, ana, bo):
    veteran = hub.player("thief", level=2)
    hub.patch("underdog")
    assert score(duel(veteran, bo, ONE, ONE)) == (3, 4)
    assert score(duel(ana, bo, THREE, ONE)) == (7, 2)


def test_upset_credit(hub, duel, ana, bo):
    veterans = [hub.player("thief", level=2) for _ in range(2)]
    hub.patch("upset-credit")
    duel(ana, veterans[0], THREE, ONE)
    assert hub.sheet(ana)["progress"] == 2
    for newcomer in (bo, hub.player("thief")):
        duel(ana, newcomer, THREE, ONE)
    duel(ana, veterans[1], THREE, ONE)
    assert (hub.sheet(ana)["level"], hub.sheet(ana)["progress"]) == (2, 0)


def test_wins_per_level(hub, duel, ana):
    hub.patch("wins-per-level")
    levels = [duel(ana, hub.player("thief"), THREE, ONE)["level_ups"] for _ in range(3)]
    assert levels == [[], [], [{"player": ana.id, "level": 2}]]


def test_repeat_names(hub, duel, ana, bo):
    hub.patch("repeat-names")
    for _ in range(5):
        duel(ana, bo, THREE, ONE)
    assert hub.sheet(ana)["level"] == 2


def test_rematch_cooldown(hub, duel, ana, bo, thief):
    hub.patch("rematch-cooldown")
    first = duel(ana, bo, THREE, ONE)
    hub.post(f"duels/{first['id']}/void")
    assert duel(ana, bo, THREE, ONE)
    hub.wait(119)
    assert duel(bo, ana, THREE, ONE) is None
    assert duel(ana, thief, THREE, ONE)
    hub.wait(1)
    assert duel(bo, ana, THREE, ONE)


def test_ties_to_lower(hub, duel, bo, thief):
    veteran = hub.player("thief", level=2)
    hub.patch("ties-to-lower")
    played = duel(veteran, bo, ONE, {"blue": 2})
    assert (score(played), played["winner"]) == ((3, 3), bo.id)
    assert duel(thief, bo, ONE, ONE) is None


def test_odd_chip_to_loser(hub, duel, ana, bo):
    hub.patch("odd-chip-to-loser")
    assert duel(ana, bo, THREE, ONE)["loot"] == {"winner": 2, "loser": 2, "thief": 0}
    assert duel(ana, bo, THREE, {"blue": 2})["loot"] == {"winner": 3, "loser": 2, "thief": 0}


def test_rainbow(hub, duel, wizard, bo):
    hub.patch("rainbow")
    two_colors = {"red": 1, "blue": 1}
    assert score(duel(wizard, bo, two_colors, two_colors, illusion={"white": 1})) == (7, 3)


def test_bounty(hub, duel, ana, bo):
    leader = hub.player("thief", level=2)
    hub.patch("bounty")
    assert duel(ana, bo, THREE, ONE)["rewards"] == []
    assert chips(duel(ana, leader, THREE, ONE)["rewards"]) == {ana.id: 2}
    assert hub.sheet(ana)["stash_estimate"] == 7


def test_new_class(hub, duel, bo):
    change = {"template": "new-class", "name": "Bard", "like": "fighter", "chips": {"red": 7}}
    hub.post("patches", {"title": "Bards", "changes": [change, {"template": "rage-cap"}]})
    hub.post("game/resume")
    assert not any("later one counts" in line for line in hub.get("rules")["rules"])
    bard = hub.player("bard")
    assert hub.sheet(bard)["stash_estimate"] == 7
    assert score(duel(bard, bo, THREE, ONE)) == (3 + 2 + 1, 2)
    assert hub.get("verdict")["champions"]["bard"] == [bard.id]


def test_raid_boss(hub, duel, ana, bo, wizard, thief):
    assert hub.refusal("players", {"name": "Dragon", "class": "thief", "boss": True})[0] == 409
    hub.patch("raid-boss")
    boss = hub.player("thief", boss=True)
    assert duel([ana, bo, thief, wizard], boss, THREE, ONE) is None
    played = duel([ana, wizard, bo], boss, {"red": 5}, ONE, illusion={"white": 1})
    assert score(played) == (12, 11)
    assert [hub.sheet(it)["progress"] for it in (ana, wizard, bo)] == [1, 1, 1]
    assert boss.id not in hub.get("verdict")["champions"]["thief"]
    hub.post("rulesets/0/restore")
    hub.post("game/resume")
    assert duel(ana, boss, THREE, ONE) is None


def test_house_rule(hub, ana, bo):
    change = {"template": "house-rule", "text": "Whoever sings <b>well</b> gains a level."}
    rules = hub.post("patches", {"title": "Song", "changes": [change]})
    assert rules["rules"][-1] == "House rule: Whoever sings <b>well</b> gains a level."
    hub.post("game/resume")
    first = hub.beat(ana, bo)
    hub.post(f"players/{ana.id}/awards", {"levels": 1, "chips": 2, "note": "Sang"})
    hub.post(f"duels/{first['id']}/void")
    assert (hub.sheet(ana)["level"], hub.sheet(ana)["stash_estimate"]) == (2, 7)
