"""The hub deals cards and plays its bots by real chance. ``SEED=2 pytest`` tries other games."""

import os
from random import Random
from types import SimpleNamespace

from hub.games.wiki.phones import dealer, seating


def seed_card_games():
    seed = os.getenv("SEED", "1")
    deals = Random(f"deals {seed}")
    seating.secrets = SimpleNamespace(token_hex=lambda size: deals.randbytes(size).hex())
    dealer.random = SimpleNamespace(SystemRandom=lambda: Random(f"bots {seed}"))
