"""Elimination, its rewards and penalties, the rescue and the three endings."""

import pytest

from hub.games.wiki.rules.legal import END, legal_moves
from tests.games.wiki.tables import ADMIN, FOUNDER, ROGUE, VANDAL, VANDAL_2, Table


def test_a_player_with_no_points_is_out_and_discards_everything(game):
    game[ROGUE].hand, game[ROGUE].in_play = ["rfa"], ["developers"]
    game.put_out(ROGUE)
    assert (game.state.eliminated, game.fact("out").role) == ([ROGUE], "rogue")
    assert (game[ROGUE].hand, game[ROGUE].in_play) == ([], [])
    assert sorted(game.state.discards) == ["block", "developers", "rfa"]
    assert "You are out" in game.refused(ROGUE, END)


@pytest.mark.parametrize("by", [FOUNDER, ADMIN, ROGUE, VANDAL_2])
def test_a_vandal_is_worth_three_cards_to_anyone(game, by):
    game.put_out(VANDAL, by=by)
    assert [len(seat.hand) for seat in game.state.seats] == [3 * (n == by) for n in range(5)]


@pytest.mark.parametrize(
    ("by", "victim", "stripped"),
    [(FOUNDER, ADMIN, True), (FOUNDER, ROGUE, False), (VANDAL, ADMIN, False)],
)
def test_only_a_founder_who_puts_out_an_admin_discards_everything(game, by, victim, stripped):
    game[by].hand, game[by].in_play = ["rfa"], ["developers"]
    game.put_out(victim, by=by)
    assert game[by].hand + game[by].in_play == ([] if stripped else ["rfa", "developers"])


def test_a_sweep_goes_on_past_eliminations_and_credits_its_player(game):
    game[VANDAL].points = game[VANDAL_2].points = 1
    game.play(FOUNDER, "broken_bot")
    game.passes(VANDAL, ROGUE, VANDAL_2, ADMIN)
    assert (game.points, len(game[FOUNDER].hand)) == ([5, 0, 3, 0, 3], 6)
    game.play(FOUNDER, "auto_block")
    game.passes(ROGUE, ADMIN)
    assert game.asked == (FOUNDER, "turn")


def test_winning_ones_own_wheel_war_earns_the_reward(game):
    game[VANDAL].points = 1
    game.play(FOUNDER, "wheel_war", at=VANDAL)
    game.passes(VANDAL)
    assert len(game[FOUNDER].hand) == 3


@pytest.mark.parametrize(("loser", "next_turn"), [(VANDAL, ROGUE), (ADMIN, FOUNDER)])
def test_losing_ones_own_wheel_war_credits_nobody_and_ends_the_turn(game, loser, next_turn):
    game.give_turn_to(loser)
    game[loser].points, game[FOUNDER].in_play = 1, ["sock_puppet"]
    game.play(loser, "wheel_war", at=FOUNDER)
    game.play(FOUNDER, "block")
    game.passes(loser)
    assert (game.fact("out").target, game.asked) == (None, (next_turn, "turn"))
    assert (game.fact("drew").seat, game.fact("drew").count) == (next_turn, 2)
    assert game[FOUNDER].in_play == ["sock_puppet"]


def at_the_last_point(**settings):
    game = Table(**settings)
    game[VANDAL].points = 1
    game.play(FOUNDER, "auto_block")
    game.passes(VANDAL)
    return game


def test_by_default_there_is_no_rescue():
    assert "You are out" in at_the_last_point().refusal(VANDAL, "rfa")


def test_a_rescue_keeps_the_last_point_and_the_sweep_goes_on():
    game = at_the_last_point(rescue=True)
    assert "not your move" in game.refusal(VANDAL_2, "rfa")
    game.play(VANDAL, "rfa")
    assert (game[VANDAL].points, game.asked) == (1, (ROGUE, "auto_block"))


def test_passing_up_a_rescue_is_going_out():
    game = at_the_last_point(rescue=True)
    assert (game.asked, game.state.eliminated) == ((VANDAL, "rescue"), [])
    game.passes(VANDAL)
    assert (game.state.eliminated, len(game[FOUNDER].hand)) == ([VANDAL], 3)
    assert game.asked == (ROGUE, "auto_block")


def test_there_is_no_rescue_with_two_players_left():
    game = Table(4, rescue=True)
    game.put_out(VANDAL, VANDAL_2)
    game[ROGUE].points, game[ROGUE].hand = 1, ["rfa"]
    game.play(FOUNDER, "wheel_war", at=ROGUE)
    game.passes(ROGUE)
    assert game.state.winner == "founder"


@pytest.mark.parametrize(
    ("by", "victims", "winner"),
    [
        (FOUNDER, [VANDAL, VANDAL_2, ROGUE], "founder"),
        (FOUNDER, [ADMIN, ROGUE, VANDAL, VANDAL_2], "founder"),
        (VANDAL, [FOUNDER], "vandals"),
        (VANDAL, [ADMIN, ROGUE, VANDAL_2, FOUNDER], "vandals"),
        (ROGUE, [VANDAL, VANDAL_2, FOUNDER], "vandals"),  # Out, but the rogue is not alone.
        (ROGUE, [VANDAL, ADMIN, VANDAL_2, FOUNDER], "rogue"),
    ],
)
def test_the_endings(game, by, victims, winner):
    game.put_out(*victims[:-1], by=by)
    assert game.state.winner is None
    game.put_out(victims[-1], by=by)
    assert (game.state.winner, game.state.eliminated) == (winner, victims)
    assert "game is over" in game.refused(by, END)
    assert not any(legal_moves(game.state, seat) for seat in range(5))


def test_the_game_ends_in_the_middle_of_a_sweep(game):
    game.put_out(VANDAL_2, ADMIN, by=ROGUE)
    game[FOUNDER].points = game[VANDAL].points = 1
    game.play(ROGUE, "broken_bot")
    game.passes(FOUNDER)
    assert (game.state.winner, game[VANDAL].points) == ("vandals", 1)
