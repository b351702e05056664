"""Two games that differ only in what a viewer may not know look the same to that viewer."""

from copy import deepcopy
from itertools import islice
from random import Random

import pytest

from hub.games.wiki.bots import choices
from hub.games.wiki.rules import engine, words
from hub.games.wiki.rules.cards import CARDS
from hub.games.wiki.rules.legal import legal_moves, refusal
from hub.games.wiki.rules.settings import Settings
from hub.games.wiki.rules.sight import sight, told
from hub.games.wiki.rules.state import Move
from tests.games.wiki.tables import FOUNDER, HOUSE_RULES, ROGUE, SIZES, VANDAL, random_game

NAMES = "ABCDEFG"


def twin_of(state, viewer, rng):
    """Other hands, hidden roles, the deck's order and the seed are all dealt again."""
    twin = deepcopy(state)
    others = {n: seat for n, seat in enumerate(twin.seats) if n != viewer}
    unseen = twin.deck + [card for seat in others.values() for card in seat.hand]
    rng.shuffle(unseen)
    for seat in others.values():
        seat.hand = [unseen.pop() for _ in seat.hand]
    twin.deck = unseen
    hidden = [it for n, it in others.items() if it.role != "founder" and n not in twin.eliminated]
    roles = rng.sample([seat.role for seat in hidden], len(hidden))
    for seat, role in zip(hidden, roles, strict=True):
        seat.role = role
    twin.seed = state.seed and f"another {rng.random()}"
    return twin


def view(state, facts, viewer):
    """All that reaches a viewer, and what a bot in that seat would do with it."""
    seen, history = sight(state, viewer), told(facts, viewer)
    sentences = [words.sentence(fact, NAMES) for fact in history]
    choice = seen.moves and not state.real_cards and choices.choose(seen, history, Random(0))
    return seen, history, sentences, choice


def reasons(state, viewer):
    targets = [None, *range(len(state.seats))]
    moves = [Move("play", card, target) for card in CARDS for target in targets]
    moves += [Move(kind, card) for kind in ("pick", "discard") for card in CARDS]
    moves += [Move("play", "vandalize", it, card) for it in targets for card in CARDS]
    return [refusal(state, viewer, move) for move in moves]


def shows_a_secret(facts, viewer):
    """Whether the rules turn over, for this viewer, a card or role that was hidden."""
    return any(
        fact.kind in ("offered", "destroyed", "out")
        or (fact.kind in ("drew", "peeked") and viewer == fact.seat)
        or (fact.kind == "stole" and viewer in (fact.seat, fact.target))
        for fact in facts
    )


@pytest.mark.parametrize("real_cards", [False, True])
@pytest.mark.parametrize("players", SIZES)
def test_twin_games_look_the_same_before_and_after_a_move(players, real_cards):
    rng, followed = Random(players), 0
    for state, facts in islice(random_game(players, players, HOUSE_RULES, real_cards), 150):
        if state.winner:
            break
        mover = state.waiting_on
        for viewer in (mover, rng.choice([None, *range(players)])):
            one, two = deepcopy(state), twin_of(state, viewer, rng)
            assert view(one, facts[-5:], viewer) == view(two, facts[-5:], viewer)
            if viewer == mover:
                assert reasons(one, viewer) == reasons(two, viewer)
            move = rng.choice(legal_moves(one, mover))
            if refusal(two, mover, move):  # The twin's hand lacks the card.
                continue
            first, second = engine.play(one, mover, move), engine.play(two, mover, move)
            if not shows_a_secret(first, viewer):
                assert view(one, first, viewer) == view(two, second, viewer)
                followed += 1
    assert followed > 50


@pytest.mark.parametrize("players", SIZES)
def test_two_deals_look_the_same_to_the_room_if_the_founder_sits_alike(players):
    views = {}
    for seed in range(20):
        state, facts = engine.deal(players, str(seed), Settings())
        assert views.setdefault(state.turn, view(state, facts, None)) == view(state, facts, None)


@pytest.mark.parametrize(
    ("card", "target", "who_sees"),
    [
        ("checkuser", VANDAL, [FOUNDER]),
        ("hack_account", VANDAL, [FOUNDER, VANDAL]),
        ("vandalize", VANDAL, [None, FOUNDER, VANDAL, ROGUE]),
        ("good_article", None, [FOUNDER]),
    ],
)
def test_who_sees_a_card_that_leaves_a_hand_or_the_deck(game, card, target, who_sees):
    game[VANDAL].hand, game.state.deck = ["rfa"], ["rfa"] * 2
    game.play(FOUNDER, card, at=target)
    viewers = [None, FOUNDER, VANDAL, ROGUE]
    assert [it for it in viewers if "RfA" in str(view(game.state, game.facts, it)[2])] == who_sees


def test_a_seat_sees_its_own_role_and_hand_the_founder_and_those_who_are_out(game):
    game[VANDAL].hand = ["rfa"]
    game.put_out(ROGUE)
    seen = sight(game.state, VANDAL).seats
    assert [it.role for it in seen] == ["founder", "vandal", "rogue", None, None]
    assert [it.hand for it in seen] == [None, ("rfa",), None, None, None]
    assert [it.role for it in sight(game.state, ROGUE).seats] == [
        "founder", None, "rogue", None, None,
    ]  # fmt: skip


def test_the_end_shows_every_role(game):
    game.put_out(FOUNDER, by=VANDAL)
    roles = [it.role for it in sight(game.state, None).seats]
    assert roles == ["founder", "vandal", "rogue", "vandal", "admin"]
