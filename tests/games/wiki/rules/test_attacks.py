"""The cards that cost points, and their answers."""

import pytest

from hub.games.wiki.rules.legal import END, PASS, legal_moves
from hub.games.wiki.rules.state import Move
from tests.games.wiki.tables import ADMIN, FOUNDER, ROGUE, VANDAL, VANDAL_2, Table

SWEEPS = [("broken_bot", "block"), ("auto_block", "unblock")]


@pytest.mark.parametrize("target", [VANDAL, ROGUE, VANDAL_2, ADMIN])
def test_a_block_costs_anyone_a_point(game, target):
    game.play(FOUNDER, "block", at=target)
    game.passes(target)
    assert (game[target].points, sum(game.points)) == (3, 20)
    assert (game.asked, game.state.discards) == ((FOUNDER, "turn"), ["block"])


def test_an_unblock_stops_a_block(game):
    game.play(FOUNDER, "block", at=VANDAL)
    assert "Only Unblock answers" in game.refusal(VANDAL, "block")
    game.play(VANDAL, "unblock")
    assert (game[VANDAL].points, game.state.discards) == (4, ["block", "unblock"])


def test_an_unblock_is_only_an_answer_and_only_for_oneself(game):
    assert "only an answer" in game.refusal(FOUNDER, "unblock")
    game.play(FOUNDER, "block", at=VANDAL)
    assert "not your move" in game.refusal(VANDAL_2, "unblock")
    assert "not your move" in game.refused(FOUNDER, END)


def test_an_answer_is_optional(game):
    game[VANDAL].hand = ["unblock"]
    game.play(FOUNDER, "block", at=VANDAL)
    game.passes(VANDAL)
    assert (game[VANDAL].points, game[VANDAL].hand) == (3, ["unblock"])


def test_even_an_empty_hand_is_asked(game):
    game.play(FOUNDER, "block", at=VANDAL)
    assert (game[VANDAL].points, legal_moves(game.state, VANDAL)) == (4, [PASS])
    assert "hold no Unblock" in game.refused(VANDAL, Move("play", "unblock"))


@pytest.mark.parametrize("puppets", [0, 1, 2, 3])
def test_one_attack_a_turn_and_one_more_at_once_for_each_sock_puppet(game, puppets):
    for attack in range(puppets + 1):
        if attack:
            game.play(FOUNDER, "sock_puppet")
        game.play(FOUNDER, "block", at=VANDAL)
        game.play(VANDAL, "unblock")
        assert "no attack left" in game.refusal(FOUNDER, "block", at=ROGUE)
    for _ in range(5):
        game.end_turn()
    assert (game.state.turn, game.state.attacks_left) == (FOUNDER, puppets + 1)


def test_other_threats_and_blocks_in_answer_are_not_attacks(game):
    game.play(FOUNDER, "wheel_war", at=VANDAL)
    game.play(VANDAL, "block")
    game.play(FOUNDER, "block")
    game.passes(VANDAL)
    for card, _ in SWEEPS:
        game.play(FOUNDER, card)
        game.passes(VANDAL, ROGUE, VANDAL_2, ADMIN)
    game.play(FOUNDER, "block", at=ROGUE)
    assert game.asked == (ROGUE, "block")


@pytest.mark.parametrize(("card", "answer"), SWEEPS)
def test_a_sweep_asks_everyone_else_in_seat_order_from_its_player(game, card, answer):
    game.give_turn_to(ROGUE)
    game.play(ROGUE, card)
    assert "answers this" in game.refusal(VANDAL_2, "unblock" if answer == "block" else "block")
    game.play(VANDAL_2, answer)
    game.passes(ADMIN, FOUNDER)
    game.play(VANDAL, answer)
    assert (game.points, game.asked) == ([4, 4, 4, 4, 3], (ROGUE, "turn"))


def test_a_wheel_war_alternates_until_one_stops(game):
    game.play(FOUNDER, "wheel_war", at=ROGUE)
    assert "Only Block answers" in game.refusal(ROGUE, "unblock")
    for seat in (ROGUE, FOUNDER, ROGUE):
        game.play(seat, "block")
    game.passes(FOUNDER)
    assert (game.points, game.asked) == ([4, 4, 4, 4, 4], (FOUNDER, "turn"))


def test_a_whole_table_war_goes_round_from_its_target_until_one_stops():
    game = Table(whole_table_war=True)
    game.put_out(ADMIN)
    game.play(FOUNDER, "wheel_war", at=ROGUE)
    for seat in (ROGUE, VANDAL_2, FOUNDER, VANDAL, ROGUE):
        game.play(seat, "block")
    game.passes(VANDAL_2)
    assert (game.points, game.asked) == ([5, 4, 4, 3, 0], (FOUNDER, "turn"))
    assert game.fact("hit").target == FOUNDER


def test_the_cabal_takes_two_blocks_as_one_attack_for_one_point(game):
    game[VANDAL].in_play, game[FOUNDER].in_play = ["cabal_member"], ["sock_puppet"]
    assert "two blocks" in game.refusal(FOUNDER, "block", at=VANDAL)
    game[FOUNDER].hand = ["block"]
    game.play(FOUNDER, "block", at=VANDAL)
    game.passes(VANDAL)
    assert (game[VANDAL].points, game.state.attacks_left) == (3, 1)
    assert (game[FOUNDER].hand, game.state.discards) == ([], ["block", "block"])


def test_one_unblock_stops_both_blocks(game):
    game[VANDAL].in_play, game[FOUNDER].hand = ["cabal_member"], ["block"]
    game.play(FOUNDER, "block", at=VANDAL)
    game.play(VANDAL, "unblock")
    assert (game[VANDAL].points, game.asked) == (4, (FOUNDER, "turn"))


def test_the_cabal_attacks_its_own_with_one_block(game):
    game[VANDAL].in_play, game[FOUNDER].hand = ["cabal_member"], ["block"]
    game.play(FOUNDER, "cabal_member")
    game.play(FOUNDER, "block", at=VANDAL)
    game.passes(VANDAL)
    assert (game[VANDAL].points, game[FOUNDER].hand) == (3, ["block"])


@pytest.mark.parametrize("card", ["broken_bot", "auto_block", "wheel_war"])
def test_the_cabal_is_no_shield_against_other_cards(game, card):
    game[VANDAL].in_play = ["cabal_member"]
    game.play(FOUNDER, card, at=VANDAL if card == "wheel_war" else None)
    game.passes(VANDAL)
    assert game[VANDAL].points == 3
