"""People hold the cards: the hub referees what it can see, and tells them the rest."""

import pytest

from hub.errors import Invalid
from hub.games.wiki.rules import engine, words
from hub.games.wiki.rules.settings import Settings
from hub.games.wiki.rules.sight import sight, told
from tests.games.wiki.tables import ADMIN, FOUNDER, ROGUE, VANDAL, VANDAL_2, Table

NAMES = ["Fay", "Vic", "Ro", "Val", "Ada"]


@pytest.fixture
def game():
    return Table(real_cards=True)


def screen(game):
    said = " ".join(words.sentence(fact, NAMES) for fact in told(game.facts, None))
    return said.replace("\u2068", "").replace("\u2069", "")


def test_the_screen_tells_people_what_to_deal(game):
    assert screen(game).startswith("Fay draws 5 cards. Vic draws 4 cards.")
    assert screen(game).endswith("Ada draws 4 cards. Fay has the turn. Fay draws 2 cards.")
    seen = sight(game.state, None).seats
    assert [(it.role, it.held) for it in seen] == [("founder", None)] + [(None, None)] * 4


def test_wrong_role_cards_are_refused_without_saying_which():
    reasons = set()
    for last in ("admin", "rogue", "founder"):
        with pytest.raises(Invalid, match="deal them again") as refusal:
            engine.referee(["founder", "rogue", "vandal", last], Settings())
        reasons.add(str(refusal.value))
    assert len(reasons) == 1


@pytest.mark.parametrize(
    ("card", "target", "instruction"),
    [
        ("featured_article", None, "Fay draws 3 cards."),
        ("new_feature", None, "Fay turns up 5 cards. Each takes one, Fay first."),
        ("hack_account", VANDAL, "Fay takes a random card from Vic's hand."),
        ("vandalize", VANDAL, "Fay throws away a random card from Vic's hand."),
        ("checkuser", VANDAL, "Vic shows Fay 2 random cards."),
    ],
)
def test_what_is_not_scanned_is_left_to_people(game, card, target, instruction):
    game.play(FOUNDER, card, at=target)
    assert screen(game).endswith(instruction)
    assert game.asked == (FOUNDER, "turn")


def test_a_turn_ends_with_the_hand_limit_and_the_next_draw(game):
    game.play(FOUNDER, "wiki_vacation", at=VANDAL)
    game.end_turn()
    assert screen(game) == "Fay keeps 5 cards at most. Vic has the turn. Vic draws 1 card."


def test_the_hub_keeps_cards_in_play_and_limits(game):
    game[VANDAL].in_play = ["cabal_member"]
    game.play(FOUNDER, "block", at=VANDAL)
    assert screen(game) == "Fay plays Block, Block on Vic."
    game.play(VANDAL, "unblock")
    assert "no attack left" in game.refusal(FOUNDER, "block", at=ROGUE)
    game.play(FOUNDER, "hack_account", at=VANDAL, taking="cabal_member")
    assert screen(game).endswith("Fay takes Vic's Cabal member.")
    assert game[VANDAL].in_play == []


def test_the_hub_keeps_rewards_penalties_and_the_result(game):
    game.put_out(VANDAL)
    assert screen(game).endswith("Vic (Vandal) is out, and discards everything. Fay draws 3 cards.")
    game.play(FOUNDER, "developers")
    game.put_out(ADMIN)
    assert screen(game).endswith("Fay has put out an admin, and discards everything.")
    assert game[FOUNDER].in_play == []
    game.put_out(ROGUE, VANDAL_2)
    assert game.state.winner == "founder"
