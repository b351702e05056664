"""The standard deck, and the fair one, whose counts depend on the number of players."""

from collections import Counter

from hub.games.wiki.rules.cards import CARDS, FEWEST_PLAYERS, MOST_PLAYERS, Card

SIZES = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
# Where it differs from the standard deck. docs/reference/bots.md has the win rates.
FAIR_COUNTS: dict[int, dict[Card, int]] = {
    # Three vandals can all aim a block at the founder, but an auto block hits each of them too.
    6: {"block": 10, "vandalize": 1, "wheel_war": 1, "auto_block": 6},
    7: {"vandalize": 1, "wheel_war": 1},
}


def standard_deck() -> dict[Card, int]:
    return {card: face.count for card, face in CARDS.items()}


def fair_deck(players: int) -> dict[Card, int]:
    return standard_deck() | FAIR_COUNTS.get(players, {})


def beyond(deck: dict[Card, int], other: dict[Card, int]) -> dict[Card, int]:
    """The cards of one deck that the other has not."""
    return dict(Counter(deck) - Counter(other))
