"""One duel of a run, stepped through the real ``Matchup`` without carrying a course along."""

from hub.core.tables.sides import Side
from hub.games.rulecraft.forecast.matchups import Matchups
from hub.games.rulecraft.rules import moments, winnings
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.duel import Character, Concession, Outcome, Party, Play, Round
from hub.games.rulecraft.rules.engine.measures import Stake
from hub.games.rulecraft.rules.engine.run import Part, Run
from hub.games.rulecraft.rules.scoring import Base, Matchup, winner_of
from hub.games.rulecraft.rules.trigger_grammar import IN_THE_ROOM


class Bout(Matchup):
    """What sentences say of these two sides comes from the ``known`` matchup that is like it."""

    def __init__(self, book: Matchups, sides: dict[Side, Party], run: Run, glance: Run) -> None:
        self.ruleset, self.sides, self.course, self.pad = book.ruleset, sides, None, run.pad
        self.book, self._run, self._glance = book, run, glance
        self._rounds: tuple[Round, ...] = ()
        self._stakes: dict[Side, Stake] = {}
        self._look_up()

    def begin(self) -> bool:
        """Whether a trigger lets it take place."""
        if not self.book.has_start:
            return True
        self._run.before = None
        self.course = course = moments.start(self._run, self.sides)
        self._run.before = self._glance.before = course.before
        return not course.refused_by

    def admits(self, thief: Character) -> bool:
        if self.pickpocket_fault(thief) if self.book.limited else not self.known.admits(thief):
            return False
        if self.course and self.ruleset.befores:  # Later, the sheets no longer say.
            moments.remember(self.course.before, self._run, thief, self.sides["a"][0])
        return True

    def allowance(self, side: Side) -> int:
        if self.course and self.course.illusions:
            return self.illusion_allowance(side)
        return self.known.allowances[side]

    def head_start(self, plays: dict[Side, Play], after_tie: bool) -> int:
        """What triggers would give side a over side b as the hands lie, but for dice."""
        if not self.book.seen_before_dice:
            return 0
        (a, *_), (b, *_), lead = self.sides["a"], self.sides["b"], 0
        ours, theirs = (
            self._stake("a", plays["a"], after_tie),
            self._stake("b", plays["b"], after_tie),
        )
        parts = [
            Part("score", "a", a, b, "a", ours, theirs),
            Part("score", "b", b, a, "b", theirs, ours),
        ]
        pool = moments.pool_of(self._rounds) + ours.hand.size + theirs.hand.size
        number = len(self._rounds) + 1
        for _, part, steps in self._glance.read(self.book.seen_before_dice, parts, number, pool):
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
        (terms, _), points = self.known.scored(side, hand := play.hand, after_tie)
        return Stake(hand, self._levels[side], play.items, terms[-1].points, points)

    def _base(self, side: Side, hand: Hand, after_tie: bool) -> Base:
        return self.known.scored(side, hand, after_tie)[0]

    def _look_up(self) -> None:
        a, b = self.sides["a"], self.sides["b"]
        self.known = known = self.book.between(a, b, self._run.pad)
        self._levels, self._sentences = known._levels, known._sentences
        if self.book.limited:  # Uses are counted for the players, and not for their stand-ins.
            everyone = a + b
            self._sentences = {
                side: {it: everyone[known.seats[player]].id for it, player in held.items()}
                for side, held in self._sentences.items()
            }
