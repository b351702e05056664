"""The hub deals cards and plays its bots by real chance. ``SEED=2 pytest`` tries other games."""

import os
from random import Random
from types import SimpleNamespace

from hub.games.wiki.phones import dealer, seating
from hub.games.wiki.rules import engine
from hub.games.wiki.rules.state import Ask


def seed_card_games():
    seed = os.getenv("SEED", "1")
    deals = Random(f"deals {seed}")
    seating.secrets = SimpleNamespace(token_hex=lambda size: deals.randbytes(size).hex())
    dealer.random = SimpleNamespace(SystemRandom=lambda: Random(f"bots {seed}"))


def deal_into_a_wheel_war():
    """Seat 0 is asked to block back in its own turn: on its last point, if there is a rescue."""
    deal = engine.deal

    def rigged(players, seed, settings):
        state, facts = deal(players, seed, settings)
        state.turn, state.asks = 0, [Ask("wheel_war", [0, 1])]
        state.seats[0].points = 1 if settings.rescue else 3
        state.seats[0].hand = ["block", "unblock"]
        state.seats[1].in_play = ["developers", "strong_password", "sock_puppet", "cabal_member"]
        return state, facts

    engine.deal = rigged
