"""Whom bots take on, and what they ask of the desk."""

from random import Random
from unittest.mock import Mock

import pytest

from hub.games.rulecraft.bots import desk_requests
from hub.games.rulecraft.bots.bots import Bot
from hub.games.rulecraft.bots.crowd import Crowd
from hub.games.rulecraft.bots.matchmaking import Matchmaker, has_prize, pickpocket_trays
from hub.games.rulecraft.bots.news import News
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.duel import Character
from hub.games.rulecraft.rules.ruleset import BASE_RULES
from hub.games.rulecraft.rules.scoring import Matchup
from tests.games.rulecraft.bots.test_styles import HALF, patched

FIGHTER, WIZARD, THIEF = (Character(n, it, 1) for n, it in enumerate(BASE_RULES.classes, 1))


def bot(number, chips=1, level=1, **traits):
    stash = {f"{number}-{n}": "red" for n in range(chips)}
    return Bot(Character(number, "thief", level, **traits), str(number), HALF, stash)


def matches(free, ruleset, clock_ms=0):
    """Every duel that the first bot gets into over many seeds, as sorted sides of ids."""
    found = [Matchmaker(free, ruleset, clock_ms, Random(n)).match(free[0]) for n in range(60)]
    return {
        tuple(sorted(tuple(it.character.id for it in side) for side in sides.values()))
        for sides in found
        if sides
    }


def test_team_mates_come_along_with_or_without_chips_and_never_fight_each_other():
    free = [bot(1, team=1), bot(2, team=1), bot(3, team=2), bot(4, chips=0, team=2)]
    assert matches(free, patched("teams")) == {((1, 2), (3, 4))}


def test_a_team_that_a_patch_made_too_large_leaves_one_out():
    free = [bot(1, team=1), bot(2, team=1), bot(3, team=1), bot(4)]
    assert matches(free, patched("teams", 2)) == {((1, 2), (4,))}


def test_three_raid_behind_their_richest_while_the_rules_have_a_boss():
    free = [bot(1), bot(2, chips=9), bot(3, chips=0), bot(9, level=10, boss=True)]
    assert matches(free, patched("raid-boss")) == {((1,), (2,)), ((2, 1, 3), (9,))}
    assert matches(free, BASE_RULES) == {((1,), (2,))}


def test_a_rematch_waits_for_the_cooldown():
    free, ruleset = [bot(1), bot(2)], patched("rematch-cooldown", 120)
    free[0].met[2] = 1000
    assert matches(free, ruleset, 120_999) == set()
    assert matches(free, ruleset, 121_000) == {((1,), (2,))}


def test_a_bounty_tempts_even_a_bully_to_take_on_the_leader():
    free = [bot(1), bot(2), bot(3, level=5, leader=True)]
    assert matches(free, BASE_RULES) == {((1,), (2,))}
    assert matches(free, patched("bounty")) == {((1,), (2,)), ((1,), (3,))}


def test_an_upset_is_a_prize_for_the_lower_level_only():
    strong, ruleset = Character(9, "thief", 4), patched("upset-credit")
    assert has_prize(ruleset, THIEF, strong)
    assert not has_prize(ruleset, strong, THIEF)


def test_a_thief_who_arrived_after_the_news_walks_past(hub, ana, bo):
    rules = patched("hot-streak")
    news = News.read(Mock(get=hub.get, game=lambda: hub.get("game"), ruleset=lambda _: rules))
    sides = {"a": (news.books.characters[ana.id],), "b": (news.books.characters[bo.id],)}
    assert pickpocket_trays(Matchup(rules, sides, news.books), THIEF) == []


def test_a_thief_keeps_off_immune_duels_and_trays_that_it_would_join():
    sides = {"a": (FIGHTER,), "b": (WIZARD,)}
    assert pickpocket_trays(Matchup(BASE_RULES, sides), THIEF) == ["a", "b"]
    assert pickpocket_trays(Matchup(patched("pickpocket-immunity"), sides), THIEF) == []
    raid = {**sides, "b": (Character(9, "fighter", 10, boss=True),)}
    assert pickpocket_trays(Matchup(patched("raid-boss"), raid), THIEF) == ["b"]


@pytest.mark.parametrize(
    ("others", "ruleset", "choices"),
    [
        pytest.param([THIEF, FIGHTER], BASE_RULES, {None}, id="level classes"),
        pytest.param([THIEF, Character(9, "fighter", 3)], BASE_RULES, {None, "fighter"}, id="envy"),
        pytest.param([Character(9, "fighter", 3)], BASE_RULES, {None}, id="last of its class"),
        pytest.param([THIEF] * 3, patched("new-class"), {"paladin"}, id="a new class"),
        pytest.param(
            [THIEF, THIEF, Character(9, "paladin", 1)], patched("new-class"), {None}, id="now full"
        ),
    ],
)
def test_changing_class(others, ruleset, choices):
    room = [THIEF, *others]
    assert {
        desk_requests.choose_class(THIEF, room, ruleset, Random(n)) for n in range(30)
    } == choices


def test_a_trade_must_suit_both():
    def trade(other, theirs):
        return desk_requests.choose_trade(BASE_RULES, FIGHTER, Hand(1, 0, 3), other, theirs)

    assert trade(THIEF, Hand(red=5)) == (Hand(blue=2), Hand(red=2))
    assert trade(WIZARD, Hand(red=5)) is None
    assert trade(FIGHTER, Hand(red=5)) is None


def test_a_team_is_made_of_other_classes_who_have_none():
    others = [Character(7, "thief", 1), Character(8, "fighter", 1, team=1), WIZARD]
    assert desk_requests.choose_mates(THIEF, others, patched("teams")) == [WIZARD]
    assert desk_requests.choose_mates(THIEF, others, BASE_RULES) == []


def test_a_complaint_needs_a_cause_that_no_patch_has_met():
    level, uneven = [THIEF, FIGHTER], [THIEF, Character(9, "fighter", 2)]
    assert desk_requests.grievances(THIEF, 1, level, BASE_RULES) == []
    assert "out of chips" in desk_requests.grievances(THIEF, 0, level, BASE_RULES)[0]
    assert desk_requests.grievances(THIEF, 0, level, patched("refill")) == []
    assert desk_requests.grievances(THIEF, 1, uneven, patched("class-change")) == [
        "The thief class cannot keep up with the fighter class."
    ]


def test_tables_that_are_queueing_for_bots_at_a_stop_do_not_ask_the_hub():
    hub = Mock()
    crowd = Crowd(hub, Mock())
    crowd.join(Mock(), Mock())
    crowd.disperse()
    with crowd.challenge(Random(1)) as match, crowd.pickpocket(Mock(), Random(1)) as theft:
        assert (match, theft, hub.mock_calls) == (None, None, [])
