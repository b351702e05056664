"""Which moves are allowed. A reason rests only on what is public and on the seat's own hand."""

from collections.abc import Iterator
from functools import cache

from hub.games.wiki.rules import reasons
from hub.games.wiki.rules.cards import CARDS, ROLES, Card
from hub.games.wiki.rules.state import ANSWERS, Move, State
from hub.messages import Message

PASS, END = Move("pass"), Move("end")
TAKERS = ("hack_account", "vandalize")
# There are few moves, and a simulation would spend much of its time making them anew.
_move = cache(Move)


def legal_moves(state: State, seat: int) -> list[Move]:
    """With real cards, the moves that the seat could make if it held the card."""
    if seat != state.waiting_on:
        return []
    return [move for move in _candidates(state, seat) if not _against_the_rules(state, seat, move)]


def refusal(state: State, seat: int, move: Move) -> Message | None:
    """Why this move cannot be made, or None if it can."""
    if state.winner:
        return reasons.GAME_OVER
    if seat in state.eliminated:
        return reasons.YOU_ARE_OUT
    if seat != state.waiting_on:
        return reasons.NOT_YOUR_MOVE
    return _against_the_rules(state, seat, move)


def unplayable(state: State, seat: int, card: Card) -> Message | None:
    """Why a card in the hand makes no legal move, for a card that makes none."""
    reason = refusal(state, seat, Move("play", card))
    return reasons.NO_TARGET.get(card) if reason == reasons.NEEDS_TARGET[card] else reason


def _against_the_rules(state: State, seat: int, move: Move) -> Message | None:
    if not state.asks:
        return _in_turn(state, seat, move)
    if state.question == "pick":
        if move != Move("pick", move.card) or move.card not in state.offer:
            return reasons.MUST_PICK
        return None
    if state.question == "discard":
        if move != Move("discard", move.card) or move.card is None:
            return reasons.MUST_DISCARD
        return _unheld(state, seat, move.card)
    answer = ANSWERS[state.question]
    if move == Move("play", answer):
        return _unheld(state, seat, answer)
    return None if move == PASS else reasons.WRONG_ANSWER[answer]


def _candidates(state: State, seat: int) -> Iterator[Move]:
    held = CARDS if state.real_cards else dict.fromkeys(state.seats[seat].hand)
    match state.question:
        case "pick":
            yield from (_move("pick", card) for card in dict.fromkeys(state.offer))
        case "discard":
            yield from (_move("discard", card) for card in held)
        case "turn":
            targets = state.still_in()
            for card in held:
                if not CARDS[card].aimed:
                    yield _move("play", card)
                    continue
                for target in targets:
                    yield _move("play", card, target)
                    if card in TAKERS:
                        lying = dict.fromkeys(state.seats[target].in_play)
                        yield from (_move("play", card, target, it) for it in lying)
            yield END
        case threat:
            yield from (_move("play", ANSWERS[threat]), PASS)


def _unheld(state: State, seat: int, card: Card) -> Message | None:
    if state.real_cards or card in state.seats[seat].hand:
        return None
    return reasons.NOT_HELD[card]


def _in_turn(state: State, seat: int, move: Move) -> Message | None:
    card = move.card
    if move.kind != "play" or card is None:
        return None if move == END else reasons.MUST_PLAY
    if reason := _unheld(state, seat, card):
        return reason
    if move.in_play and card not in TAKERS:
        return reasons.TAKES_NOTHING[card]
    if CARDS[card].aimed:
        return _aimed(state, seat, card, move)
    if move.target is not None:
        return reasons.NOT_AIMED[card]
    player = state.seats[seat]
    if card == "unblock":
        return reasons.ONLY_AN_ANSWER
    if card == "rfa" and len(state.still_in()) == 2:
        return reasons.TWO_LEFT
    if card == "rfa" and player.points >= ROLES[player.role].points:
        return reasons.POINTS_FULL
    if (most := CARDS[card].stays) and player.in_play.count(card) >= most:
        return reasons.MOST_IN_PLAY[card]
    return None


def _aimed(state: State, seat: int, card: Card, move: Move) -> Message | None:
    if card == "block" and not state.attacks_left:
        return reasons.NO_ATTACK_LEFT
    if move.target is None or not 0 <= move.target < len(state.seats):
        return reasons.NEEDS_TARGET[card]
    if move.target in state.eliminated:
        return reasons.TARGET_IS_OUT
    if move.target == seat and (card, move.in_play) != ("hack_account", "wiki_vacation"):
        return reasons.AIMED_AT_SELF
    target = state.seats[move.target]
    if card == "block" and not state.real_cards:
        if state.seats[seat].hand.count(card) < state.blocks_to_attack(move.target):
            return reasons.IN_THE_CABAL
    elif card == "wiki_vacation" and card in target.in_play:
        return reasons.ON_VACATION
    elif card == "hack_account" and "strong_password" in target.in_play:
        return reasons.HAS_PASSWORD
    elif move.in_play and move.in_play not in target.in_play:
        return reasons.NOT_IN_PLAY[move.in_play]
    elif card in TAKERS and not (move.in_play or target.hand or state.real_cards):
        return reasons.HAND_EMPTY
    return None
