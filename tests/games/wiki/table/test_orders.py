"""The screen says what to do with the real cards: once, and in reverse after an undo."""

import pytest

from tests.support.tagged_cards import FOUNDER, ROGUE, VANDAL


@pytest.mark.parametrize("playing_on", [["developers"], [ROGUE], ["block", VANDAL]])
@pytest.mark.parametrize(
    ("card", "verb"), [("hack_account", "takes"), ("vandalize", "throws away")]
)
def test_a_card_that_is_settled_by_playing_on_is_announced(cards, card, verb, playing_on):
    cards.tap("sock_puppet", FOUNDER, card, FOUNDER, *playing_on)
    assert f"Badge 2 {verb} a random card from Badge 1's hand." in cards.orders
    cards.tap(cards.game["waiting_on"])
    assert "random card" not in cards.orders


def test_an_undo_says_what_to_put_back_and_repeats_no_order(hub, cards):
    cards.tap("good_article", FOUNDER)
    cards.undo()
    turn = "Badge 2 puts 2 cards back on the deck. Badge 1 takes back any discards."
    assert cards.orders == turn
    cards.undo()
    hub.restart()
    both = f"{turn} Badge 1 puts 2 cards back on the deck. Badge 1 takes back Good article."
    assert cards.orders == both
    cards.tap("block")
    assert "draws" not in cards.orders
    cards.tap(VANDAL)
    assert cards.orders == "Badge 1 plays Block on Badge 3."


def test_an_aimed_card_goes_back_only_when_its_own_tap_is_undone(cards):
    puppet = cards.tap("sock_puppet", FOUNDER)
    cards.tap("vandalize", FOUNDER, puppet)
    cards.undo()
    assert cards.orders == "Sock-puppet goes back in play before Badge 1."
    cards.undo()
    cards.undo()
    assert cards.orders.endswith("Badge 2 takes back Vandalize.")


def test_undoing_half_a_move_repeats_no_order_either(cards):
    cards.tap("checkuser")
    cards.undo()
    assert cards.orders == "Badge 1 takes back Checkuser."
    cards.undo()
    assert cards.orders == "Everyone puts their hand back in the deck."
    cards.tap(FOUNDER)
    assert "Badge 1 draws 2 cards." in cards.orders


def test_an_undone_elimination_gives_back_the_cards_and_the_reward(cards):
    cards.put_out(VANDAL)
    cards.undo()
    assert cards.orders == (
        "Badge 1 puts 3 cards back on the deck. "
        "Badge 3 takes back their hand and their cards in play."
    )
