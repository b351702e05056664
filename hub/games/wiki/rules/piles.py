"""Moving cards between the deck, hands and discards. Real cards are moved by people instead."""

from collections.abc import Iterable
from random import Random

from hub.games.wiki.rules.cards import Card
from hub.games.wiki.rules.state import Fact, State


class Piles:
    """One move's handling of the cards. ``facts`` tells what it did, or what people must do."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.facts: list[Fact] = []

    def chance(self) -> Random:
        """A generator for one use, so that a stored game needs only its seed and a count."""
        self.state.chances += 1
        return Random(f"{self.state.seed} {self.state.chances}")

    def turn_up(self, count: int) -> list[Card]:
        """Fewer, if the deck and the discards both run out."""
        state, cards = self.state, list[Card]()
        while len(cards) < count and (state.deck or state.discards):
            if not state.deck:
                state.deck, state.discards = state.discards, []
                self.chance().shuffle(state.deck)
                self.facts.append(Fact("reshuffled"))
            cards.append(state.deck.pop())
        return cards

    def draw(self, seat: int, count: int) -> None:
        cards = self.turn_up(count)
        self.state.seats[seat].hand += cards
        drawn = count if self.state.real_cards else len(cards)
        self.facts.append(Fact("drew", seat, cards=tuple(cards), count=drawn, seen_by=(seat,)))

    def at_random(self, seat: int, count: int) -> tuple[Card, ...]:
        """Up to ``count`` of a hand's cards, which stay where they are."""
        hand = self.state.seats[seat].hand
        return tuple(self.chance().sample(hand, min(count, len(hand))))

    def take(self, seat: int, cards: Iterable[Card]) -> None:
        if not self.state.real_cards:
            for card in cards:
                self.state.seats[seat].hand.remove(card)

    def give(self, seat: int, cards: Iterable[Card]) -> None:
        if not self.state.real_cards:
            self.state.seats[seat].hand += cards

    def discard(self, cards: Iterable[Card]) -> None:
        if not self.state.real_cards:
            self.state.discards += cards

    def strip(self, seat: int) -> tuple[Card, ...]:
        """Discard all that a seat holds and has in play. Sorted, since a hand's order is secret."""
        player = self.state.seats[seat]
        cards = tuple(sorted(player.hand + player.in_play))
        player.hand, player.in_play = [], []
        self.discard(cards)
        return cards
