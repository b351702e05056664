"""A refusal is kept as data, so that a table can show it later."""

from pydantic import TypeAdapter

from hub import words
from hub.games.wiki.rules.legal import refusal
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
