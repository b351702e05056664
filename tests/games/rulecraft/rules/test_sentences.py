"""Rules made from the bare blocks, with no template."""

import pytest

from tests.support.duelling import score

ONE, THREE = {"blue": 1}, {"red": 3}


def sentence(effect, who=None, name="Mine", **more):
    return {"rule": {"block": "sentence", "name": name, "who": who or {}, "effect": effect, **more}}


def bonus(points, per="once"):
    return {"effect": "bonus", "points": points, "per": per}


def permission(power, allowed=True):
    return {"effect": "permission", "power": power, "allowed": allowed}


def publish(hub, *changes):
    rules = hub.post("patches", {"title": "Mine", "changes": changes})
    hub.post("game/resume")
    return rules


def test_wizards_below_level_3_score_1_more_against_fighters_for_ten_minutes(
    hub, duel, wizard, ana, bo
):
    master = hub.player("wizard", level=3)
    who, when = {"klass": "wizard", "max_level": 2}, {"against": {"klass": "fighter"}}
    hub.wait(300)
    rules = publish(hub, sentence(bonus(1), who, when=when, minutes=10))
    said = "Mine: a wizard below level 3 scores +1 against a fighter, for 10 minutes."
    assert rules["rules"][-1] == said
    hub.wait(599)
    assert score(duel(wizard, ana, THREE, ONE)) == (5, 2)
    assert score(duel(wizard, bo, THREE, ONE)) == (4, 2)
    assert score(duel(master, ana, THREE, ONE)) == (6, 2)
    hub.wait(1)
    assert score(duel(wizard, ana, THREE, ONE)) == (4, 2)
    assert said not in hub.get("rules")["rules"]


def test_a_duel_under_way_keeps_a_timed_rule_that_runs_out(hub, table, ana, bo):
    publish(hub, sentence(bonus(5), {"klass": "thief"}, minutes=1))
    table.seat(ana, bo)
    hub.wait(61)
    table.play(ana, bo, {"red": 2}, ONE)
    assert score(hub.duels[0]) == (5, 7)


def test_a_cap_limits_a_bonus_and_a_penalty(hub, duel, ana, bo):
    publish(
        hub,
        sentence(bonus(2, "blue"), {"player": bo.id}, cap=5),
        sentence(bonus(-1, "red"), {"klass": "fighter"}, name="Tired", cap=2),
    )
    assert score(duel(ana, bo, THREE, {"blue": 3})) == (5, 9)
    assert (
        "Mine: Bo scores +2 per blue chip in their own hand, by 5 at most."
        in hub.get("rules")["rules"]
    )


def test_a_sentence_can_wait_for_a_tie(hub, table, ana, bo):
    publish(hub, sentence(bonus(1), {"klass": "thief"}, when={"after_tie": True}))
    table.play(ana, bo, ONE, ONE)
    table.drop("a", blue=1)
    table.drop("b", blue=1)
    table.wait(2)
    assert [it["score"] for it in hub.duels[0]["rounds"]] == [{"a": 2, "b": 2}, {"a": 2, "b": 3}]


def test_powers_can_be_granted_banned_and_repealed(hub, duel, ana, bo, wizard):
    publish(
        hub,
        {"repeal": "rage"},
        sentence(permission("illusion"), {"klass": "fighter"}),
        sentence(permission("duel", False), {"player": wizard.id}, minutes=2),
    )
    assert score(duel(ana, bo, THREE, ONE, illusion={"white": 1})) == (5, 2)
    assert duel(wizard, bo, THREE, ONE) is None
    hub.wait(120)
    assert duel(wizard, bo, THREE, ONE)


def test_the_later_of_two_values_for_a_chip_counts_and_the_rules_say_so(hub, duel, ana, bo):
    red_is_one = {"effect": "chip-value", "color": "red", "points": 1}
    rules = publish(hub, sentence(red_is_one, {"leader": True}))
    assert score(duel(ana, bo, THREE, ONE)) == (4, 2)
    assert "Where two rules set the same number, the later one counts." in rules["rules"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (sentence(bonus(1), {"klass": "bard"}), "names the class 'bard'"),
        (sentence(bonus(1), {"min_level": 4, "max_level": 2}), "swap them"),
        (sentence(bonus(1), {"max_levl": 2}), "max_levl"),
        (sentence(bonus(1), {"player": 99}), "player 99"),
        (sentence(bonus(1), {"in_team": True}), "about teams"),
        (sentence(bonus(1), {"max_level": 1}, when={"standing": "higher"}), "never apply"),
        (sentence(bonus(1), minutes=0), "minutes cannot be 0"),
        (sentence(bonus(10**9)), "cannot be"),
        (sentence(permission("duel", False)), "stop the game"),
        (sentence(permission("duel", False), {"min_level": 1}), "stop the game"),
        ({"template": "new-class", "name": "a@b"}, "cannot hold an @"),
        (sentence(permission("illusion"), when={"hand": "rainbow"}), "before any bid"),
        (sentence(permission("illusion"), cap=1), "leave the cap out"),
        (sentence(permission("illusion", False), {"klass": "wizard"}), "contradicts Illusion"),
        ({"rule": {"block": "setting", "name": "__class__", "value": 1}}, "no setting"),
        ({"rule": {"block": "setting", "name": "team_loot", "value": 0}}, "is a switch"),
        ({"rule": {"block": "house", "text": " "}}, "1 to 300"),
        ({"rule": {"block": "house", "text": "x"}, "key": "rage"}, "another kind"),
        ({"repeal": "class:fighter"}, "still has 1 player"),
        ({"repeal": "nothing"}, "no rule"),
        ({"template": "trading", "value": 2}, "no number"),
        ({"template": "new-class", "name": "Wizard"}, "already a class"),
        ({"template": "new-class", "chips": {}}, "could never bid"),
        ({"template": "new-class", "color": "red;"}, "not a colour"),
        ({"template": "max-bid", "repeal": "rage"}, "exactly one"),
    ],
)
def test_an_impossible_rule_is_refused_with_the_reason(hub, ana, change, cause):
    status, error = hub.refusal("patches", {"title": "Oops", "changes": [change]})
    assert status == 422
    assert cause in error


def test_the_rules_never_say_what_a_patch_has_overruled(hub):
    overruled = (
        "larger half of the rest",
        "unless it is there already",
        "On a tie the",
        "one white",
    )
    templates = ("odd-chip-to-loser", "repeat-names", "ties-to-lower", "illusion-any-color")
    before = hub.get("rules")["rules"]
    after = publish(hub, *({"template": it} for it in templates))["rules"]
    for words in overruled:
        assert next(line for line in before if words in line) not in after


def test_a_duel_played_earlier_gets_the_timed_rules_that_its_patch_ended_with(hub, ana, bo):
    publish(hub, sentence(bonus(1), minutes=1), sentence(bonus(10), name="Long", minutes=5))
    hub.wait(120)
    hub.patch("trading")
    hub.wait(600)
    assert score(hub.beat(ana, bo, patch=1)) == (21, 12)


def test_bonuses_that_share_a_name_all_count(hub, duel, ana, bo):
    publish(
        hub,
        sentence(bonus(1)),
        sentence(bonus(10, per="level")),
        sentence(bonus(100), {"klass": "fighter"}),
    )
    assert score(duel(ana, bo, THREE, ONE)) == (7 + 111, 2 + 11)


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"pickpocket-wins": None, "pickpocket-take": 0}, "may take none"),
        ({"rainbow": 3, "max-bid": 1}, "needs three colours"),
        ({"rainbow": 3, "max-bid": 2, "illusion-cap": 0}, "needs three colours"),
    ],
)
def test_templates_that_cancel_out_are_refused(hub, values, cause):
    changes = [{"template": template, "value": value} for template, value in values.items()]
    assert cause in hub.refusal("patches", {"title": "Oops", "changes": changes})[1]


FIGHTER = {"against": {"klass": "fighter"}}


def test_a_condition_on_the_hand_is_said_of_the_player_whose_hand_it_is(hub, duel, wizard, ana):
    rule = sentence(bonus(2), {"klass": "wizard"}, when=FIGHTER | {"hand": "one-color"})
    said = "Mine: a wizard scores +2 with one colour in hand against a fighter."
    assert publish(hub, rule)["rules"][-1] == said
    mixed = {"white": 1, "blue": 2}
    assert score(duel(wizard, ana, {"blue": 4}, mixed)) == (7, 4)
    assert score(duel(wizard, ana, mixed, ONE)) == (4, 2)


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        (
            sentence(bonus(1), when={"standing": "lower", "hand": "rainbow", "after_tie": True}),
            "a player scores +1 with all three colours in hand after a tie against a higher level",
        ),
        (
            sentence(bonus(1, "level"), when=FIGHTER),
            "a player scores +1 per level of their own against a fighter",
        ),
        (
            sentence({"effect": "reward", "chips": 1, "per": "red"}, when=FIGHTER),
            "a player who wins against a fighter earns 1 chip per red chip in their own hand "
            "from the bank",
        ),
        (
            sentence({"effect": "places", "places": 2}, when=FIGHTER | {"hand": "one-color"}),
            "a player who wins with one colour in hand against a fighter fills 2 places in the box",
        ),
        (
            sentence({"effect": "chip-value", "color": "blue", "points": 3}, cap=2),
            "a player's blue counts 3, changing a score by 2 at most",
        ),
    ],
)
def test_nothing_that_is_the_players_own_reads_as_the_opponents(hub, rule, said):
    assert publish(hub, rule)["rules"][-1] == f"Mine: {said}."
