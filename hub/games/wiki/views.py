"""Card games as they are shown. A game's state and facts are read only through ``rules.sight``."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, field, replace
from itertools import accumulate
from typing import Literal

from hub.games.wiki.matches import Match
from hub.games.wiki.rules import words
from hub.games.wiki.rules.cards import CARDS, ROLES, Card, Role, Winner
from hub.games.wiki.rules.settings import Settings
from hub.games.wiki.rules.sight import Sight, held_back, sight, told
from hub.games.wiki.rules.state import ANSWERS, Fact, MoveKind, Question
from hub.messages import Message
from hub.view import View
from hub.words import _

TURNS_TOLD = 14
NEWS_TOLD = 8
LONGEST_LABEL = 24
AIMED_AT_ALL = ("auto_block", "broken_bot", "new_feature")

Phase = Literal["lobby", "playing", "ended", "called_off"]


def settings(chosen: Settings) -> Settings:
    """With a count for every card, in the deck's order."""
    return replace(chosen, deck={card: chosen.deck.get(card, 0) for card in CARDS})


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


class Sitter(View):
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


class CardGame(View):
    """`turn` and `waiting_on` are places in `seats`, which holds only sitters until the deal."""

    number: int
    table: str | None
    phase: Phase
    seats: list[Seat | Sitter]
    turn: int | None
    waiting_on: int | None
    question: Question | None
    winner: Winner | None


def game(match: Match) -> CardGame:
    """What anybody may know. The API gives exactly this."""
    seen = sight(match.state, None) if match.state else None
    playing = None if match.is_over else seen
    sitters = [
        Sitter(name=it.name, label=label, bot=it.bot)
        for label, it in zip(labels(match), match.sitters, strict=True)
    ]
    return CardGame(
        number=match.id,
        table=match.table,
        phase=_phase(match, seen),
        seats=[_seat(it, seen, seat) if seen else it for seat, it in enumerate(sitters)],
        turn=playing.turn if playing else None,
        waiting_on=playing.waiting_on if playing else None,
        question=playing.question if playing else None,
        winner=seen.winner if seen else None,
    )


class Scene(CardGame):
    """``step`` is ``Match.changes``. The fields with defaults keep them until the deal.

    ``news`` is the latest of the story that concerns the viewer, by each line's place in it.
    """

    step: int
    real_cards: bool
    deleted: bool
    verdict: str | None = None
    deck_size: int = 0
    offer: Sequence[Card] = ()
    played: Card | None = None
    history: Sequence[Sequence[str]] = ()
    news: Mapping[int, str] = field(default_factory=dict)


def scene(match: Match, viewer: int | None) -> Scene:
    """The public game and its story. Only the sentences depend on the viewer."""
    shown = Scene(
        **vars(game(match)),
        step=match.changes,
        real_cards=match.table is not None,
        deleted=match.deleted,
    )
    if match.state is None:
        return shown
    seen, names = sight(match.state, None), [it.label for it in shown.seats]
    facts = [*told(match.facts, viewer)]
    turns = _by_turn(facts)
    news = [(place, it) for place, it in enumerate(facts) if _concerns(it, viewer)]
    played = [fact.cards[0] for fact in turns[-1] if fact.kind == "played"]
    return replace(
        shown,
        verdict=_(words.WINNERS[seen.winner]) if seen.winner else None,
        deck_size=seen.deck_size,
        offer=seen.offer,
        played=played[-1] if played else None,
        history=[[words.sentence(it, names) for it in turn] for turn in turns[-TURNS_TOLD:]],
        news={place: words.sentence(it, names) for place, it in news[-NEWS_TOLD:]},
    )


class Choice(View):
    """A legal move, as a phone posts it."""

    kind: MoveKind
    card: Card | None
    target: int | None
    in_play: Card | None
    step: int


class Stack(View):
    """``reason`` is why it has no moves, while its holder is asked for one."""

    card: Card
    copies: int
    moves: list[Choice]
    reason: str | None


class OwnSeat(View):
    """``decline`` passes, or ends the turn."""

    role: Role | None
    asked: bool
    hand: list[Stack]
    offer: list[Stack]
    decline: Choice | None
    answer: Card | None
    attacks_left: int


def own(match: Match, seat: int) -> OwnSeat | None:
    """A seat's secrets and its legal moves, each under the card that makes it."""
    if match.state is None:
        return None
    seen = sight(match.state, seat)
    me = seen.seats[seat]
    legal = () if match.is_over or match.sitters[seat].bot else seen.moves
    moves = [Choice(**asdict(move), step=match.changes) for move in legal]
    reasons = held_back(match.state, seat) if moves else {}
    return OwnSeat(
        role=me.role,
        asked=bool(moves),
        hand=_stacked(me.hand or (), [] if seen.question == "pick" else moves, reasons),
        offer=_stacked(seen.offer, moves, {}),
        decline=next((move for move in moves if move.card is None), None),
        answer=ANSWERS.get(seen.question),
        attacks_left=seen.attacks_left,
    )


def _shortened(name: str) -> str:
    """A Chinese character or an emoji takes the room of two letters."""
    ends = [*accumulate(2 if unicodedata.east_asian_width(it) in ("W", "F") else 1 for it in name)]
    if max(ends, default=0) <= LONGEST_LABEL:
        return name
    return name[: sum(end < LONGEST_LABEL for end in ends)] + "…"


def _phase(match: Match, seen: Sight | None) -> Phase:
    if match.called_off:
        return "called_off"
    return "lobby" if seen is None else "ended" if seen.winner else "playing"


def _seat(sitter: Sitter, seen: Sight, seat: int) -> Seat:
    it = seen.seats[seat]
    return Seat(
        **vars(sitter),
        role=it.role,
        points=it.points,
        most_points=it.most_points,
        held=it.held,
        in_play=[*it.in_play],
        out=it.out,
        won=bool(it.role and ROLES[it.role].wins_with == seen.winner),
    )


def _stacked(
    cards: Iterable[Card], moves: Sequence[Choice], reasons: Mapping[Card, Message]
) -> list[Stack]:
    """In the deck's order, so that a card keeps its place in a hand."""
    copies = Counter(cards)
    return [
        Stack(
            card=card,
            copies=copies[card],
            moves=[it for it in moves if it.card == card],
            reason=str(reasons[card]) if card in reasons else None,
        )
        for card in CARDS
        if copies[card]
    ]


def _concerns(fact: Fact, viewer: int | None) -> bool:
    """Reading out every move would fall behind the bots. The prompt says whose turn it is."""
    if fact.kind == "out" or (fact.kind == "played" and fact.cards[0] in AIMED_AT_ALL):
        return True
    return viewer is not None and fact.kind != "turn" and viewer in (fact.seat, fact.target)


def _by_turn(facts: Iterable[Fact]) -> list[list[Fact]]:
    turns: list[list[Fact]] = []
    for fact in facts:
        if fact.kind == "turn" or not turns:
            turns.append([])
        turns[-1].append(fact)
    return turns
