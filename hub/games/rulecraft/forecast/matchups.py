"""The real ``Matchup``, remembering its answers: a forecast asks the same few again and again."""

from collections.abc import Hashable

from hub.core.tables.sides import OTHER, SIDES, Side
from hub.games.rulecraft.bots.worth import Worth
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.duel import Character, Party, Play, Round
from hub.games.rulecraft.rules.engine.books import Pad
from hub.games.rulecraft.rules.engine.programs import Lineup, Program
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.scoring import Base, Matchup
from hub.games.rulecraft.rules.sentences import applying, permission

_ONLOOKER = -1000

# Each sentence that is used up or cooling down, with the seat of the player for whom.
Spent = tuple[tuple[Program, int], ...]


class KnownMatchup(Matchup):
    """Between stand-ins, so it serves any players whom the rules cannot tell apart."""

    def __init__(self, book: "Matchups", sides: dict[Side, Party], spent: Spent) -> None:
        super().__init__(book.ruleset, sides)
        self._book, self._spent = book, spent
        self.seats = {it.id: seat for seat, it in enumerate(sides["a"] + sides["b"])}
        for side in SIDES if spent else ():
            self._sentences[side] = applying(self.ruleset, sides[side], sides[OTHER[side]], self)
        self._terms = {side: book.terms.setdefault(self.outlook(side), {}) for side in SIDES}
        self._thieves = {} if book.victims_matter else book.thieves
        self.is_legal = not self.sides_fault()
        self.leads = {side: self.level(side) - self.level(OTHER[side]) for side in SIDES}
        self.allowances = {side: self.illusion_allowance(side) for side in SIDES}

    def allows(self, program: Program, player: int) -> bool:
        return (program, self.seats[player]) not in self._spent

    def judged(self, plays: dict[Side, Play], after_tie: bool) -> Round:
        a = self.scored("a", plays["a"].hand, after_tie).terms
        b = self.scored("b", plays["b"].hand, after_tie).terms
        return self._judged(plays, {"a": a, "b": b})

    def admits(self, thief: Character) -> bool:
        kind = self._book.kind(thief)
        if kind not in self._thieves:
            self._thieves[kind] = not self.pickpocket_fault(self._book.stand_in(thief, _ONLOOKER))
        return self._thieves[kind]

    def scored(self, side: Side, hand: Hand, after_tie: bool) -> Base:
        known, key = self._terms[side], (hand.red, hand.white, hand.blue, after_tie)
        if not (found := known.get(key)):
            found = known[key] = self._base(side, hand, after_tie)
        return found


class Matchups:
    """Every matchup met so far under one ruleset, and what else holds for all its runs."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset, self.worth = ruleset, Worth(ruleset)
        self.limited = [it for it in ruleset.programs if it.sentence and it.is_limited]
        self.has_start = bool(ruleset.on("start") or ruleset.befores)
        steps = (step for it in ruleset.on("start") for step in it.steps)
        self.limits_bids = ruleset.settings.max_bid or any(it.target == "max-bid" for it in steps)
        self.seen_before_dice = Lineup(it for it in ruleset.on("score") if not it.dice)
        self.terms: dict[Hashable, dict[Hashable, Base]] = {}
        self.thieves: dict[Hashable, bool] = {}  # Who may pickpocket, unless the victims matter.
        self.victims_matter = any(map(_looks_at_victims, ruleset.on("permission")))
        self.hands_matter = any(sentence.when.hand for sentence in ruleset.sentences)
        named = [who for it in ruleset.sentences for who in it.whos]
        self._players = {who.player for who in named}
        self._teams = {who.team for who in named}
        self._leaders_matter = any(who.leader for who in named)
        self._known: dict[Hashable, KnownMatchup] = {}
        self._names_nobody = self._players | self._teams <= {None} and not self._leaders_matter

    def between(self, a: Party, b: Party, pad: Pad) -> KnownMatchup:
        spent: Spent = ()
        for program in self.limited:
            for seat, member in enumerate(a + b):
                if not pad.allows(program, member.id):
                    spent += ((program, seat),)
        one, other = a[0], b[0]
        key: Hashable
        if (
            self._names_nobody
            and len(a) == len(b) == 1
            and not (one.team or other.team or other.boss)
        ):
            key = one.klass, one.level, other.klass, other.level, spent  # Most duels.
        else:
            key = len(a), *map(self.kind, a + b), spent
        if not (found := self._known.get(key)):
            both = tuple(self.stand_in(it, -seat) for seat, it in enumerate(a + b, start=1))
            found = KnownMatchup(self, {"a": both[: len(a)], "b": both[len(a) :]}, spent)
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


def _looks_at_victims(program: Program) -> bool:
    assert program.sentence
    granted, when = permission(program), program.sentence.when
    if granted and granted.power == "pickpocket":
        return bool(when.against or when.standing)
    return bool(granted and granted.power == "immunity")
