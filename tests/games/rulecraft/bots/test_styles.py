from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hub.core.kit.colors import COLORS
from hub.games.rulecraft.bots import styles
from hub.games.rulecraft.bots.names import invented_names
from hub.games.rulecraft.bots.styles import STYLES, Style
from hub.games.rulecraft.patching.changes import Change, resolve_all
from hub.games.rulecraft.rules.chips import NO_CHIPS, Hand
from hub.games.rulecraft.rules.duel import Character, Play
from hub.games.rulecraft.rules.ruleset import BASE_RULES
from hub.games.rulecraft.rules.scoring import Matchup

HALF = Style("half", stake=(0.5, 0.5), bullies=1, refuses=1, pickpockets=1, concedes=0)
counts = st.integers(0, 12)
stashes = st.builds(Hand, counts, counts, counts).filter(lambda hand: hand.size)


def facing(klass, level=1, ruleset=BASE_RULES):
    return Matchup(ruleset, {"a": (Character(1, klass, level),), "b": (Character(2, "thief", 1),)})


def patched(template, value=None):
    changes = resolve_all([Change(template=template, value=value)], BASE_RULES)
    return BASE_RULES.patched("Test", changes)


@given(
    st.sampled_from(STYLES),
    st.sampled_from(list(BASE_RULES.classes)),
    stashes,
    st.integers(1, 8),
    st.integers(),
)
def test_a_bid_is_legal_affordable_and_the_same_for_a_seed(style, klass, stash, limit, seed):
    matchup = facing(klass, ruleset=patched("max-bid", limit))
    bid = styles.choose_bid(style, stash, matchup, "a", Random(seed))
    assert 1 <= bid.size <= limit
    assert all(bid.count(color) <= stash.count(color) for color in COLORS)
    assert bid == styles.choose_bid(style, stash, matchup, "a", Random(seed))


@pytest.mark.parametrize(
    ("matchup", "stash", "bid"),
    [
        (facing("fighter"), Hand(2, 1, 1), Hand(red=2)),
        (facing("wizard"), Hand(1, 2, 1), Hand(red=1, blue=1)),
        (facing("thief"), Hand(1, 1, 2), Hand(red=1, white=1)),
        (facing("thief", ruleset=patched("thief-blues", 2)), Hand(1, 1, 2), Hand(blue=2)),
        (facing("fighter", ruleset=patched("rainbow")), Hand(4, 1, 1), Hand(1, 1, 1)),
        (facing("fighter", ruleset=patched("rainbow", 1)), Hand(4, 1, 1), Hand(red=3)),
        (facing("thief", ruleset=patched("rainbow")), Hand(1, 1, 2), Hand(1, 1, 1)),
    ],
)
def test_a_bot_bids_what_scores_and_keeps_what_its_power_needs(matchup, stash, bid):
    assert styles.choose_bid(HALF, stash, matchup, "a", Random(0)) == bid


@pytest.mark.parametrize(
    ("klass", "bid", "spare", "against", "whites"),
    [
        pytest.param("wizard", 1, 5, 3, 1, id="adds just enough to win"),
        pytest.param("wizard", 1, 1, 4, 1, id="settles for a tie"),
        pytest.param("wizard", 5, 0, 4, -2, id="takes back what the win does not need"),
        pytest.param("wizard", 5, 5, 20, -3, id="saves its allowance from a lost round"),
        pytest.param("wizard", 2, 5, 20, -1, id="keeps one chip in the hand"),
        pytest.param("fighter", 1, 5, 3, 0, id="only with the power"),
    ],
)
def test_illusions_at_level_3(klass, bid, spare, against, whites):
    plays = {"a": Play(Hand(white=bid)), "b": Play(Hand(red=against))}
    change = styles.choose_illusion(Hand(white=spare), facing(klass, 3), "a", plays)
    assert change == Hand(white=whites)


@pytest.mark.parametrize(
    ("ruleset", "change"), [(BASE_RULES, NO_CHIPS), (patched("illusion-any-color"), Hand(blue=1))]
)
def test_an_illusion_in_another_colour_needs_its_patch(ruleset, change):
    plays = {"a": Play(Hand(red=1)), "b": Play(Hand(red=3))}
    assert styles.choose_illusion(Hand(blue=3), facing("wizard", 3, ruleset), "a", plays) == change


def test_a_raider_stakes_enough_to_match_the_boss():
    sides = {"a": (Character(1, "thief", 8),), "b": (Character(2, "fighter", 10, boss=True),)}
    matchup = Matchup(patched("raid-boss"), sides)
    assert styles.choose_bid(HALF, Hand(red=7), matchup, "a", Random(0)) == Hand(red=6)


def test_the_captain_keeps_the_loot_until_a_patch_splits_it():
    team = (Character(1, "thief", 3), Character(2, "thief", 1))
    assert styles.split_loot(BASE_RULES, team, 5) == [5, 0]
    assert styles.split_loot(patched("team-loot"), team, 5) == [2, 3]


def test_a_bully_seeks_the_weakest_name_that_would_count():
    boxed, weak, strong = (Character(n, "thief", level=n) for n in (1, 2, 3))
    assert styles.choose_opponent(HALF, {boxed.id}, [boxed, strong, weak], Random(0)) == weak
    assert styles.choose_opponent(HALF, {boxed.id}, [boxed], Random(0)) == boxed


def test_only_a_higher_level_is_refused():
    me = Character(1, "thief", 2)
    challengers = [Character(2, "fighter", level) for level in (1, 2, 3)]
    assert [styles.accepts(HALF, me, it, Random(0)) for it in challengers] == [True, True, False]


def test_even_the_bold_concede_with_no_chips():
    assert styles.concedes(HALF, NO_CHIPS, Random(0))
    assert not styles.concedes(HALF, Hand(red=1), Random(0))


def test_a_pickpocket_needs_a_blue_and_takes_none():
    assert styles.pickpockets(HALF, Hand(blue=1), Random(0))
    assert not styles.pickpockets(HALF, Hand(red=5), Random(0))
    assert styles.choose_stolen(Hand(red=1, blue=4), 2, Random(0)) == Hand(red=1)


def test_a_winner_takes_its_own_colour_first():
    assert styles.choose_loot(Hand(red=3, blue=2), 3, "blue") == Hand(red=1, blue=2)


def test_the_largest_room_has_a_name_each():
    names = invented_names(Random(1))
    assert len(set(names)) == len(names) >= 500
