"""A worked duel between two invented players, scored as any other is."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from hub.core.kit.colors import COLORS, Color
from hub.core.people.state import Person
from hub.core.tables.sides import SIDES, Side
from hub.errors import HubError
from hub.games.rulecraft.rules import stock
from hub.games.rulecraft.rules.blocks import PlayerClass
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.duel import Outcome, Party, Play, Term
from hub.games.rulecraft.rules.engine.books import Books
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.scoring import Matchup
from hub.games.rulecraft.rules.sheet import Memory, Sheet
from hub.games.rulecraft.standings.tally import characters_of
from hub.view import View

# No rule about a real player may take hold of an invented one.
IDS: dict[Side, int] = {"a": 1_000_001, "b": 1_000_002}
# Fewer chips against more comes first, since it shows what a power is worth.
BID_SIZES = ((2, 3), (3, 1), (2, 1), (1, 1))
MOST_PAIRS = 9


class Duellist(View):
    klass: str
    color: str
    bid: Hand
    terms: tuple[Term, ...]
    score: int
    wins: bool
    share: int


class Example(View):
    """``also`` names the rules that did something beside scoring."""

    sides: list[Duellist]
    pool: int
    decided_by: str | None
    also: list[str]
    rolled: bool


def example(ruleset: Ruleset, ms_left: int) -> Example | None:
    """The first that these rules allow, and that somebody wins in one round."""
    classes = [*ruleset.classes.values()]
    pairs = sorted(product(classes, reversed(classes)), key=lambda it: it[0] is it[1])
    for pair, sizes in product(pairs[:MOST_PAIRS], BID_SIZES):
        with suppress(HubError):
            return _worked(ruleset, _played(ruleset, pair, sizes, ms_left))
    return None


def _played(
    ruleset: Ruleset, classes: tuple[PlayerClass, ...], sizes: tuple[int, ...], ms_left: int
) -> Outcome:
    sheets = {
        who: Sheet(Person(who, it.name), it.name, it.starting_chips.size)
        for who, it in zip(IDS.values(), classes, strict=True)
    }
    characters = characters_of(sheets, ruleset)
    sides: dict[Side, Party] = {side: (characters[who],) for side, who in IDS.items()}
    bids = (
        Hand.of([*_commonest_first(it)][:size]) for it, size in zip(classes, sizes, strict=True)
    )
    plays = {side: Play(bid) for side, bid in zip(SIDES, bids, strict=True)}
    books = Books(sheets, characters, Memory(), 0, ms_left)
    return Matchup(ruleset, sides, books).settle([plays], dice=lambda _key, faces: (faces + 1) // 2)


def _commonest_first(klass: PlayerClass) -> Iterator[Color]:
    for color in sorted(COLORS, key=lambda it: -klass.starting_chips.count(it)):
        yield from [color] * klass.starting_chips.count(color)


def _worked(ruleset: Ruleset, outcome: Outcome) -> Example:
    (played,) = outcome.rounds
    scoring = {term.label for terms in played.terms.values() for term in terms}
    keys = dict.fromkeys(it.rule for it in outcome.caused.impacts)
    names = (ruleset.clauses[key].name for key in keys if key in ruleset.clauses)
    return Example(
        sides=[
            Duellist(
                klass=party[0].klass,
                color=ruleset.classes[party[0].klass].color,
                bid=played.plays[side].bid,
                terms=played.terms[side],
                score=played.scores[side],
                wins=side == outcome.winner,
                share=outcome.share(side),
            )
            for side, party in outcome.sides.items()
        ],
        pool=sum(it.bid.size for it in played.plays.values()),
        decided_by=played.decided_by and stock.rule_name(played.decided_by),
        also=[stock.rule_name(it) for it in names if it not in scoring],
        rolled=bool(outcome.caused.rolls),
    )
