"""One duel of a run, stepped through the real ``Matchup`` without carrying a course along."""

from hub.core.tables.sides import Side
from hub.games.rulecraft.forecast.matchups import Matchups
from hub.games.rulecraft.rules import moments, winnings
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.duel import Character, Concession, Outcome, Party, Play, Round
from hub.games.rulecraft.rules.engine.programs import Program
from hub.games.rulecraft.rules.engine.run import Part, Run
from hub.games.rulecraft.rules.engine.scenes import Stake
from hub.games.rulecraft.rules.legality import winner_of
from hub.games.rulecraft.rules.scoring import Base, Matchup
from hub.games.rulecraft.rules.trigger_grammar import IN_THE_ROOM


class Bout(Matchup):
    """What sentences say of these two sides comes from the ``known`` matchup that is like it."""

    def __init__(self, book: Matchups, sides: dict[Side, Party], run: Run) -> None:
        self.ruleset, self.sides, self.course, self.pad = book.ruleset, sides, None, run.pad
        self.book, self._run = book, run
        self._rounds: tuple[Round, ...] = ()
        self._stakes: dict[Side, Stake] = {}
        self._look_up()

    def begin(self) -> bool:
        """Whether a trigger lets it take place."""
        if not self.book.has_start:
            return True
        self.course = course = moments.start(self._run, self.sides)
        return not course.refused_by

    def admits(self, thief: Character) -> bool:
        if self.ruleset.limits_powers:  # What is used up may differ from duel to duel.
            is_admitted = not self.pickpocket_fault(thief)
        else:
            is_admitted = self.known.admits(thief)
        if not is_admitted:
            return False
        if self.ruleset.befores:  # Later, the sheets no longer say.
            moments.remember(Part(self._run.pad, "", thief, self.sides["a"][0]))
        return True

    def allowance(self, side: Side) -> int:
        if self.course and self.course.illusions:
            return self.illusion_allowance(side)
        return self.known.allowances[side]

    def head_start(self, plays: dict[Side, Play], after_tie: bool) -> int:
        """What triggers would give side a over side b as the hands lie, but for dice."""
        if not self.book.seen_before_dice:
            return 0
        stakes: dict[Side, Stake] = {
            "a": self._stake("a", plays["a"], after_tie),
            "b": self._stake("b", plays["b"], after_tie),
        }
        pool = moments.pool_of(self._rounds) + stakes["a"].hand.size + stakes["b"].hand.size
        number = len(self._rounds) + 1
        parts = {"score": moments.captains(self._run, self.sides, stakes, number, pool)}
        lead = 0
        for _, part, steps in self.book.seen_before_dice.read(self._run, parts):
            for step, amount in steps:
                if step.target == "score" and step.action.whom not in IN_THE_ROOM:
                    lead += (
                        amount if (part.side == "a") != (step.action.whom == "them") else -amount
                    )
        return lead

    def judge(self, plays: dict[Side, Play]) -> Round:
        after_tie = bool(self._rounds)
        if not self.ruleset.has_memory:
            judged = self.known.judged(plays, after_tie)
        else:
            judged, _, self._stakes = self._round(self._run, plays, self._rounds, after_tie)
            if self.book.limited and not judged.winner:
                self._look_up()
        self._rounds += (judged,)
        return judged

    def finish(self, thief: Character | None, conceded: Concession | None) -> Outcome:
        """And write it on the sheets."""
        rounds, winner = self._rounds, winner_of(self._rounds, conceded)
        if self.ruleset.has_memory:
            return self._spoils(self._run, rounds, self._stakes, winner, thief, conceded)
        outcome = winnings.divide(self.ruleset, self.sides, rounds, winner, thief, conceded)
        self._run.pad.count(outcome)
        return outcome

    def _stake(self, side: Side, play: Play, after_tie: bool) -> Stake:
        base = self.known.scored(side, hand := play.hand, after_tie)
        return Stake(
            hand, self._levels[side], play.items, base.terms[-1].points, base.points, play.illusion
        )

    def _base(self, side: Side, hand: Hand, after_tie: bool) -> Base:
        return self.known.scored(side, hand, after_tie)

    def _look_up(self) -> None:
        a, b = self.sides["a"], self.sides["b"]
        self.known = known = self.book.between(a, b, self._run.pad)
        self._levels, self._sentences = known._levels, known._sentences

    def _holder(self, side: Side, sentence: Program) -> int:
        """The player, and not their stand-in."""
        seat = self.known.seats[self._sentences[side][sentence]]
        return (self.sides["a"] + self.sides["b"])[seat].id
