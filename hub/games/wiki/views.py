"""Card games as plain data. A game's state and facts are read only through ``hub.wiki.sight``."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict
from itertools import accumulate

from hub.games.wiki.matches import Match
from hub.games.wiki.rules import words
from hub.games.wiki.rules.cards import CARDS, ROLES, Card
from hub.games.wiki.rules.settings import Settings
from hub.games.wiki.rules.sight import Sight, sight, told
from hub.games.wiki.rules.state import ANSWERS, Fact
from hub.untyped import Untyped

TURNS_TOLD = 14
LONGEST_LABEL = 24


def settings(chosen: Settings) -> Untyped:
    return asdict(chosen) | {"deck": {card: chosen.deck.get(card, 0) for card in CARDS}}


def labels(match: Match) -> list[str]:
    """The sitters' names, short enough for a sentence and no two alike: "Sam", "Sam (2)"."""
    taken: dict[str, str] = {}
    for sitter in match.sitters:
        name = _shortened(sitter.name)
        label, number = name, 1
        while (folded := unicodedata.normalize("NFKC", label).casefold()) in taken:
            number += 1
            label = f"{name} ({number})"
        taken[folded] = label
    return [*taken.values()]


def game(match: Match) -> Untyped:
    """What anybody may know. The API gives exactly this."""
    seen = sight(match.state, None) if match.state else None
    return {
        "number": match.id,
        "table": match.table,
        "phase": _phase(match, seen),
        "seats": [
            {"name": sitter.name, "label": label, "bot": sitter.bot}
            | (_seat(seen, seat) if seen else {})
            for seat, (label, sitter) in enumerate(zip(labels(match), match.sitters, strict=True))
        ],
        "turn": seen.turn if seen and not match.is_over else None,
        "waiting_on": seen.waiting_on if seen and not match.is_over else None,
        "question": seen.question if seen and not match.is_over else None,
        "winner": seen.winner if seen else None,
    }


def scene(match: Match, viewer: int | None) -> Untyped:
    """The public game and its story. Only the sentences depend on the viewer."""
    shown = game(match) | {"step": match.changes, "real_cards": match.table is not None}
    if match.state is None:
        return shown
    seen, names = sight(match.state, None), labels(match)
    turns = _by_turn(told(match.facts, viewer))
    played = [fact.cards[0] for fact in turns[-1] if fact.kind == "played"]
    # One sentence for the deal, or seven of them would crowd out what to tap next.
    dealing = len(match.steps) == 1
    last_step = turns[-1] if dealing else told(match.steps[-1].facts, viewer)
    return shown | {
        "verdict": words.WINNERS[seen.winner] if seen.winner else None,
        "deck_size": seen.deck_size,
        "offer": seen.offer,
        "played": played[-1] if played else None,
        "last_step": [words.DEAL] * dealing + [words.sentence(it, names) for it in last_step],
        "history": [[words.sentence(it, names) for it in turn] for turn in turns[-TURNS_TOLD:]],
    }


def own(match: Match, seat: int) -> Untyped | None:
    """A seat's secrets and its legal moves, each under the card that makes it."""
    if match.state is None:
        return None
    seen = sight(match.state, seat)
    me = seen.seats[seat]
    moves = () if match.is_over or match.sitters[seat].bot else seen.moves

    def with_moves(cards: Iterable[Card]) -> list[Untyped]:
        return [
            it | {"moves": [asdict(move) for move in moves if move.card == it["card"]]}
            for it in _stacked(cards)
        ]

    picking = seen.question == "pick"
    return {
        "role": me.role,
        "asked": bool(moves),
        "hand": _stacked(me.hand or ()) if picking else with_moves(me.hand or ()),
        "offer": with_moves(seen.offer),
        "decline": next((asdict(move) for move in moves if move.card is None), None),
        "answer": ANSWERS.get(seen.question),
        "attacks_left": seen.attacks_left,
    }


def _shortened(name: str) -> str:
    """A Chinese character or an emoji takes the room of two letters."""
    ends = [*accumulate(2 if unicodedata.east_asian_width(it) in ("W", "F") else 1 for it in name)]
    if max(ends, default=0) <= LONGEST_LABEL:
        return name
    return name[: sum(end < LONGEST_LABEL for end in ends)] + "…"


def _phase(match: Match, seen: Sight | None) -> str:
    if match.called_off:
        return "called_off"
    return "lobby" if seen is None else "ended" if seen.winner else "playing"


def _seat(seen: Sight, seat: int) -> Untyped:
    it = seen.seats[seat]
    return {
        "role": it.role,
        "points": it.points,
        "most_points": it.most_points,
        "held": it.held,
        "in_play": [*it.in_play],
        "out": it.out,
        "won": bool(it.role and ROLES[it.role].wins_with == seen.winner),
    }


def _stacked(cards: Iterable[Card]) -> list[Untyped]:
    """In the deck's order, so that a card keeps its place in a hand."""
    copies = Counter(cards)
    return [{"card": card, "copies": copies[card]} for card in CARDS if copies[card]]


def _by_turn(facts: Iterable[Fact]) -> list[list[Fact]]:
    turns: list[list[Fact]] = []
    for fact in facts:
        if fact.kind == "turn" or not turns:
            turns.append([])
        turns[-1].append(fact)
    return turns
