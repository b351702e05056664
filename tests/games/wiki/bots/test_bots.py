"""Bots play for their role, from what they have seen."""

from random import Random

import pytest

from hub.games.wiki.bots import choices as bots
from hub.games.wiki.rules.legal import END, PASS
from hub.games.wiki.rules.sight import sight
from hub.games.wiki.rules.state import Fact, Move
from tests.games.wiki.tables import ADMIN, FOUNDER, ROGUE, VANDAL, VANDAL_2, Table, win_rate


def choices(game, seat, hand, history=()):
    """All that a bot with this hand does, over several seeds."""
    game[seat].hand = hand
    if not game.state.asks:
        game.give_turn_to(seat)
    return {bots.choose(sight(game.state, seat), history, Random(seed)) for seed in range(20)}


def attack(by, at):
    return Fact("played", by, at, ("block",))


def block(target):
    return Move("play", "block", target)


def test_a_vandal_goes_for_the_founder(game):
    assert choices(game, VANDAL, ["block"]) == {block(FOUNDER)}


def test_with_nothing_to_go_on_a_founder_favours_no_seat(game):
    assert choices(game, FOUNDER, ["block"]) == {block(seat) for seat in (1, 2, 3, 4)}


@pytest.mark.parametrize("seat", [FOUNDER, ADMIN])
@pytest.mark.parametrize("suspect", [VANDAL, ROGUE])
def test_the_founders_side_hits_whoever_attacked_the_founder(game, seat, suspect):
    assert choices(game, seat, ["block"], [attack(suspect, FOUNDER)]) == {block(suspect)}


def test_a_founder_trusts_whoever_attacked_a_suspect(game):
    history = [attack(VANDAL, FOUNDER), attack(ADMIN, VANDAL)]
    game[VANDAL].in_play = ["cabal_member"]
    assert choices(game, FOUNDER, ["block"], history) == {block(ROGUE), block(VANDAL_2)}


def test_the_rogue_leaves_the_founder_until_last(game):
    game[FOUNDER].points = 1
    game.put_out(VANDAL, VANDAL_2, by=ROGUE)
    assert choices(game, ROGUE, ["block", "broken_bot"]) == {block(ADMIN)}
    game.put_out(ADMIN, by=ROGUE)
    assert choices(game, ROGUE, ["block"]) == {block(FOUNDER)}


def test_an_admin_will_not_sweep_away_the_founders_last_point(game):
    assert choices(game, ADMIN, ["auto_block"]) == {Move("play", "auto_block")}
    game[FOUNDER].points = 1
    assert choices(game, ADMIN, ["auto_block"]) == {END}


def test_an_admin_lifts_the_founders_vacation(game):
    game[FOUNDER].in_play = ["developers", "wiki_vacation"]
    lift = Move("play", "vandalize", FOUNDER, "wiki_vacation")
    assert choices(game, ADMIN, ["vandalize"]) == {lift}


@pytest.mark.parametrize(("seat", "answer"), [(ADMIN, PASS), (VANDAL, block(None))])
def test_only_an_admin_lets_the_founder_win_a_wheel_war(game, seat, answer):
    game.play(FOUNDER, "wheel_war", at=seat)
    assert choices(game, seat, ["block"]) == {answer}


def test_a_turn_ends_even_if_the_deck_is_all_articles():
    game = Table()
    game.state.deck, game[FOUNDER].hand = ["good_article"] * 5, ["good_article"]
    for _ in range(100):
        game.move(FOUNDER, bots.choose(sight(game.state, FOUNDER), [], Random(0)))
        if game.state.turn != FOUNDER:
            break
    assert game.asked == (VANDAL, "turn")


@pytest.mark.parametrize("role", ["founder", "admin", "vandal", "rogue"])
def test_in_every_role_a_bot_wins_more_than_a_random_mover(role):
    at_random, as_bot = (win_rate(role, 5, 40, as_bot) for as_bot in (False, True))
    assert as_bot > at_random + 0.15
