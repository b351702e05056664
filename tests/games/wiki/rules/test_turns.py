"""The deal, the draw and the hand limit."""

from collections import Counter

import pytest

from hub.errors import Invalid
from hub.games.wiki.rules import engine
from hub.games.wiki.rules.decks import standard_deck
from hub.games.wiki.rules.legal import END, PASS
from hub.games.wiki.rules.settings import Settings, check
from hub.games.wiki.rules.state import Move
from tests.games.wiki.tables import ADMIN, FOUNDER, ROGUE, SIZES, VANDAL


def test_the_deck_is_the_eighty_cards_of_the_rules():
    assert standard_deck() == {
        "block": 25, "unblock": 12, "rfa": 6, "hack_account": 4, "vandalize": 4, "wheel_war": 3,
        "broken_bot": 2, "new_feature": 2, "good_article": 2, "auto_block": 1,
        "featured_article": 1, "checkuser": 3, "sock_puppet": 5, "cabal_member": 3,
        "wiki_vacation": 3, "developers": 2, "strong_password": 2,
    }  # fmt: skip


@pytest.mark.parametrize(
    ("players", "vandals", "admins"), [(4, 2, 0), (5, 2, 1), (6, 3, 1), (7, 3, 2)]
)
def test_roles_are_as_published(players, vandals, admins):
    state, _ = engine.deal(players, "seed", Settings())
    roles = Counter(seat.role for seat in state.seats)
    assert roles == Counter(founder=1, rogue=1, vandal=vandals, admin=admins)


@pytest.mark.parametrize("players", [0, 3, 8])
def test_the_game_is_for_four_to_seven(players):
    with pytest.raises(Invalid, match="for 4 to 7"):
        engine.deal(players, "seed", Settings())


@pytest.mark.parametrize("players", SIZES)
def test_hands_are_as_large_as_points_and_the_founder_draws_first(players):
    state, _ = engine.deal(players, "seed", Settings())
    start = [(seat.points, len(seat.hand)) for seat in state.seats]
    assert state.seats[state.waiting_on].role == "founder"
    assert start.pop(state.waiting_on) == (5, 5 + 2)
    assert set(start) == {(4, 4)}


def test_the_seed_decides_the_deal():
    deals = [engine.deal(5, str(seed), Settings())[0] for seed in range(30)]
    assert engine.deal(5, "0", Settings())[0] == deals[0]
    assert len({tuple(it.deck) for it in deals}) == 30
    assert {it.turn for it in deals} == {0, 1, 2, 3, 4}


def test_turns_go_in_seat_order_past_those_who_are_out(game):
    game.put_out(ROGUE)
    order = []
    for _ in range(4):
        game.end_turn()
        order.append(game.state.turn)
    assert order == [1, 3, 4, 0]


@pytest.mark.parametrize(
    ("in_play", "drawn"),
    [([], 2), (["developers"], 3), (["wiki_vacation"], 1), (["developers", "wiki_vacation"], 2)],
)
def test_a_turn_begins_with_a_draw(game, in_play, drawn):
    game[VANDAL].in_play = in_play
    game.end_turn()
    assert len(game[VANDAL].hand) == drawn


def test_the_player_chooses_discards_down_to_current_points(game):
    game[FOUNDER].points = 2
    game[FOUNDER].hand = ["block", "rfa", "unblock", "block"]
    game.end_turn()
    assert "discard one" in game.refused(FOUNDER, Move("play", "rfa"))
    assert "discard one" in game.refused(FOUNDER, END)
    assert "hold no Vandalize" in game.refused(FOUNDER, Move("discard", "vandalize"))
    game.move(FOUNDER, Move("discard", "rfa"))
    assert game.asked == (FOUNDER, "discard")
    game.move(FOUNDER, Move("discard", "block"))
    assert game.asked == (VANDAL, "turn")
    assert (game[FOUNDER].hand, game.state.discards) == (["unblock", "block"], ["rfa", "block"])


def test_the_limit_spares_cards_in_play_and_other_players(game):
    game[FOUNDER].hand, game[FOUNDER].in_play = ["block"] * 5, ["developers"]
    game[ADMIN].hand = ["block"] * 9
    assert "play a card, or end" in game.refused(FOUNDER, Move("discard", "block"))
    game.end_turn()
    assert (game.asked, len(game[ADMIN].hand)) == ((VANDAL, "turn"), 9)


def test_an_empty_deck_is_made_anew_from_the_shuffled_discards(game):
    discards = list(standard_deck())
    game.state.deck, game.state.discards = ["rfa"], discards.copy()
    game.end_turn()
    first, second = game[VANDAL].hand
    assert (first, game.state.discards) == ("rfa", [])
    assert sorted([*game.state.deck, second]) == sorted(discards)
    assert [*game.state.deck, second] not in (discards, discards[::-1])


def test_with_no_discards_either_a_player_draws_what_there_is(game):
    game.state.deck = ["rfa"]
    game.end_turn()
    assert (game[VANDAL].hand, game.fact("drew").count) == (["rfa"], 1)
    game.end_turn()
    assert (game[ROGUE].hand, game.asked) == ([], (ROGUE, "turn"))


def test_silence_passes_an_answer_and_takes_a_card_but_never_ends_a_turn(game):
    assert Settings().answer_s == 20
    assert engine.silence(game.state) is None
    game.play(FOUNDER, "block", at=VANDAL)
    assert engine.silence(game.state) == PASS
    game.passes(VANDAL)
    game.play(FOUNDER, "new_feature")
    assert engine.silence(game.state) == Move("pick", "checkuser")


@pytest.mark.parametrize(
    ("counts", "answer_s", "reason"),
    [
        ({"rfa": -1}, 20, "-1 of RfA"),
        ({"block": 9}, 20, "10 blocks or more"),
        ({"block": 146}, 20, "201 cards"),
        ({"block": 10, "unblock": 0, "rfa": 0, "sock_puppet": 0, "checkuser": 0}, 20, "39 cards"),
        ({"bang": 1}, 20, "no card 'bang'"),
        ({}, -1, "0 to 600"),
        ({}, 601, "0 to 600"),
        ({}, float("nan"), "0 to 600"),
    ],
)
def test_unplayable_settings_are_refused(counts, answer_s, reason):
    with pytest.raises(Invalid, match=reason):
        check(Settings(standard_deck() | counts, answer_s))
