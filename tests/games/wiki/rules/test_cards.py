"""The cards that heal, draw, take, peek and stay in play."""

import pytest

from hub.games.wiki.rules.state import Move
from tests.games.wiki.tables import ADMIN, FOUNDER, ROGUE, VANDAL, VANDAL_2, Table

AIMED = ["block", "wheel_war", "hack_account", "vandalize", "checkuser", "wiki_vacation"]


@pytest.mark.parametrize(("seat", "most"), [(FOUNDER, 5), (VANDAL, 4)])
def test_an_rfa_wins_back_a_point_but_never_more_than_at_the_start(game, seat, most):
    game.give_turn_to(seat)
    game[seat].points = most - 2
    game.play(seat, "rfa")
    game.play(seat, "rfa")
    assert game[seat].points == most
    assert "all your points" in game.refusal(seat, "rfa")


def test_an_rfa_is_for_oneself_in_ones_own_turn(game):
    game[FOUNDER].points = game[ADMIN].points = 2
    assert "no target" in game.refusal(FOUNDER, "rfa", at=ADMIN)
    assert "not your move" in game.refusal(ADMIN, "rfa")
    game.play(FOUNDER, "block", at=ADMIN)
    assert "Only Unblock" in game.refusal(ADMIN, "rfa")


def test_no_rfa_with_two_players_left(game):
    game[FOUNDER].points = 1
    game.put_out(ADMIN, VANDAL)
    game.play(FOUNDER, "rfa")
    game.put_out(VANDAL_2)
    assert "two players left" in game.refusal(FOUNDER, "rfa")


@pytest.mark.parametrize(("card", "drawn"), [("good_article", 2), ("featured_article", 3)])
def test_articles_draw_cards(game, card, drawn):
    game.play(FOUNDER, card)
    assert (game[FOUNDER].hand, game.state.discards) == (["checkuser"] * drawn, [card])


def test_an_article_cannot_draw_itself(game):
    game.state.deck = []
    game.play(FOUNDER, "good_article")
    assert (game[FOUNDER].hand, game.state.discards) == ([], ["good_article"])


def test_a_new_feature_gives_a_choice_to_each_player_still_in_starting_with_its_own(game):
    game.put_out(ROGUE)
    game.give_turn_to(VANDAL_2)
    picks = {VANDAL_2: "rfa", ADMIN: "developers", FOUNDER: "block", VANDAL: "unblock"}
    game.state.deck += sorted(picks.values())
    game.play(VANDAL_2, "new_feature")
    assert sorted(game.state.offer) == sorted(picks.values())
    assert "take one of its cards" in game.refused(VANDAL_2, Move("pick", "checkuser"))
    assert "take one of its cards" in game.refused(VANDAL_2, Move("pass"))
    for seat, card in picks.items():
        game.move(seat, Move("pick", card))
        assert game[seat].hand == [card]
    assert (game.state.offer, game.asked) == ([], (VANDAL_2, "turn"))


@pytest.mark.parametrize("left", [0, 2])
def test_a_new_feature_offers_what_there_is(game, left):
    game.state.deck = ["rfa"] * left
    game.play(FOUNDER, "new_feature")
    for seat in range(left):
        game.move(seat, Move("pick", "rfa"))
    assert game.asked == (FOUNDER, "turn")


def test_a_hack_takes_a_card_in_play_into_the_hand(game):
    game[VANDAL].in_play = ["sock_puppet", "developers", "sock_puppet"]
    game.play(FOUNDER, "hack_account", at=VANDAL, taking="sock_puppet")
    assert (game[FOUNDER].hand, game[FOUNDER].in_play) == (["sock_puppet"], [])
    assert sorted(game[VANDAL].in_play) == ["developers", "sock_puppet"]


def test_vandalize_discards_a_card_in_play(game):
    game[VANDAL].in_play = ["developers"]
    game.play(FOUNDER, "vandalize", at=VANDAL, taking="developers")
    assert (game[FOUNDER].hand, game[VANDAL].in_play) == ([], [])
    assert sorted(game.state.discards) == ["developers", "vandalize"]


@pytest.mark.parametrize("card", ["hack_account", "vandalize"])
def test_a_card_from_a_hand_is_taken_at_random(game, card):
    hand, taken = {"block", "rfa", "unblock"}, set()
    for _ in range(30):
        game[VANDAL].hand = sorted(hand)
        game.play(FOUNDER, card, at=VANDAL)
        (gone,) = hand - set(game[VANDAL].hand)
        assert gone == (game[FOUNDER].hand[-1] if "hack" in card else game.state.discards[-2])
        taken.add(gone)
    assert taken == hand


@pytest.mark.parametrize("card", ["hack_account", "vandalize"])
def test_there_must_be_something_to_take(game, card):
    assert "hand is empty" in game.refusal(FOUNDER, card, at=VANDAL)
    game[VANDAL].hand = ["developers"]
    assert "no Developers in play" in game.refusal(FOUNDER, card, VANDAL, taking="developers")


def test_only_a_hack_lifts_ones_own_vacation(game):
    game[FOUNDER].in_play = ["wiki_vacation", "developers"]
    assert "yourself" in game.refusal(FOUNDER, "vandalize", FOUNDER, taking="wiki_vacation")
    assert "yourself" in game.refusal(FOUNDER, "hack_account", FOUNDER, taking="developers")
    game.play(FOUNDER, "hack_account", FOUNDER, taking="wiki_vacation")
    assert (game[FOUNDER].hand, game[FOUNDER].in_play) == (["wiki_vacation"], ["developers"])


@pytest.mark.parametrize("taking", [None, "developers", "strong_password"])
def test_a_strong_password_stops_every_hack_but_not_vandalize(game, taking):
    game[VANDAL].hand, game[VANDAL].in_play = ["rfa"], ["strong_password", "developers"]
    assert "strong password" in game.refusal(FOUNDER, "hack_account", VANDAL, taking)
    game.play(FOUNDER, "vandalize", VANDAL, taking)
    assert game.state.discards[0] == (taking or "rfa")


def test_a_strong_password_stops_its_owners_own_hack(game):
    game[FOUNDER].in_play = ["strong_password", "wiki_vacation"]
    assert "strong password" in game.refusal(FOUNDER, "hack_account", FOUNDER, "wiki_vacation")


@pytest.mark.parametrize("held", [0, 1, 2, 3])
def test_checkuser_shows_up_to_two_cards_and_leaves_them(held):
    game, hand, seen = Table(), ["block", "rfa", "unblock"][:held], set()
    game[VANDAL].hand = hand.copy()
    for _ in range(20):
        game.play(FOUNDER, "checkuser", at=VANDAL)
        assert len(set(game.fact("peeked").cards)) == min(2, held)
        seen.update(game.fact("peeked").cards)
    assert (game[VANDAL].hand, seen) == (hand, set(hand))


@pytest.mark.parametrize(
    ("card", "most"),
    [("sock_puppet", 3), ("cabal_member", 1), ("developers", 1), ("strong_password", 1)],
)
def test_cards_stay_before_their_player_up_to_a_limit(game, card, most):
    assert "no target" in game.refusal(FOUNDER, card, at=ADMIN)
    for _ in range(most):
        game.play(FOUNDER, card)
    assert "the most allowed" in game.refusal(FOUNDER, card)
    game.end_turn()
    assert (game[FOUNDER].in_play, game.state.discards) == ([card] * most, [])


def test_a_vacation_lies_before_another_player_until_it_is_removed(game):
    game.play(FOUNDER, "wiki_vacation", at=VANDAL)
    assert "on vacation already" in game.refusal(FOUNDER, "wiki_vacation", at=VANDAL)
    for _ in range(6):
        game.end_turn()
    assert (game[VANDAL].in_play, len(game[VANDAL].hand)) == (["wiki_vacation"], 1 + 1)


@pytest.mark.parametrize("card", AIMED)
def test_a_target_is_another_player_who_is_still_in(game, card):
    game.put_out(ROGUE)
    game.give_turn_to(FOUNDER)
    for nobody in (None, -1, 5):
        assert "needs a target" in game.refusal(FOUNDER, card, at=nobody)
    assert "yourself" in game.refusal(FOUNDER, card, at=FOUNDER)
    assert "is out" in game.refusal(FOUNDER, card, at=ROGUE)
    assert "You hold no" in game.refused(FOUNDER, Move("play", card, ADMIN))
