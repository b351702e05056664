"""What may be chosen before a game."""

from dataclasses import dataclass, field

from hub.errors import Invalid
from hub.games.wiki.rules.cards import CARDS, Card

SMALLEST_DECK, LARGEST_DECK = 40, 200
FEWEST_BLOCKS = 10
LONGEST_ANSWER_S = 600


def standard_deck() -> dict[Card, int]:
    return {card: face.count for card, face in CARDS.items()}


@dataclass(frozen=True)
class Settings:
    """``answer_s`` of silence is a pass; 0 waits for ever."""

    deck: dict[Card, int] = field(default_factory=standard_deck)
    answer_s: float = 20
    whole_table_war: bool = False
    rescue: bool = False


def check(settings: Settings) -> None:
    for card, count in settings.deck.items():
        if card not in CARDS:
            raise Invalid(f"There is no card {card[:40]!r}; name one of {', '.join(CARDS)}.")
        if count < 0:
            raise Invalid(f"The deck has {count} of {CARDS[card].title}; give it 0 or more.")
    if not SMALLEST_DECK <= (size := sum(settings.deck.values())) <= LARGEST_DECK:
        raise Invalid(f"The deck has {size} cards; give it {SMALLEST_DECK} to {LARGEST_DECK}.")
    if settings.deck.get("block", 0) < FEWEST_BLOCKS:
        raise Invalid(f"Nobody would ever go out; give the deck {FEWEST_BLOCKS} blocks or more.")
    if not 0 <= settings.answer_s <= LONGEST_ANSWER_S:
        raise Invalid(f"The time to answer is out of range; give 0 to {LONGEST_ANSWER_S} seconds.")
