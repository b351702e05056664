"""What may be chosen before a game."""

from dataclasses import dataclass, field

from hub.errors import Invalid
from hub.games.wiki.rules.cards import CARDS, Card
from hub.games.wiki.rules.decks import SIZES, fair_deck, standard_deck
from hub.words import _, listed, ngettext

SMALLEST_DECK, LARGEST_DECK = 40, 200
FEWEST_BLOCKS = 10
LONGEST_ANSWER_S = 600
SHORTEST_TURN_S, LONGEST_TURN_S = 10, 600


@dataclass(frozen=True)
class Settings:
    """``answer_s`` of silence is a pass, and a turn ends after ``turn_s``; 0 waits for ever.

    With ``fair_deck``, the recommended counts for each number of players replace ``deck``.
    """

    deck: dict[Card, int] = field(default_factory=standard_deck)
    answer_s: float = 20
    whole_table_war: bool = False
    rescue: bool = False
    turn_s: float = 0
    fair_deck: bool = False

    def deck_for(self, players: int) -> dict[Card, int]:
        return fair_deck(players) if self.fair_deck else self.deck

    @property
    def box(self) -> dict[Card, int]:
        """The real cards from which the deck for any number of players can be made."""
        return {card: max(self.deck_for(it).get(card, 0) for it in SIZES) for card in CARDS}


def check(settings: Settings) -> None:
    for card, count in settings.deck.items():
        if card not in CARDS:
            raise Invalid(
                "no_such_card",
                _(
                    "There is no card %(card)r; name one of %(cards)s.",
                    card=card[:40],
                    cards=listed(CARDS, "unit"),
                ),
            )
        if count < 0:
            raise Invalid(
                "negative_card_count",
                _(
                    "The deck has %(count)s of %(card)s; give it 0 or more.",
                    count=count,
                    card=_(CARDS[card].title),
                ),
            )
    if not SMALLEST_DECK <= (size := sum(settings.deck.values())) <= LARGEST_DECK:
        raise Invalid(
            "wrong_deck_size",
            ngettext(
                "The deck has %(num)s card; give it %(fewest)s to %(most)s.",
                "The deck has %(num)s cards; give it %(fewest)s to %(most)s.",
                size,
                fewest=SMALLEST_DECK,
                most=LARGEST_DECK,
            ),
        )
    if settings.deck.get("block", 0) < FEWEST_BLOCKS:
        raise Invalid(
            "too_few_blocks",
            _(
                "Nobody would ever go out; give the deck %(fewest)s blocks or more.",
                fewest=FEWEST_BLOCKS,
            ),
        )
    if not 0 <= settings.answer_s <= LONGEST_ANSWER_S:
        raise Invalid(
            "wrong_answer_time",
            _(
                "The time to answer is out of range; give 0 to %(most)s seconds.",
                most=LONGEST_ANSWER_S,
            ),
        )
    if settings.turn_s and not SHORTEST_TURN_S <= settings.turn_s <= LONGEST_TURN_S:
        raise Invalid(
            "wrong_turn_limit",
            _(
                "The turn limit is out of range; give %(fewest)s to %(most)s seconds, or 0.",
                fewest=SHORTEST_TURN_S,
                most=LONGEST_TURN_S,
            ),
        )


def differences(old: Settings, new: Settings) -> list[str]:
    """The names of what is not the same in both."""
    rules = {
        _("the time to answer"): old.answer_s != new.answer_s,
        _("the turn limit"): old.turn_s != new.turn_s,
        _("the wheel war"): old.whole_table_war != new.whole_table_war,
        _("the rescue"): old.rescue != new.rescue,
        _("the choice of deck"): old.fair_deck != new.fair_deck,
    }
    cards = {_(CARDS[it].title): old.deck.get(it, 0) != new.deck.get(it, 0) for it in CARDS}
    return [name for name, differs in (rules | cards).items() if differs]
