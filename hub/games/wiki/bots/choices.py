"""Bots that play for their role. They get a seat's sight and history, and nothing else."""

from collections.abc import Sequence
from random import Random

from hub.games.wiki.bots.suspicion import Grudges, enmities
from hub.games.wiki.rules.cards import CARDS, Card
from hub.games.wiki.rules.legal import END, PASS
from hub.games.wiki.rules.sight import SeenSeat, Sight
from hub.games.wiki.rules.state import Fact, Move

# A deck rich in articles would let a turn go on for ever.
MOST_PLAYS = 30
# To keep in a hand, or to take from in front of an enemy.
WORTH: dict[Card, float] = {
    "featured_article": 9,
    "developers": 8,
    "good_article": 7,
    "rfa": 7,
    "cabal_member": 7,
    "unblock": 6,
    "hack_account": 5,
    "wiki_vacation": 5,
    "sock_puppet": 4,
    "wheel_war": 4,
    "vandalize": 4,
    "block": 3.5,
    "auto_block": 3,
    "broken_bot": 3,
    "new_feature": 2,
    "strong_password": 1.5,
    "checkuser": 1,
}
UNSEEN_WORTH = 3.5
SWEEPS = ("broken_bot", "auto_block")


def choose(sight: Sight, history: Sequence[Fact], rng: Random) -> Move:
    """One of ``sight.moves``, for the seat that the game is waiting on."""
    return decide(sight, Grudges(history), rng)


def decide(sight: Sight, grudges: Grudges, rng: Random) -> Move:
    """As ``choose``, for a caller that keeps its grudges up to date."""
    if len(sight.moves) == 1:
        return sight.moves[0]
    me = next(seat for seat in sight.seats if seat.hand is not None)
    match sight.question:
        case "turn":
            return _in_turn(sight, me, grudges, rng)
        case "pick":
            return max(sight.moves, key=lambda move: _worth(sight, me, move.card))
        case "discard":
            return min(sight.moves, key=lambda move: _worth(sight, me, move.card))
        case "wheel_war" if me.role == "admin" and sight.seats[sight.turn].role == "founder":
            if me.points > 1:  # To win it would only hurt the founder.
                return PASS
    return next(move for move in sight.moves if move != PASS)


def _held(me: SeenSeat, card: Card) -> int:
    return (me.hand or ()).count(card)


def _worth(sight: Sight, me: SeenSeat, card: Card | None) -> float:
    if card is None or (card == "rfa" and len(sight.seats) - len(sight.eliminated) == 2):
        return 0
    if card != "wiki_vacation" and 0 < CARDS[card].stays <= me.in_play.count(card):
        return 0.5
    return WORTH[card] - 0.5 * _held(me, card)


def _in_turn(sight: Sight, me: SeenSeat, grudges: Grudges, rng: Random) -> Move:
    if sight.plays >= MOST_PLAYS:
        return END
    for move in sight.moves:  # Drawing, healing and laying cards down can only help.
        if move.card and not CARDS[move.card].aimed and move.card not in SWEEPS:
            return move
    enmity = enmities(sight, grudges)
    gains = [(_gain(sight, me, move, enmity), move) for move in sight.moves]
    good = [(gain, move) for gain, move in gains if gain > 0]
    # A little chance, so that among equals the lowest seat is not always hit.
    return max(good, key=lambda it: it[0] * rng.uniform(1, 1.1))[1] if good else END


def _gain(sight: Sight, me: SeenSeat, move: Move, enmity: dict[int, float]) -> float:
    """Above 0 if the move is worth making. What clears the way for an attack scores higher."""
    if move.card in SWEEPS:
        return 2 * sum(
            _harm(sight.seats[seat], it) for seat, it in enmity.items() if seat != sight.turn
        )
    if move.target is None:
        return 0
    target, ill_will = sight.seats[move.target], enmity[move.target]
    match move.card:
        case "hack_account" | "vandalize":
            if move.in_play == "wiki_vacation":
                return -ill_will * WORTH["wiki_vacation"]
            return ill_will * (WORTH[move.in_play] if move.in_play else UNSEEN_WORTH)
        case "wheel_war":
            # About a third of the cards are blocks, and the target must find one first.
            margin = _held(me, "block") - (target.held or 0) / 3
            return 1.5 * _harm(target, ill_will) if margin >= (-1 if me.points > 2 else 0) else 0
        case "block":
            return _harm(target, ill_will)
        case "checkuser":
            return ill_will * (target.held or 0)
    return ill_will


def _harm(target: SeenSeat, ill_will: float) -> float:
    """A point matters more to one who has few, and most to a friend of a founder who has one."""
    if target.role == "founder" and target.points == 1 and ill_will < 0:
        return -100
    return ill_will * (1 + 1 / target.points)
