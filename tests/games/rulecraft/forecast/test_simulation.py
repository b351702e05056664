"""The bots play by the real rules, and use whatever a patch gives them."""

import pytest

from hub.games.rulecraft.patching.catalogue import TEMPLATES
from hub.games.rulecraft.rules.scoring import Matchup
from tests.games.rulecraft.forecast.rooms import Watched, forecast, fresh_game, row, scenario


def bonus(who, per="once", **more):
    effect = {"effect": "bonus", "points": 2, "per": per}
    return {"rule": {"block": "sentence", "name": "Luck", "who": who, "effect": effect, **more}}


PARTICULAR = [
    bonus({"player": 2}),
    bonus({"leader": True}),
    bonus({"in_team": True}),
    bonus({"klass": "thief"}, "level-gap"),
    bonus({}, when={"against": {"player": 4}, "after_tie": True}),
]


@pytest.mark.parametrize(
    "changes", [*([it] for it in TEMPLATES), [*TEMPLATES], ["teams", *PARTICULAR]], ids=str
)
def test_every_duel_is_legal_affordable_and_settled_as_a_moderators_entry_would_be(changes):
    run = Watched(scenario(*changes))
    assert len(run.duels) > 50
    for _, ruleset, stashes, outcome in run.duels:
        plays = [it.plays for it in outcome.rounds]
        matchup = Matchup(ruleset, outcome.sides)
        assert matchup.settle(plays, outcome.thief, outcome.conceded) == outcome
        for side, party in outcome.sides.items():
            assert sum(play[side].hand.size for play in plays) <= stashes[party[0].id]


NEEDS = {"team-loot": ["teams"], "new-class": ["class-change"]}


@pytest.mark.parametrize("template", sorted(TEMPLATES.keys() - {"house-rule"}))
def test_every_template_changes_the_play(template):
    def sheets(*changes):
        return Watched(scenario(*changes, minutes=45)).sheets

    needs = NEEDS.get(template, [])
    assert sheets(*needs, template) != sheets(*needs)


def test_thieves_trail_in_the_base_game():
    result = forecast(scenario(players=50, minutes=60), runs=4)
    for measure in ("top_level", "win_rate"):
        thief, *others = (row(result, measure, it)["with"] for it in ("thief", "fighter", "wizard"))
        assert all(thief["high"] < other["low"] for other in others)


def test_a_refill_clearly_leaves_fewer_players_out_of_chips():
    change = row(forecast(scenario("refill", minutes=30)), "out_of_chips")["difference"]
    assert change["clear"]
    assert change["mean"] < 0


def test_a_house_rule_is_listed_and_changes_nothing():
    result = forecast(scenario("house-rule", minutes=5))
    assert result["not_modelled"] == ["Sing"]
    assert all(it["with"] == it["without"] for it in result["rows"])
    assert result["headline"].startswith("The draft makes no clear difference")


def test_a_timed_rule_runs_out():
    run = Watched(scenario(bonus({}, minutes=10), now=60_000))
    for now, _, _, outcome in run.duels:
        labels = [term.label for term in outcome.rounds[0].terms["a"]]
        assert ("Luck" in labels) == (now < 660_000)


def test_nobody_meets_again_within_the_cooldown():
    last = {}
    for now, _, _, outcome in Watched(scenario("rematch-cooldown", players=6)).duels:
        pair = frozenset(outcome.duellists)
        assert now - last.get(pair, -120_000) >= 120_000
        last[pair] = now


def test_parties_of_three_take_on_the_boss():
    raids = [it for it in Watched(scenario("raid-boss")).outcomes if it.sides["b"][0].boss]
    assert {(len(it.sides["a"]), it.sides["b"][0].level) for it in raids} == {(3, 10)}


def test_a_new_class_fills_only_by_class_changes():
    assert Watched(scenario("new-class", "class-change")).figures["class_size:paladin"] > 0
    alone = forecast(scenario("new-class"), runs=1)
    assert row(alone, "class_size", "paladin")["with"]["mean"] == 0
    assert any(it.startswith("Nobody is a paladin") for it in alone["assumptions"])


def test_it_plays_on_from_the_sheets_and_leaves_them_alone():
    game = fresh_game(6)
    game.players[3].level = 30
    assert Watched(scenario(game=game)).figures["top_level:thief"] >= 30
    assert [(it.wins, it.box) for it in game.players.values()] == [(0, [])] * 6


def test_a_room_without_chips_plays_no_duels():
    game = fresh_game(3)
    for sheet in game.players.values():
        sheet.chips_gained = -9
    result = forecast(scenario(game=game), runs=1)
    assert row(result, "duels")["with"]["mean"] == 0
    assert row(result, "win_rate", "thief")["with"] is None
