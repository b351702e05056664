"""Which moves are allowed. A reason rests only on what is public and on the seat's own hand."""

from collections.abc import Iterator
from functools import cache

from hub.games.wiki.rules.cards import CARDS, ROLES, Card
from hub.games.wiki.rules.state import ANSWERS, Move, State

PASS, END = Move("pass"), Move("end")
TAKERS = ("hack_account", "vandalize")
# There are few moves, and a simulation would spend much of its time making them anew.
_move = cache(Move)


def legal_moves(state: State, seat: int) -> list[Move]:
    """With real cards, the moves that the seat could make if it held the card."""
    if seat != state.waiting_on:
        return []
    return [move for move in _candidates(state, seat) if not _against_the_rules(state, seat, move)]


def refusal(state: State, seat: int, move: Move) -> str | None:
    """Why this move cannot be made, or None if it can."""
    if state.winner:
        return "The game is over; start another."
    if seat in state.eliminated:
        return "You are out of this game; wait for the next."
    if seat != state.waiting_on:
        return "It is not your move; wait until you are asked."
    return _against_the_rules(state, seat, move)


def _against_the_rules(state: State, seat: int, move: Move) -> str | None:
    if not state.asks:
        return _in_turn(state, seat, move)
    if state.question == "pick":
        if move != Move("pick", move.card) or move.card not in state.offer:
            return "A new feature is on offer; take one of its cards."
        return None
    if state.question == "discard":
        if move != Move("discard", move.card) or move.card is None:
            return "You hold more cards than points; discard one."
        return _unheld(state, seat, move.card)
    answer = ANSWERS[state.question]
    if move == Move("play", answer):
        return _unheld(state, seat, answer)
    return None if move == PASS else f"Only {CARDS[answer].title} answers this; play it, or pass."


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


def _unheld(state: State, seat: int, card: Card) -> str | None:
    if state.real_cards or card in state.seats[seat].hand:
        return None
    return f"You hold no {CARDS[card].title}; choose a card in your hand."


def _in_turn(state: State, seat: int, move: Move) -> str | None:
    card = move.card
    if move.kind != "play" or card is None:
        return None if move == END else "It is your turn; play a card, or end the turn."
    if reason := _unheld(state, seat, card):
        return reason
    if move.in_play and card not in TAKERS:
        return f"{CARDS[card].title} takes no card in play; name none."
    if CARDS[card].aimed:
        return _aimed(state, seat, card, move)
    if move.target is not None:
        return f"{CARDS[card].title} has no target; play it by itself."
    player = state.seats[seat]
    if card == "unblock":
        return "Unblock is only an answer; keep it until you are attacked."
    if card == "rfa" and len(state.still_in()) == 2:
        return "RfA cannot be played with two players left; choose another card."
    if card == "rfa" and player.points >= ROLES[player.role].points:
        return "You have all your points; keep the RfA for later."
    if (most := CARDS[card].stays) and player.in_play.count(card) >= most:
        return f"You have {most} {CARDS[card].title} in play, the most allowed; keep this one."
    return None


def _aimed(state: State, seat: int, card: Card, move: Move) -> str | None:
    if card == "block" and not state.attacks_left:
        return "You have no attack left this turn; play another card, or end the turn."
    if move.target is None or not 0 <= move.target < len(state.seats):
        return f"{CARDS[card].title} needs a target; choose a player."
    if move.target in state.eliminated:
        return "That player is out; choose another."
    if move.target == seat and (card, move.in_play) != ("hack_account", "wiki_vacation"):
        return "You cannot aim that at yourself; choose another player."
    target = state.seats[move.target]
    if card == "block" and not state.real_cards:
        if state.seats[seat].hand.count(card) < state.blocks_to_attack(move.target):
            return "A cabal member takes two blocks at once; choose another player."
    elif card == "wiki_vacation" and card in target.in_play:
        return "That player is on vacation already; choose another."
    elif card == "hack_account" and "strong_password" in target.in_play:
        return "A strong password stops every hack; choose another player."
    elif move.in_play and move.in_play not in target.in_play:
        return f"That player has no {CARDS[move.in_play].title} in play; choose another card."
    elif card in TAKERS and not (move.in_play or target.hand or state.real_cards):
        return "That player's hand is empty; choose a card in play, or another player."
    return None
