"""One duel's arithmetic. Tables, moderators' entries and bots all score through ``Matchup``."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from hub.core.tables.sides import OTHER, SIDES, Side
from hub.errors import Invalid, NotNow
from hub.games.rulecraft.rules import faults, legality, moments, stock, winnings
from hub.games.rulecraft.rules.chips import NO_CHIPS, Hand
from hub.games.rulecraft.rules.duel import (
    Character,
    Concession,
    Course,
    Outcome,
    Party,
    Play,
    Round,
    Term,
    Unplayed,
    total,
)
from hub.games.rulecraft.rules.engine.books import Books, Jotter, Pad
from hub.games.rulecraft.rules.engine.dice import Dice
from hub.games.rulecraft.rules.engine.measures import capped
from hub.games.rulecraft.rules.engine.programs import Program
from hub.games.rulecraft.rules.engine.run import Run
from hub.games.rulecraft.rules.engine.scenes import Scene, Stake
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.sentences import Held, applying, level_of, permission, ruling
from hub.messages import Message

_SENTENCES = ("base", "result", "permission")
_term = lru_cache(maxsize=4096)(Term)


@dataclass(slots=True)
class Base:
    """A hand's terms before any trigger, and the sentences among them whose uses are counted."""

    terms: tuple[Term, ...]
    points: int
    limited: list[Program]


def refusal_in(course: Course) -> Message | None:
    return faults.REFUSED(rule=course.refused_by) if course.refused_by else None


class Matchup:
    """Two sides facing each other under one ruleset. A ``_fault`` is None, or why it is illegal.

    Triggers, items and limits on uses need the room's ``books``; without, only sentences count.
    A duel under way keeps the ``course`` that ``begun`` and ``played`` lead to. What is given no
    dice passes over any trigger that would roll.
    """

    def __init__(
        self,
        ruleset: Ruleset,
        sides: dict[Side, Party],
        books: Books | None = None,
        course: Course | None = None,
    ) -> None:
        self.ruleset, self.sides, self.course = ruleset, sides, course
        self.books = books if ruleset.has_memory else None
        self._levels = {side: level_of(party) for side, party in sides.items()}

    @cached_property
    def _sentences(self) -> dict[Side, Held]:
        """Not before they are needed, since the tap that begins a duel waits for its lights."""
        limits, sides = self._limits(), self.sides
        return {it: applying(self.ruleset, sides[it], sides[OTHER[it]], limits) for it in sides}

    def _limits(self) -> Pad | None:
        """Enough of ``pad`` to say which sentences are used up, at a fraction of its cost."""
        keys = [it.key for it in self.ruleset.on(*_SENTENCES) if it.is_limited]
        if not keys or not self.books:
            return None
        pad = Pad(self.books, self.ruleset)
        for firing in self.course.caused.firings if self.course else ():
            if firing.rule in keys and firing.player in self.books.sheets:
                pad.note(firing)
        return pad

    @cached_property
    def pad(self) -> Pad | None:
        """The room as it would stand with all that this duel has caused so far."""
        return Run(Pad(self.books, self.ruleset), None, self.course).pad if self.books else None

    def level(self, side: Side) -> int:
        return self._levels[side]

    def outlook(self, side: Side) -> Hashable:
        """All that ``terms`` reads of this duel, for a caller that remembers its answers."""
        sentences = self._sentences[side]
        effects = (it.sentence and it.sentence.effect for it in sentences)
        by_gap = any(getattr(it, "per", None) == "level-gap" for it in effects)
        return self._levels[side], by_gap and self._levels[OTHER[side]], *map(id, sentences)

    def illusion_allowance(self, side: Side) -> int:
        if not ruling(self._sentences[side], "illusion"):
            return 0
        more = self.course.illusions.get(side, 0) if self.course else 0
        return max(0, capped(self._levels[side], self.ruleset.settings.illusion_cap) + more)

    def max_bid(self, side: Side) -> int | None:
        own = self.course and self.course.max_bids.get(side)
        return own or self.ruleset.settings.max_bid

    def items_owned(self, side: Side) -> dict[str, int]:
        """What its captain could play into this round."""
        if not self.pad:
            return {}
        sheet, counters = self.pad.sheet(self.sides[side][0].id), self.ruleset.counters.values()
        return {it.name: sheet.value_of(it) for it in counters if it.item}

    def dice_wanted(self, side: Side) -> list[tuple[Program, int]]:
        """Each die that a round asks of this side, in order, with its number of sides."""
        me, them = self.sides[side][0], self.sides[OTHER[side]][0]
        programs = (it for it in self.ruleset.on("score") if it.fits(me, them))
        return [(it, sides) for it in programs for sides in it.dice]

    def as_owned(self, plays: dict[Side, Play]) -> dict[Side, Play]:
        """With only the items that each side has now: the room may have changed since the bid."""
        return {side: self._as_owned(side, it) if it.items else it for side, it in plays.items()}

    def refusal(self) -> Message | None:
        """Why a trigger stopped it as it began."""
        return refusal_in(self.course) if self.course else None

    def sides_fault(self) -> Message | None:
        """Whether these players may meet at all."""
        everyone = [member.id for party in self.sides.values() for member in party]
        if len(set(everyone)) < len(everyone):
            return faults.NAMED_TWICE()
        for side in SIDES:
            if self.ruleset.bans_duels and ruling(self._sentences[side], "duel") is False:
                return faults.FORBIDDEN(side=side)
            if fault := legality.party_fault(self.ruleset, self.sides, side):
                return fault
        return None

    def bid_fault(self, side: Side, bid: Hand) -> Message | None:
        return legality.bid_fault(side, bid, self.max_bid(side))

    def illusion_fault(self, side: Side, play: Play) -> Message | None:
        if play.illusion == NO_CHIPS:
            return None
        return legality.illusion_fault(self.ruleset, side, play, self.illusion_allowance(side))

    def pickpocket_fault(self, thief: Character) -> Message | None:
        duellists = self.sides["a"] + self.sides["b"]
        if any(member.id == thief.id for member in duellists):
            return faults.THIEF_IS_DUELLING()
        if not ruling(applying(self.ruleset, (thief,), duellists, self.pad), "pickpocket"):
            return faults.NO_PICKPOCKET(klass=thief.klass)
        if any(ruling(self._sentences[side], "immunity") for side in SIDES):
            return faults.PROTECTED()
        return None

    def terms(self, side: Side, hand: Hand, after_tie: bool = False) -> tuple[Term, ...]:
        """The arithmetic of one hand's score, before any trigger."""
        return self._base(side, hand, after_tie).terms

    def score(self, plays: dict[Side, Play], after_tie: bool = False) -> Round:
        """How one round of legal plays stands, before any die is rolled."""
        plays = self.as_owned(plays)
        if not self.books:
            terms = {side: self.terms(side, plays[side].hand, after_tie) for side in SIDES}
            return self._judged(plays, terms)
        course = self.begun(None)._with_round(plays, None, after_tie).course
        assert course
        return course.rounds[-1]

    def begun(self, dice: Dice | None) -> "Matchup":
        """With its start behind it."""
        return self if self.course else self._with(self.start(dice))

    def start(self, dice: Dice | None) -> Course:
        if not self.books:
            return Course()
        run = Run(Jotter(self.books, self.ruleset), dice)  # A tap is waiting for its lights.
        return moments.so_far(run, moments.start(run, self.sides))

    def played(self, plays: Sequence[dict[Side, Play]], dice: Dice | None) -> "Matchup":
        """With all these rounds judged. Those that its course holds already stay as they were."""
        matchup = self.begun(dice)
        for number in range(len(matchup.rounds), len(plays)):
            matchup = matchup._with_round(plays[number], dice, number > 0)
        return matchup

    @property
    def rounds(self) -> tuple[Round, ...]:
        return self.course.rounds if self.course else ()

    def settle(
        self,
        plays: Sequence[dict[Side, Play]],
        thief: Character | None = None,
        conceded: Concession | None = None,
        dice: Dice | None = None,
        declared: Side | None = None,
    ) -> Outcome:
        """Score a whole duel, or raise the reason that it is illegal.

        One that was under way has been checked at each step, against the room as it then stood.
        """
        is_new, matchup = self.course is None, self.begun(dice)
        if is_new and (fault := self.sides_fault()):
            raise Invalid.of(fault)
        if fault := matchup.refusal():
            raise NotNow.of(fault)
        if fault := matchup._plays_fault(plays) if is_new else None:
            raise Invalid.of(fault)
        if is_new and thief and (fault := self.pickpocket_fault(thief)):
            raise Invalid.of(fault)
        matchup = matchup.played(plays, dice)
        winner = legality.winner_of(matchup.rounds, conceded, declared)
        return replace(matchup._result(winner, thief, conceded, dice), declared=declared)

    def _with(self, course: Course) -> "Matchup":
        return Matchup(self.ruleset, self.sides, self.books, course)

    def _holder(self, side: Side, sentence: Program) -> int:
        """Whose uses of it are counted."""
        return self._sentences[side][sentence]

    def _as_owned(self, side: Side, play: Play) -> Play:
        left, items, unplayed = self.items_owned(side), [], []
        for name in map(self.ruleset.spelt, play.items):
            if left.get(name):
                left[name] -= 1
                items.append(name)
            else:
                unplayed.append(Unplayed(name, "not-owned" if name in left else "no-item"))
        return replace(play, items=(*items,), unplayed=(*unplayed, *play.unplayed))

    def _base(self, side: Side, hand: Hand, after_tie: bool) -> Base:
        theirs = Stake(level=self._levels[OTHER[side]])
        scene = Scene(Stake(hand, self._levels[side]), theirs, 1 + after_tie)
        slots = {}
        for program in self._sentences[side]:
            if program.on == "base" and (actions := program.run(scene)):
                slots[program.slot] = program, actions[0][1]
        counting = [it for it in slots.values() if it[1]]
        terms = (
            Term(stock.CHIPS, hand.size),
            *(Term(program.name, points) for program, points in counting),
            Term(stock.LEVEL, capped(self._levels[side], self.ruleset.settings.level_cap)),
        )
        return Base(terms, total(terms), [it for it, _ in counting if it.is_limited])

    def _with_round(self, plays: dict[Side, Play], dice: Dice | None, after_tie: bool) -> "Matchup":
        assert self.course
        course = self.course
        if not self.books:
            for side, play in plays.items():
                if play.items:
                    raise Invalid.of(faults.NO_SUCH_ITEM(item=play.items[0][:40]))
                if play.rolls:
                    raise Invalid.of(faults.SPARE_ROLLS(side=side, num=len(play.rolls)))
            judged = self.score(plays, after_tie)
            return self._with(replace(course, rounds=(*course.rounds, judged)))
        run = Run(Pad(self.books, self.ruleset), dice, course)
        judged, base, _ = self._round(run, plays, course.rounds, after_tie)
        course = replace(course, rounds=(*course.rounds, judged), base=base)
        return self._with(moments.so_far(run, course))

    def _round(
        self, run: Run, plays: dict[Side, Play], earlier: tuple[Round, ...], after_tie: bool
    ) -> tuple[Round, dict[Side, tuple[Term, ...]], dict[Side, Stake]]:
        """With its triggers, and then its terms without them, and what they read of it."""
        base, stakes, pool = {}, {}, moments.pool_of(earlier) if earlier else 0
        for side in SIDES:
            play = plays[side]
            hand = play.hand
            pool += hand.size
            it = self._base(side, hand, after_tie)
            base[side] = it.terms
            stakes[side] = Stake(
                hand, self._levels[side], play.items, it.terms[-1].points, it.points, play.illusion
            )
            for program in it.limited:
                run.pad.fired(program, self._holder(side, program))
        number = len(earlier) + 1 if earlier else 1 + after_tie
        more, outright = moments.score(run, self.sides, plays, stakes, number, pool)
        terms = base.copy()
        for (side, program), points in more.items():
            if points:
                terms[side] = (*terms[side][:-1], _term(program.name, points), terms[side][-1])
        if plays["a"].rolls or plays["b"].rolls:
            # Real dice are kept with all the others, by what they were rolled for.
            plays = {side: replace(it, rolls=()) for side, it in plays.items()}
        judged = self._judged(plays, terms)
        if len(outright) == 1:
            ((winner, rule),) = outright.items()
            judged = replace(judged, winner=winner, decided_by=rule)
        if not judged.winner:
            moments.tie(run, self.sides, stakes, number, pool)
        return judged, base, stakes

    def _judged(self, plays: dict[Side, Play], terms: dict[Side, tuple[Term, ...]]) -> Round:
        for side, play in plays.items():
            if play.ruling:
                *earlier, level = terms[side]
                terms = terms | {side: (*earlier, Term(stock.RULING, play.ruling), level)}
        scores: dict[Side, int] = {"a": total(terms["a"]), "b": total(terms["b"])}
        lead = scores["a"] - scores["b"]
        if not lead and self.ruleset.settings.ties_to_lower:
            lead = self._levels["b"] - self._levels["a"]
        return Round(plays, terms, scores, "a" if lead > 0 else "b" if lead < 0 else None)

    def _result(
        self,
        winner: Side | None,
        thief: Character | None,
        conceded: Concession | None,
        dice: Dice | None,
    ) -> Outcome:
        ruleset, sides, rounds = self.ruleset, self.sides, self.rounds
        if not self.books or not self.course:
            return winnings.divide(ruleset, sides, rounds, winner, thief, conceded)
        run = Run(Pad(self.books, ruleset), dice, self.course)
        stakes = moments.stakes_of(sides, rounds[-1].plays, self.course.base)
        outcome = self._spoils(run, rounds, stakes, winner, thief, conceded)
        return replace(outcome, caused=run.caused, began_ms=self.books.clock_ms)

    def _spoils(
        self,
        run: Run,
        rounds: tuple[Round, ...],
        stakes: dict[Side, Stake],
        winner: Side | None,
        thief: Character | None,
        conceded: Concession | None,
    ) -> Outcome:
        """The ordinary result, and then the triggers that follow it."""
        ruleset, sides = self.ruleset, self.sides
        if ruleset.limits_powers:
            self._spend_permissions(run.pad, rounds, thief if winner else None)
        outcome = winnings.divide(ruleset, sides, rounds, winner, thief, conceded, run.pad)
        moments.result(run, outcome, stakes)
        return outcome

    def _spend_permissions(
        self, pad: Pad, rounds: tuple[Round, ...], thief: Character | None
    ) -> None:
        """A power to conjure or pickpocket is used by doing so; any other, by each duel."""
        for side in SIDES:
            conjured = any(it.plays[side].illusion != NO_CHIPS for it in rounds)
            for program in self._sentences[side]:
                if not (it := permission(program)) or it.power == "pickpocket":
                    continue
                if conjured or (it.power, it.allowed) != ("illusion", True):
                    pad.fired(program, self._holder(side, program))
        if thief:
            for program in applying(self.ruleset, (thief,), self.sides["a"] + self.sides["b"], pad):
                if (it := permission(program)) and it.power == "pickpocket":
                    pad.fired(program, thief.id)

    def _plays_fault(self, plays: Sequence[dict[Side, Play]]) -> Message | None:
        if not plays:
            return faults.NO_ROUNDS()
        for play in plays:
            for side, mine in play.items():
                if fault := self.bid_fault(side, mine.bid) or self.illusion_fault(side, mine):
                    return fault
        return None
