"""A game as it stands, secrets and all. Only ``sight.py`` may show it to anyone."""

from dataclasses import dataclass, field
from typing import Literal

from hub.games.wiki.rules.cards import Card, Role, Winner

# "block" to "wheel_war" are threats, named after the card that made them.
Question = Literal[
    "turn", "block", "broken_bot", "auto_block", "wheel_war", "rescue", "pick", "discard"
]
# The card that answers each question which can be passed.
ANSWERS: dict[Question, Card] = {
    "block": "unblock",
    "broken_bot": "block",
    "auto_block": "unblock",
    "wheel_war": "block",
    "rescue": "rfa",
}
MoveKind = Literal["play", "pass", "end", "pick", "discard"]


@dataclass(frozen=True, slots=True)
class Move:
    """An answer is a ``play`` too. ``in_play`` is what a hack or vandalize takes, if not a hand."""

    kind: MoveKind
    card: Card | None = None
    target: int | None = None
    in_play: Card | None = None


FactKind = Literal[
    "turn",  # The seat's turn begins.
    "drew",  # ``count`` cards.
    "played",  # In its own turn, at any ``target``. Two blocks against the cabal are one fact.
    "answered",
    "passed",
    "skipped",  # The seat's turn is ended for it, by the turn limit or a moderator.
    "hit",  # The seat loses a point; ``target`` gets the credit, if anyone does.
    "healed",
    "stole",  # From ``target``: a card in play, or in secret one from the hand.
    "destroyed",  # A card of ``target``'s. With real cards, none is named if it was in the hand.
    "peeked",  # At ``count`` of ``target``'s cards.
    "offered",  # ``count`` cards, face up.
    "picked",
    "discarded",  # With real cards: the seat must discard down to ``count``.
    "out",  # With its ``role`` and the cards that it gives up.
    "stripped",  # The founder put an admin out, and gives up every card.
    "reshuffled",
    "won",
]


@dataclass(frozen=True, slots=True)
class Fact:
    """One thing that happened. If there is a ``seen_by``, only those seats may know ``cards``."""

    kind: FactKind
    seat: int | None = None
    target: int | None = None
    cards: tuple[Card, ...] = ()
    count: int = 0
    role: Role | None = None
    seen_by: tuple[int, ...] | None = None


@dataclass(slots=True)
class Seat:
    role: Role
    points: int
    hand: list[Card] = field(default_factory=list)
    in_play: list[Card] = field(default_factory=list)


@dataclass(slots=True)
class Ask:
    """A question that each of ``seats`` gets in turn."""

    question: Question
    seats: list[int]


@dataclass(slots=True)
class State:
    """With no ``seed``, people hold real cards: the deck, discards and hands then stay empty.

    ``asks`` is a stack, since a rescue interrupts a threat. ``chances`` counts the uses of the
    seed. ``attacks`` and ``plays`` count within the turn.
    """

    seats: list[Seat]
    seed: str | None
    whole_table_war: bool = False
    rescue: bool = False
    deck: list[Card] = field(default_factory=list)
    discards: list[Card] = field(default_factory=list)
    offer: list[Card] = field(default_factory=list)
    chances: int = 0
    turn: int = 0
    attacks: int = 0
    plays: int = 0
    asks: list[Ask] = field(default_factory=list)
    eliminated: list[int] = field(default_factory=list)
    winner: Winner | None = None

    @property
    def real_cards(self) -> bool:
        return self.seed is None

    @property
    def question(self) -> Question:
        return self.asks[-1].question if self.asks else "turn"

    @property
    def in_own_turn(self) -> bool:
        """Whether it waits for whoever has the turn to get on with it, and not for an answer."""
        return self.question in ("turn", "discard")

    @property
    def waiting_on(self) -> int | None:
        if self.winner:
            return None
        return self.asks[-1].seats[0] if self.asks else self.turn

    def still_in(self, first: int = 0) -> list[int]:
        """In seat order, going round from ``first``."""
        size = len(self.seats)
        ring = ((first + step) % size for step in range(size))
        return [seat for seat in ring if seat not in self.eliminated]

    def blocks_to_attack(self, target: int) -> int:
        guarded = "cabal_member" in self.seats[target].in_play
        return 2 if guarded and "cabal_member" not in self.seats[self.turn].in_play else 1

    @property
    def attacks_left(self) -> int:
        return max(0, 1 + self.seats[self.turn].in_play.count("sock_puppet") - self.attacks)
