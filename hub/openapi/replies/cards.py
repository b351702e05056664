"""Replies about the card game."""

from typing import Literal

from hub.games.wiki.rules.cards import Card, Role, Winner
from hub.games.wiki.rules.state import Question
from hub.openapi.replies.common import Reply


class Sitter(Reply):
    name: str
    label: str
    bot: bool


class Seat(Sitter):
    """`role` is null while it is secret. `held` counts the cards in the hand."""

    role: Role | None
    points: int
    most_points: int
    held: int | None
    in_play: list[Card]
    out: bool
    won: bool


class CardGame(Reply):
    """`turn` and `waiting_on` are places in `seats`, which holds only sitters until the deal."""

    number: int
    table: str | None
    phase: Literal["lobby", "playing", "ended", "called_off"]
    seats: list[Seat | Sitter]
    turn: int | None
    waiting_on: int | None
    question: Question | None
    winner: Winner | None


class CardTable(Reply):
    """`game` is null while it is lent to the kit. `refusal` is why its last tap was refused."""

    name: str
    online: bool
    game: Literal["wiki", "rulecraft"] | None
    number: int | None
    refusal: str | None
