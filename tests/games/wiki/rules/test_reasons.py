"""A refusal is kept as data, so that a table can show it later."""

import pytest
from pydantic import TypeAdapter

from hub import words
from hub.games.wiki.rules import engine
from hub.games.wiki.rules.legal import refusal
from hub.games.wiki.rules.settings import Settings
from hub.games.wiki.rules.sight import held_back
from hub.games.wiki.rules.state import Move
from hub.messages import Said
from tests.games.wiki.tables import FOUNDER
from tests.words.test_pseudo_language import PSEUDO, latin


def test_a_stored_refusal_and_its_card_are_in_the_language_of_whoever_reads_it(game):
    said = TypeAdapter(Said)
    kept = said.validate_json(said.dump_json(refusal(game.state, FOUNDER, Move("play", "rfa"))))
    assert str(kept) == "You hold no RfA; choose a card in your hand."
    with words.speaking(PSEUDO):
        assert not latin(str(kept))


@pytest.mark.parametrize(
    ("card", "shield", "reason"),
    [
        ("block", "cabal_member", "in the cabal"),
        ("wiki_vacation", "wiki_vacation", "on vacation"),
        ("hack_account", "strong_password", "Nobody has a card"),
    ],
)
def test_a_card_that_has_no_target_says_why(card, shield, reason):
    state, _ = engine.deal(4, "seed", Settings())
    state.seats[state.turn].hand = [card, "developers"]
    for other in state.still_in(state.turn)[1:]:
        state.seats[other].in_play = [shield]
    (held, why), *more = held_back(state, state.turn).items()
    assert (held, more) == (card, [])
    assert reason in str(why)
