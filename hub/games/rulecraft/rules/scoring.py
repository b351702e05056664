"""One duel's arithmetic. Tables, moderators' entries and bots all score through ``Matchup``."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import assert_never

from hub.core.tables.sides import OTHER, SIDES, Side
from hub.errors import Invalid
from hub.games.rulecraft.rules import faults, stock, winnings
from hub.games.rulecraft.rules.blocks import Bonus, ChipValue, Permission, Places, Reward
from hub.games.rulecraft.rules.chips import NO_CHIPS, Hand
from hub.games.rulecraft.rules.duel import Character, Concession, Outcome, Party, Play, Round, Term
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.sentences import applying, capped, fits_hand, level_of, ruling, times
from hub.messages import Message


class Matchup:
    """Two sides facing each other under one ruleset. A ``_fault`` is None, or why it is illegal."""

    def __init__(self, ruleset: Ruleset, sides: dict[Side, Party]) -> None:
        self.ruleset = ruleset
        self.sides = sides
        self._levels = {side: level_of(party) for side, party in sides.items()}
        self._sentences = {
            side: applying(ruleset, party, sides[OTHER[side]]) for side, party in sides.items()
        }

    def level(self, side: Side) -> int:
        return self._levels[side]

    def outlook(self, side: Side) -> Hashable:
        """All that ``terms`` reads of this duel, for a caller that remembers its answers."""
        sentences = self._sentences[side]
        by_gap = any(getattr(it.effect, "per", None) == "level-gap" for it in sentences)
        return self._levels[side], by_gap and self._levels[OTHER[side]], *map(id, sentences)

    def illusion_allowance(self, side: Side) -> int:
        if not ruling(self._sentences[side], "illusion"):
            return 0
        return capped(self._levels[side], self.ruleset.settings.illusion_cap)

    def sides_fault(self) -> Message | None:
        """Whether these players may meet at all."""
        everyone = [member.id for party in self.sides.values() for member in party]
        if len(set(everyone)) < len(everyone):
            return faults.NAMED_TWICE()
        for side in SIDES:
            if ruling(self._sentences[side], "duel") is False:
                return faults.FORBIDDEN(side=side)
            if fault := self._party_fault(side):
                return fault
        return None

    def bid_fault(self, side: Side, bid: Hand) -> Message | None:
        limit = self.ruleset.settings.max_bid
        if bid.size < 1 or min(bid.red, bid.white, bid.blue) < 0:
            return faults.NO_BID(side=side)
        if limit is not None and bid.size > limit:
            return faults.BID_TOO_LARGE(side=side, num=bid.size, most=limit)
        return None

    def illusion_fault(self, side: Side, play: Play) -> Message | None:
        change = play.illusion
        if change == NO_CHIPS:
            return None
        allowance, hand = self.illusion_allowance(side), play.hand
        if not allowance:
            return faults.NO_ILLUSION(side=side)
        if (change.red or change.blue) and not self.ruleset.settings.illusion_any_color:
            return faults.ILLUSION_NOT_WHITE(side=side)
        if abs(change.red) + abs(change.white) + abs(change.blue) > allowance:
            return faults.ILLUSION_TOO_LARGE(side=side, num=allowance)
        if min(hand.red, hand.white, hand.blue) < 0:
            return faults.ILLUSION_OVERDRAWN(side=side)
        if hand.size < 1:
            return faults.ILLUSION_EMPTIES_HAND(side=side)
        return None

    def pickpocket_fault(self, thief: Character) -> Message | None:
        duellists = self.sides["a"] + self.sides["b"]
        if any(member.id == thief.id for member in duellists):
            return faults.THIEF_IS_DUELLING()
        if not ruling(applying(self.ruleset, (thief,), duellists), "pickpocket"):
            return faults.NO_PICKPOCKET(klass=thief.klass)
        if any(ruling(self._sentences[side], "immunity") for side in SIDES):
            return faults.PROTECTED()
        return None

    def terms(self, side: Side, hand: Hand, after_tie: bool = False) -> tuple[Term, ...]:
        """The arithmetic of one hand's score."""
        settings, level = self.ruleset.settings, self._levels[side]
        # Keyed, so that the later of two values for a colour wins, and a team's twins count once.
        extras: dict[object, Term] = {}
        for sentence in self._sentences[side]:
            if not fits_hand(sentence.when, hand, after_tie):
                continue
            match effect := sentence.effect:
                case ChipValue():
                    points = capped(hand.count(effect.color) * (effect.points - 1), sentence.cap)
                    cap = settings.rage_cap if sentence.role == "rage" else None
                    extras[effect.color] = Term(sentence.name, capped(points, cap))
                case Bonus():
                    multiple = times(effect.per, hand, level, self._levels[OTHER[side]])
                    points = capped(effect.points * multiple, sentence.cap)
                    # A class's copy of a sentence is the same sentence.
                    who = replace(sentence.who, klass=sentence.who.klass and "its")
                    extras[replace(sentence, who=who)] = Term(sentence.name, points)
                case Permission() | Places() | Reward():
                    pass
                case _:
                    assert_never(effect)
        return (
            Term(stock.CHIPS, hand.size),
            *(term for term in extras.values() if term.points),
            Term(stock.LEVEL, capped(level, settings.level_cap)),
        )

    def score(self, plays: dict[Side, Play], after_tie: bool = False) -> Round:
        """Judge one round of legal plays."""
        terms = {side: self.terms(side, plays[side].hand, after_tie) for side in SIDES}
        scores = {side: sum(term.points for term in terms[side]) for side in SIDES}
        lead = scores["a"] - scores["b"]
        if not lead and self.ruleset.settings.ties_to_lower:
            lead = self._levels["b"] - self._levels["a"]
        return Round(plays, terms, scores, "a" if lead > 0 else "b" if lead < 0 else None)

    def settle(
        self,
        plays: Sequence[dict[Side, Play]],
        thief: Character | None = None,
        conceded: Concession | None = None,
    ) -> Outcome:
        """Score a whole duel, or raise ``Invalid`` with the reason that it is illegal."""
        if fault := self.sides_fault() or self._plays_fault(plays):
            raise Invalid.of(fault)
        if thief and (fault := self.pickpocket_fault(thief)):
            raise Invalid.of(fault)
        rounds = tuple(self.score(play, number > 0) for number, play in enumerate(plays))
        return winnings.divide(
            self.ruleset, self.sides, rounds, winner_of(rounds, conceded), thief, conceded
        )

    def _party_fault(self, side: Side) -> Message | None:
        party, raid = self.sides[side], self.ruleset.raid
        if any(member.boss for member in party):
            if not raid:
                return faults.NO_RAID()
            return faults.BOSS_NOT_ALONE() if len(party) > 1 else None
        if len(party) == 1:
            return None
        if raid and self.sides[OTHER[side]][0].boss:
            most = raid.size
        elif party[0].team is not None and all(it.team == party[0].team for it in party):
            most = self.ruleset.team_size
        else:
            return faults.NOT_ONE_TEAM(side=side)
        if len(party) > most:
            return faults.SIDE_TOO_LARGE(side=side, num=len(party), most=most)
        return None

    def _plays_fault(self, plays: Sequence[dict[Side, Play]]) -> Message | None:
        if not plays:
            return faults.NO_ROUNDS()
        for play in plays:
            for side, mine in play.items():
                if fault := self.bid_fault(side, mine.bid) or self.illusion_fault(side, mine):
                    return fault
        return None


def winner_of(rounds: Sequence[Round], conceded: Concession | None) -> Side | None:
    for number, played in enumerate(rounds[:-1], start=1):
        if played.winner:
            raise Invalid.of(faults.ROUND_AFTER_WIN(number=number))
    last = rounds[-1]
    if last.winner and not conceded:
        return last.winner
    a, b = last.scores["a"], last.scores["b"]
    if last.winner:
        raise Invalid.of(faults.CONCEDED_AFTER_WIN(side=last.winner, a=a, b=b))
    if conceded is None:
        raise Invalid.of(faults.STILL_TIED(a=a, b=b))
    return None if conceded == "both" else OTHER[conceded]
