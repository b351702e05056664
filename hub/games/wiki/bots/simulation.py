"""Whole games played by bots, and how often each side wins them."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from math import sqrt
from random import Random

from hub.errors import Invalid
from hub.games.wiki.bots import choices
from hub.games.wiki.bots.suspicion import Grudges
from hub.games.wiki.rules import engine
from hub.games.wiki.rules.cards import CARDS, Card, Role, Winner
from hub.games.wiki.rules.settings import Settings
from hub.games.wiki.rules.sight import Sight, sight, told
from hub.games.wiki.rules.state import Move

# A game with the standard deck takes a few hundred.
MOST_MOVES = 20_000

Mover = Callable[[Sight, Grudges, Random], Move]


@dataclass(frozen=True)
class Result:
    """``played`` counts every card played in a turn or as an answer, but no discard."""

    roles: list[Role]
    eliminated: list[int]
    winner: Winner
    played: dict[Card, int]


def play_games(
    players: int,
    games: int,
    seed: int,
    settings: Settings,
    movers: Mapping[Role, Mover] | None = None,
) -> Iterator[Result]:
    """More games begin with the same ones. A role with no entry in ``movers`` gets a bot."""
    for number in range(games):
        yield _play_game(players, f"{seed} {number}", settings, movers or {})


def margin(wins: int, games: int) -> float:
    """The furthest that a 95% Wilson interval lies from the rate. It is never 0, even at 0 wins."""
    rate, z = wins / games, 1.96
    spread = z * sqrt(rate * (1 - rate) * games + z * z / 4)
    return (spread + z * z * abs(0.5 - rate)) / (games + z * z)


def _play_game(players: int, seed: str, settings: Settings, movers: Mapping[Role, Mover]) -> Result:
    state, _ = engine.deal(players, seed, settings)
    rng, grudges, played = Random(f"bots {seed}"), Grudges(), Counter[Card]()
    roles = [seat.role for seat in state.seats]
    for _move in range(MOST_MOVES):
        seat = state.waiting_on
        assert seat is not None
        move = movers.get(roles[seat], choices.decide)(sight(state, seat), grudges, rng)
        facts = engine.play(state, seat, move)
        grudges.hear(told(facts, None))
        for fact in facts:
            if fact.kind in ("played", "answered"):
                played[fact.cards[0]] += len(fact.cards)
        if state.winner:
            return Result(roles, state.eliminated, state.winner, {it: played[it] for it in CARDS})
    raise Invalid(
        "endless_card_game",
        f"A game was still going after {MOST_MOVES:,} moves; "
        "give the deck more blocks, or fewer unblocks and RfAs.",
    )
