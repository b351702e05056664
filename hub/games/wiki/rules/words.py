"""A game's facts and questions as sentences. Give it only facts that ``sight.told`` has passed."""

from collections.abc import Iterable, Sequence

from hub.games.wiki.rules.cards import CARDS, ROLES, Card, Winner
from hub.games.wiki.rules.state import Fact
from hub.words import count

WINNERS: dict[Winner, str] = {
    "founder": "The founder's side wins",
    "vandals": "The vandals win",
    "rogue": "The rogue admin wins",
}
DEAL = "Everyone draws as many cards as they have points."


def titles(cards: Iterable[Card]) -> str:
    return ", ".join(CARDS[card].title for card in cards)


def sentence(fact: Fact, names: Sequence[str]) -> str:
    """With real cards, the same sentence tells people what to do."""
    # Isolated, so that a right-to-left name cannot reorder the words around it.
    who, other = (
        "" if seat is None else f"\u2068{names[seat]}\u2069" for seat in (fact.seat, fact.target)
    )
    cards, some = titles(fact.cards), count(fact.count, "card")
    named = f": {cards}" if cards else ""
    match fact.kind:
        case "turn":
            return f"{who} has the turn."
        case "drew":
            return f"{who} draws {some}{named}."
        case "played":
            return f"{who} plays {cards} on {other}." if other else f"{who} plays {cards}."
        case "answered":
            return f"{who} answers with {cards}."
        case "passed":
            return f"{who} passes."
        case "hit":
            return f"{who} loses a point."
        case "healed":
            return f"{who} wins back a point."
        case "stole" if fact.seen_by:
            return f"{who} takes a random card from {other}'s hand{named}."
        case "stole":
            return f"{who} takes {other}'s {cards}."
        case "destroyed" if cards:
            return f"{who} throws away {other}'s {cards}."
        case "destroyed":
            return f"{who} throws away a random card from {other}'s hand."
        case "peeked":
            return f"{other} shows {who} {count(fact.count, 'random card')}{named}."
        case "offered":
            return f"{who} turns up {some}{named}. Each takes one, {who} first."
        case "picked":
            return f"{who} takes {cards}."
        case "discarded":
            return f"{who} discards {cards}." if cards else f"{who} keeps {some} at most."
        case "out":
            role = ROLES[fact.role].title if fact.role else ""
            return f"{who} ({role}) is out, and discards everything."
        case "stripped":
            return f"{who} has put out an admin, and discards everything."
        case "reshuffled":
            return "The discards are shuffled into a new deck."
        case "won":
            return "The game is over."
