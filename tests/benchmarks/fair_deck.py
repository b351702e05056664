"""Win rates and the length of a game among bots, with the standard deck and the fair one.

python -m tests.benchmarks.fair_deck [GAMES [SEED]]
"""

import sys
from collections import Counter
from unittest.mock import patch

from hub.games.wiki.bots.simulation import play_games
from hub.games.wiki.rules import engine
from hub.games.wiki.rules.decks import FAIR_COUNTS, SIZES
from hub.games.wiki.rules.settings import Settings


def figures(players, settings, games, seed):
    """``wiki simulate`` plays the same games, but does not count their turns."""
    wins, cards, turns = Counter(), 0, 0
    with patch.object(engine, "_begin_turn", wraps=engine._begin_turn) as begin_turn:
        for result in play_games(players, games, seed, settings):
            wins[result.winner] += 1
            cards += sum(result.played.values())
            turns += begin_turn.call_count
            begin_turn.reset_mock()
    rates = (f"{side} {wins[side] / games:.1%}" for side in ("founder", "vandals", "rogue"))
    return f"{', '.join(rates)}; {cards / games:.1f} cards and {turns / games:.1f} turns a game"


def main(games=2000, seed=1):
    for players in SIZES:
        for fair in (False, True) if players in FAIR_COUNTS else (False,):
            found = figures(players, Settings(fair_deck=fair), games, seed)
            print(f"{players}, {'fair' if fair else 'standard'}: {found}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
