"""How taps add up to a move. A tap that can lead to none raises, with the reason."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from hub.errors import NotNow
from hub.games.wiki.rules.cards import CARDS, TITLES, Card
from hub.games.wiki.rules.legal import END, PASS, TAKERS, legal_moves, refusal
from hub.games.wiki.rules.state import ANSWERS, Move, State
from hub.games.wiki.table import said
from hub.games.wiki.table.taps import Lying, Tap


@dataclass(frozen=True)
class Begun:
    """A move that needs more taps: an aimed card, in one or two ``copies``, and any target."""

    card: Card
    copies: int
    target: int | None

    @classmethod
    def of(cls, taps: Sequence[Tap]) -> "Begun | None":
        cards = [tap.card for tap in taps if tap.card]
        targets = [tap.seat for tap in taps if tap.kind == "badge"]
        return cls(cards[0], len(cards), targets[-1] if targets else None) if cards else None


def moves_after(
    state: State, begun: Begun | None, tap: Tap, lying: Mapping[str, Lying]
) -> tuple[Move | None, Move | None]:
    """An earlier move that this tap settles, and the move that it completes, if any."""
    if begun and begun.card in TAKERS and begun.target is not None:
        return _taking(state, begun, tap, lying)
    if tap.uid in lying:
        raise NotNow.of(said.LIES_IN_PLAY())
    if begun is None:
        return None, _first(state, tap)
    if tap.card:
        return None, _second_block(state, begun, tap.card)
    assert tap.seat is not None
    return None, _aim(state, begun, tap.seat)


def left_open(state: State, begun: Begun | None) -> Move | None:
    """A hack or vandalize that has its target, which the end of the turn settles on the hand."""
    if not (begun and begun.card in TAKERS):
        return None
    move = Move("play", begun.card, begun.target)
    return None if refusal(state, state.turn, move) else move


def was_meant_for(lapsed: State, tap: Tap) -> bool:
    """Whether this tap would have been a move before the time ran out."""
    if tap.card:
        return lapsed.in_own_turn or tap.card == ANSWERS.get(lapsed.question)
    return lapsed.in_own_turn or tap.seat == lapsed.waiting_on


def _first(state: State, tap: Tap) -> Move | None:
    if tap.card is None:
        if tap.seat == state.waiting_on:
            return PASS if state.asks else END
        if state.asks:
            raise NotNow.of(said.NOT_ASKED())
        raise NotNow.of(said.OUT_OF_TURN())
    move = Move("play", tap.card)
    if state.asks or not CARDS[tap.card].aimed:
        return _legal(state, move)
    if not _options(state, tap.card):
        if tap.card == "block":
            _legal(state, move)  # It has a better reason: no attack is left.
        raise NotNow.of(said.NO_TARGET(card=TITLES[tap.card]))
    return None


def _aim(state: State, begun: Begun, target: int) -> Move | None:
    move = Move("play", begun.card, target)
    if any(it.target == target and it.in_play for it in _options(state, begun.card)):
        return None
    _legal(state, move)
    needed = state.blocks_to_attack(target) if begun.card == "block" else 1
    if begun.copies > needed:
        raise NotNow.of(said.ONE_BLOCK())
    return move if begun.copies == needed else None


def _second_block(state: State, begun: Begun, card: Card) -> Move | None:
    if begun.target is not None:
        if card != "block":
            raise NotNow.of(said.SECOND_BLOCK())
        return Move("play", card, begun.target)
    guarded = any(state.blocks_to_attack(it) == 2 for it in state.still_in())
    if not (card == begun.card == "block" and begun.copies == 1 and guarded):
        raise NotNow.of(said.TARGET_OWED(card=TITLES[begun.card]))
    return None


def _taking(
    state: State, begun: Begun, tap: Tap, lying: Mapping[str, Lying]
) -> tuple[Move | None, Move | None]:
    if tap.uid in lying:
        if lying[tap.uid].seat != begun.target:
            raise NotNow.of(said.LIES_ELSEWHERE())
        return None, _legal(state, Move("play", begun.card, begun.target, tap.card))
    if begun.target == state.turn:
        raise NotNow.of(said.OWN_VACATION())
    from_hand = _legal(state, Move("play", begun.card, begun.target))
    if tap.seat == begun.target:
        return None, from_hand
    # The hub sees no hand, so taking from one does not change which moves are legal.
    return from_hand, _first(state, tap)


def _options(state: State, card: Card) -> list[Move]:
    return [move for move in legal_moves(state, state.turn) if move.card == card]


def _legal(state: State, move: Move) -> Move:
    assert state.waiting_on is not None
    if reason := refusal(state, state.waiting_on, move):
        raise NotNow.of(reason)
    return move
