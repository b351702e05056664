"""What one viewer may know of a game. Pages, lights and bots get nothing else.

A viewer is a seat, or None for everyone else, moderators too.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from hub.games.wiki.rules.cards import ROLES, Card, Role, Winner
from hub.games.wiki.rules.legal import legal_moves, unplayable
from hub.games.wiki.rules.state import Fact, Move, Question, State
from hub.messages import Message


@dataclass(frozen=True, slots=True)
class SeenSeat:
    """``role`` and ``hand`` are None if secret. With real cards, so is ``held``, a count."""

    role: Role | None
    points: int
    most_points: int
    held: int | None
    hand: tuple[Card, ...] | None
    in_play: tuple[Card, ...]
    out: bool


@dataclass(frozen=True, slots=True)
class Sight:
    viewer: int | None
    seats: tuple[SeenSeat, ...]
    turn: int
    waiting_on: int | None
    question: Question
    attacks_left: int
    plays: int
    deck_size: int
    discards: tuple[Card, ...]
    offer: tuple[Card, ...]
    eliminated: tuple[int, ...]
    winner: Winner | None
    moves: tuple[Move, ...]


def sight(state: State, viewer: int | None) -> Sight:
    return Sight(
        viewer,
        tuple(_seat(state, seat, viewer) for seat in range(len(state.seats))),
        state.turn,
        state.waiting_on,
        state.question,
        state.attacks_left,
        state.plays,
        len(state.deck),
        tuple(state.discards),
        tuple(state.offer),
        tuple(state.eliminated),
        state.winner,
        () if viewer is None else tuple(legal_moves(state, viewer)),
    )


def held_back(state: State, viewer: int) -> dict[Card, Message]:
    """The cards in the viewer's own hand that make no move now, each with the reason."""
    idle = set(state.seats[viewer].hand) - {move.card for move in legal_moves(state, viewer)}
    return {card: reason for card in idle if (reason := unplayable(state, viewer, card))}


def told(facts: Iterable[Fact], viewer: int | None) -> list[Fact]:
    """The same facts, without the cards that this viewer did not see."""
    return [
        fact if fact.seen_by is None or viewer in fact.seen_by else replace(fact, cards=())
        for fact in facts
    ]


# Most seats look the same from one move to the next, and simulations make many moves.
_seen_seat = lru_cache(1024)(SeenSeat)


def _seat(state: State, seat: int, viewer: int | None) -> SeenSeat:
    player, out = state.seats[seat], seat in state.eliminated
    known = seat == viewer or state.winner is not None
    return _seen_seat(
        player.role if known or out or player.role == "founder" else None,
        player.points,
        ROLES[player.role].points,  # Only the founder's differs.
        None if state.real_cards else len(player.hand),
        tuple(player.hand) if known and not state.real_cards else None,
        tuple(player.in_play),
        out,
    )
