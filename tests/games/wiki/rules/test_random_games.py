"""What must hold after every move of any game."""

from collections import Counter
from copy import deepcopy
from itertools import islice, product

import pytest

from hub.errors import NotNow
from hub.games.wiki.rules import engine
from hub.games.wiki.rules.cards import CARDS, ROLES
from hub.games.wiki.rules.legal import legal_moves
from hub.games.wiki.rules.settings import Settings
from hub.games.wiki.rules.state import Move
from tests.games.wiki.tables import HOUSE_RULES, SIZES, random_game

# So small that seven hands and the cards in play can use it up.
THIN_DECK = Settings(dict.fromkeys(CARDS, 2) | {"block": 10})


@pytest.mark.parametrize("settings", [Settings(), HOUSE_RULES, THIN_DECK])
@pytest.mark.parametrize("players", SIZES)
def test_games_end_with_every_card_accounted_for_after_every_move(players, settings):
    for seed in range(6):
        for state, _ in random_game(players, seed, settings):
            cards = Counter(state.deck + state.discards + state.offer)
            for number, seat in enumerate(state.seats):
                cards.update(seat.hand + seat.in_play)
                assert 0 <= seat.points <= ROLES[seat.role].points
                assert all(seat.in_play.count(it) <= CARDS[it].stays for it in seat.in_play)
                if number in state.eliminated:
                    assert (seat.points, seat.hand, seat.in_play) == (0, [], [])
                else:
                    assert seat.points or (state.question, state.waiting_on) == ("rescue", number)
            assert dict(cards) == settings.deck
            assert state.waiting_on not in state.eliminated


@pytest.mark.parametrize("players", SIZES)
def test_games_with_real_cards_end_and_the_hub_never_holds_one(players):
    for state, _ in random_game(players, 1, HOUSE_RULES, real_cards=True):
        assert state.deck + state.discards + state.offer == []
        assert not any(seat.hand for seat in state.seats)


def every_move(players):
    """Every play, with targets that do not exist, and the other kinds with parts too many."""
    cards, targets = [None, *CARDS], [None, *range(-1, players + 1)]
    taken = [None, "block", *(card for card, face in CARDS.items() if face.stays)]
    plays = product(["play"], cards, targets, taken)
    others = product(["pass", "end", "pick", "discard"], cards, [None, 1], [None, "developers"])
    return [Move(*parts) for parts in (*plays, *others)]


def test_the_legal_moves_are_exactly_those_accepted_and_a_refusal_changes_nothing():
    moves, tried = every_move(5), Counter()
    games = [random_game(5, seed, HOUSE_RULES) for seed in range(4)]
    games.append(random_game(5, 0, HOUSE_RULES, real_cards=True))
    for state, _ in (step for game in games for step in islice(game, 10, None, 3)):
        kind = state.question, state.real_cards
        if state.winner or tried[kind] >= (15 if state.question == "turn" else 3):
            continue
        tried[kind] += 1
        seat, trial, accepted, reasons = state.waiting_on, deepcopy(state), [], set()
        for move in moves:
            try:
                engine.play(trial, seat, move)
            except NotNow as refusal:
                reasons.add(str(refusal))
                assert trial == state
            else:
                accepted.append(move)
                trial = deepcopy(state)
        assert Counter(accepted) == Counter(legal_moves(state, seat))
        assert all(it.count("; ") == 1 and it.endswith(".") for it in reasons)
        for other in {-1, 0, 1, 2, 3, 4, 5} - {seat}:
            assert legal_moves(state, other) == []
            with pytest.raises(NotNow):
                engine.play(trial, other, accepted[0])
        assert trial == state
    assert len({question for question, _ in tried}) == 8
