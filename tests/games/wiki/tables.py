"""A card game laid out by hand, so that a test reads like play, and games played at random."""

from copy import deepcopy
from random import Random

import pytest

from hub.errors import NotNow
from hub.games.wiki.bots.simulation import play_games
from hub.games.wiki.rules import engine
from hub.games.wiki.rules.cards import CAST, ROLES
from hub.games.wiki.rules.legal import END, PASS, legal_moves
from hub.games.wiki.rules.settings import Settings
from hub.games.wiki.rules.state import Move, Seat, State

SIZES = [4, 5, 6, 7]
HOUSE_RULES = Settings(whole_table_war=True, rescue=True)
# The seats of a ``Table``, which has as many of them as it has players.
FOUNDER, VANDAL, ROGUE, VANDAL_2, ADMIN = range(5)
SEATING = ["founder", "vandal", "rogue", "vandal", "admin", "vandal", "admin"]


class Table:
    """The founder has the turn and has drawn. Hands are empty, and the deck is all checkusers."""

    def __init__(self, players=5, real_cards=False, **settings):
        roles = SEATING[:players]
        if real_cards:
            self.state, self.facts = engine.referee(roles, Settings(**settings))
        else:
            seats = [Seat(role, 5 if role == "founder" else 4) for role in roles]
            self.state, self.facts = State(seats, "seed", deck=["checkuser"] * 40, **settings), []

    def __getitem__(self, seat):
        return self.state.seats[seat]

    @property
    def asked(self):
        return self.state.waiting_on, self.state.question

    @property
    def points(self):
        return [seat.points for seat in self.state.seats]

    def move(self, seat, move):
        self.facts = engine.play(self.state, seat, move)

    def play(self, seat, card, at=None, taking=None):
        """The seat is first handed the card, since the table does not deal."""
        self._hand_over(seat, card)
        self.move(seat, Move("play", card, at, taking))

    def refusal(self, seat, card, at=None, taking=None):
        """Why the seat cannot play a card even though it holds it."""
        self._hand_over(seat, card)
        reason = self.refused(seat, Move("play", card, at, taking))
        if not self.state.real_cards:
            self[seat].hand.pop()
        return reason

    def refused(self, seat, move):
        before = deepcopy(self.state)
        with pytest.raises(NotNow) as refusal:
            self.move(seat, move)
        assert self.state == before
        return str(refusal.value)

    def passes(self, *seats):
        for seat in seats:
            self.move(seat, PASS)

    def end_turn(self):
        self.move(self.state.turn, END)

    def give_turn_to(self, seat):
        self.state.turn, self.state.attacks = seat, 0

    def put_out(self, *victims, by=FOUNDER):
        for victim in victims:
            self.give_turn_to(by)
            self[victim].points = 1
            self.play(by, "block", at=victim)
            self.passes(victim)
            if self.state.question == "rescue":
                self.passes(victim)

    def fact(self, kind):
        """The one fact of this kind that the last move gave."""
        (found,) = (fact for fact in self.facts if fact.kind == kind)
        return found

    def _hand_over(self, seat, card):
        if not self.state.real_cards:
            self[seat].hand.append(card)


def random_game(players, seed, settings=None, real_cards=False):
    """Yields the one state and its facts so far, after the deal and after every move."""
    rng, settings = Random(seed), settings or Settings()
    if real_cards:
        state, facts = engine.referee(rng.sample(CAST[:players], players), settings)
    else:
        state, facts = engine.deal(players, str(seed), settings)
    yield state, facts
    for _ in range(5000):
        seat = state.waiting_on
        facts += engine.play(state, seat, rng.choice(legal_moves(state, seat)))
        yield state, facts
        if state.winner:
            return
    pytest.fail("The game does not end.")


def win_rate(role, players, games, as_bot):
    """How often a role's side wins while every other role moves at random."""

    def at_random(sight, _, rng):
        return rng.choice(sight.moves)

    movers = {it: at_random for it in ROLES if not (as_bot and it == role)}
    results = play_games(players, games, 0, Settings(), movers)
    return sum(result.winner == ROLES[role].wins_with for result in results) / games
