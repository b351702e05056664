import random

import pytest

from hub.games.wiki.matches import Matches
from hub.games.wiki.rules.cards import CARDS, CAST
from hub.games.wiki.table.taps import whereabouts
from tests.support.tagged_cards import ADMIN, FOUNDER, ROGUE, VANDAL, CardPlayers


@pytest.mark.parametrize("flat", [False, True])
def test_an_attack_is_answered_by_a_card_or_passed_by_a_badge(hub, flat):
    cards = CardPlayers(hub, flat=flat).start()
    cards.tap("block")
    assert "Block: tap the target's badge." in cards.screen
    cards.tap(VANDAL)
    assert "Tap Unblock, or your own badge to pass." in cards.screen
    cards.tap("unblock", FOUNDER, "block", VANDAL, VANDAL)
    assert (cards.points, cards.game["turn"]) == ([5, 4, 3, 4, 4], ROGUE)


def test_refused_taps_say_why(cards):
    assert "does not have the turn" in cards.refused(VANDAL)
    assert "only an answer" in cards.refused("unblock")
    assert "role card" in cards.refused("admin")
    assert "no seat" in cards.refused(7)
    cards.tap("block")
    assert "at yourself" in cards.refused(FOUNDER)
    assert "needs its target" in cards.refused("good_article")
    assert "needs its target" in cards.refused("block")
    cards.tap(VANDAL)
    assert "not being asked" in cards.refused(FOUNDER)
    assert "Only Unblock" in cards.refused("block")
    cards.tap(VANDAL)
    assert "no attack left" in cards.refused("block")


def test_a_card_that_has_no_target_is_refused_at_once(cards):
    for seat in (1, 2, 3, 4):
        cards.tap("wiki_vacation", seat)
    assert "aimed at nobody" in cards.refused("wiki_vacation")


@pytest.mark.parametrize("rest", [("block", ROGUE), (ROGUE, "block")])
def test_the_cabal_takes_two_different_blocks_before_or_after_the_badge(cards, rest):
    cards.tap(FOUNDER, "cabal_member", ROGUE)
    first = cards.tap("block", rest[0])
    assert cards.game["question"] == "turn"
    assert "counts only once" in cards.refused(first)
    cards.tap(rest[1], ROGUE)
    assert cards.points == [5, 3, 4, 4, 4]


def test_one_block_can_be_turned_from_the_cabal_but_two_cannot(cards):
    cards.tap(FOUNDER, "cabal_member", ROGUE, "block", "block")
    assert "only one block" in cards.refused(ADMIN)
    cards.undo()
    cards.tap(ROGUE)
    assert "tap a second Block" in cards.screen
    cards.tap(ADMIN, ADMIN)
    assert cards.points == [5, 4, 4, 4, 3]


def test_a_hack_takes_a_card_in_play_which_can_then_be_played(cards):
    puppet = cards.tap("sock_puppet", FOUNDER)
    theirs = cards.tap("developers", ROGUE)
    assert "lies in play" in cards.refused(puppet)
    cards.tap("hack_account", FOUNDER)
    assert "another player" in cards.refused(theirs)
    cards.tap(puppet, puppet)
    assert (cards.in_play(FOUNDER), cards.in_play(VANDAL)) == ([], ["sock_puppet"])


def test_a_vandalized_card_stays_among_the_discards(cards):
    puppet = cards.tap("sock_puppet", FOUNDER)
    cards.tap("vandalize", FOUNDER, puppet)
    assert cards.in_play(FOUNDER) == []
    assert "just been played" in cards.refused(puppet)


def test_a_hack_on_a_hand_resolves_at_once_if_nothing_is_in_play(cards):
    cards.tap("hack_account", VANDAL)
    assert "Badge 1 takes a random card from Badge 3's hand." in cards.screen


def test_otherwise_on_the_same_badge_again(cards):
    cards.tap("developers", FOUNDER, "vandalize", FOUNDER)
    assert "tap that badge again or play on" in cards.screen
    cards.tap(FOUNDER)
    assert "Badge 2 throws away a random card from Badge 1's hand." in cards.screen


def test_or_on_the_next_moves_first_tap_if_that_is_accepted(hub, cards):
    cards.tap("developers", FOUNDER, "hack_account", FOUNDER)
    cards.refused("unblock")
    waiting = cards.part("next")
    cards.tap("developers")  # Another copy, from the hand.
    assert cards.in_play(FOUNDER) == cards.in_play(ROGUE) == ["developers"]
    assert [it.kind for it in hub.room[Matches].all[1].facts[-3:]] == ["played", "stole", "played"]
    cards.undo()
    assert cards.part("next") == waiting


def test_a_player_hacks_their_own_vacation(cards):
    vacation = cards.tap("wiki_vacation", ROGUE, FOUNDER)
    cards.tap("hack_account", ROGUE)
    assert "only your own Wiki-vacation" in cards.refused(ROGUE)
    cards.tap(vacation, vacation, VANDAL)
    assert (cards.in_play(ROGUE), cards.in_play(VANDAL)) == ([], ["wiki_vacation"])


def test_a_card_cannot_be_played_again_until_a_draw_may_have_brought_it_back(cards):
    article = cards.tap("good_article")
    assert "just been played" in cards.refused(article)
    cards.tap("wheel_war", ROGUE)
    block = cards.tap("block", "block")
    assert "just been played" in cards.refused(block)
    cards.tap(ROGUE, FOUNDER, block, VANDAL)
    assert cards.game["waiting_on"] == VANDAL


def test_cards_in_play_leave_with_their_owner(cards):
    cards.tap(FOUNDER, ROGUE)
    puppet = cards.tap("sock_puppet")
    cards.turn_to(FOUNDER)
    cards.put_out(VANDAL)
    assert "Badge 1 draws 3 cards." in cards.screen
    cards.tap(puppet)
    assert cards.in_play(FOUNDER) == ["sock_puppet"]


@pytest.mark.parametrize("seed", range(4))
def test_under_random_taps_each_card_in_play_is_known_by_its_uid(hub, lobby, seed):
    hub.post("wiki/settings", {"rescue": bool(seed % 2), "whole_table_war": seed > 1})
    chance, deck = random.Random(seed), [lobby.card(card) for card in [*CARDS] * 2]
    lobby.start(CAST[: 4 + seed])
    match, job, most = hub.room[Matches].all[1], hub.room.stations["t1"].job, 0
    for _ in range(400):
        lobby.tap(chance.choice([*deck, *[*range(4 + seed)] * 3, lobby.referee]))
        if match.state:
            known = sorted((it.seat, it.card) for it in whereabouts(match, job.taps)[0].values())
            seats = enumerate(match.state.seats)
            assert known == sorted((seat, card) for seat, it in seats for card in it.in_play)
            most = max(most, len(known))
    assert most > 3


def test_lights_show_the_seat_a_hit_an_elimination_and_the_end(cards):
    node = cards.node

    def after(seconds, *taps):
        cards.tap(*taps)
        node.wait(seconds)
        return node.cues[0], node.light("b")["color"], len(node.light("b")["pixels"])

    assert after(1, FOUNDER) == ("turn", "#ffe000", 2)
    assert "2 · Yellow" in cards.hub.client.get("/wiki/table/t1").text
    assert after(1, "block") == ("aiming", "#ffe000", 2)
    assert after(1, FOUNDER) == ("asked", "#2060ff", 1)
    assert after(1, FOUNDER) == ("hit", "#2060ff", 1)
    cards.put_out(FOUNDER)
    assert (node.cues, node.light("b")["color"]) == (("out", "out"), "#2060ff")
    node.wait(4)
    assert (node.cues, node.light("a")["color"]) == (("won", "won"), "#ff0000")
