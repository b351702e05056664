"""The real ``Matchup``, remembering its answers: a forecast asks the same few again and again."""

from collections.abc import Hashable
from functools import cache

from hub.core.tables.sides import SIDES, Side
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.duel import Character, Party, Term
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.scoring import Matchup

hand_of = cache(Hand)
_ONLOOKER = -1000


class KnownMatchup(Matchup):
    """Between stand-ins, so it serves any players whom the rules cannot tell apart."""

    def __init__(self, book: "Matchups", sides: dict[Side, Party]) -> None:
        super().__init__(book.ruleset, sides)
        self._book, self.hands_matter = book, book.hands_matter
        self._terms = {side: book.terms.setdefault(self.outlook(side), {}) for side in SIDES}
        self._thieves: dict[Hashable, bool] = {}
        self.is_legal = not self.sides_fault()
        self.allowances = {side: self.illusion_allowance(side) for side in SIDES}

    def terms(self, side: Side, hand: Hand, after_tie: bool = False) -> tuple[Term, ...]:
        return self._scored(side, hand, after_tie)[0]

    def points(self, side: Side, hand: Hand, after_tie: bool) -> int:
        return self._scored(side, hand, after_tie)[1]

    def admits(self, thief: Character) -> bool:
        kind = self._book.kind(thief)
        if kind not in self._thieves:
            self._thieves[kind] = not self.pickpocket_fault(self._book.stand_in(thief, _ONLOOKER))
        return self._thieves[kind]

    def _scored(self, side: Side, hand: Hand, after_tie: bool) -> tuple[tuple[Term, ...], int]:
        known, key = self._terms[side], (hand.red, hand.white, hand.blue, after_tie)
        if not (found := known.get(key)):
            terms = super().terms(side, hand, after_tie)
            found = known[key] = terms, sum(term.points for term in terms)
        return found


class Matchups:
    """Every matchup met so far under one ruleset."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.terms: dict[Hashable, dict[Hashable, tuple[tuple[Term, ...], int]]] = {}
        self.hands_matter = any(sentence.when.hand for sentence in ruleset.sentences)
        named = [who for it in ruleset.sentences for who in it.whos]
        self._players = {who.player for who in named}
        self._teams = {who.team for who in named}
        self._leaders_matter = any(who.leader for who in named)
        self._known: dict[Hashable, KnownMatchup] = {}

    def between(self, a: Party, b: Party) -> KnownMatchup:
        key = (len(a), *map(self.kind, a + b))
        if not (found := self._known.get(key)):
            both = tuple(self.stand_in(it, -seat) for seat, it in enumerate(a + b, start=1))
            found = KnownMatchup(self, {"a": both[: len(a)], "b": both[len(a) :]})
            self._known[key] = found
        return found

    def kind(self, it: Character) -> tuple[int, str, int, int | None, bool, bool]:
        """A character's fields, less those that no rule asks about."""
        return (
            it.id if it.id in self._players else 0,
            it.klass,
            it.level,
            it.team if it.team is None or it.team in self._teams else -1,
            it.leader and self._leaders_matter,
            it.boss,
        )

    def stand_in(self, it: Character, spare_id: int) -> Character:
        named_id, klass, level, team, leader, boss = self.kind(it)
        return Character(named_id or spare_id, klass, level, team, leader, boss)
