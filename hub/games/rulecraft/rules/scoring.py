"""One duel's arithmetic. Tables, moderators' entries and bots all score through ``Matchup``."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from hub.core.tables.sides import OTHER, SIDES, Side
from hub.errors import Invalid
from hub.games.rulecraft.rules import winnings
from hub.games.rulecraft.rules.blocks import Bonus, ChipValue
from hub.games.rulecraft.rules.chips import NO_CHIPS, Hand
from hub.games.rulecraft.rules.duel import Character, Concession, Outcome, Party, Play, Round, Term
from hub.games.rulecraft.rules.ruleset import RAGE, Ruleset
from hub.games.rulecraft.rules.sentences import applying, capped, fits_hand, level_of, ruling, times
from hub.words import count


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

    def sides_fault(self) -> str | None:
        """Whether these players may meet at all."""
        everyone = [member.id for party in self.sides.values() for member in party]
        if len(set(everyone)) < len(everyone):
            return "Nobody can duel themselves, or be named twice; name different players."
        for side in SIDES:
            if ruling(self._sentences[side], "duel") is False:
                return f"A rule forbids side {side} this duel; check the rules in force."
            if fault := self._party_fault(side):
                return fault
        return None

    def bid_fault(self, side: Side, bid: Hand) -> str | None:
        limit = self.ruleset.settings.max_bid
        if bid.size < 1 or min(bid.red, bid.white, bid.blue) < 0:
            return f"Side {side} has no bid; a bid is at least one chip."
        if limit is not None and bid.size > limit:
            return f"Side {side} bid {bid.size} chips; bid at most {limit} under these rules."
        return None

    def illusion_fault(self, side: Side, play: Play) -> str | None:
        change = play.illusion
        if change == NO_CHIPS:
            return None
        allowance, hand = self.illusion_allowance(side), play.hand
        if not allowance:
            return f"Side {side} has no power of Illusion in this duel; leave the illusion out."
        if (change.red or change.blue) and not self.ruleset.settings.illusion_any_color:
            return f"Side {side}'s illusion moves a chip that is not white; use whites only."
        if abs(change.red) + abs(change.white) + abs(change.blue) > allowance:
            return f"Side {side}'s illusion is too large; move at most {count(allowance, 'chip')}."
        if min(hand.red, hand.white, hand.blue) < 0:
            return f"Side {side}'s illusion takes back chips that it did not bid; take back fewer."
        if hand.size < 1:
            return f"Side {side}'s illusion empties its hand; keep at least one chip."
        return None

    def pickpocket_fault(self, thief: Character) -> str | None:
        duellists = self.sides["a"] + self.sides["b"]
        if any(member.id == thief.id for member in duellists):
            return "A duellist cannot pickpocket their own duel; name another thief, or none."
        if not ruling(applying(self.ruleset, (thief,), duellists), "pickpocket"):
            return f"This {thief.klass} cannot pickpocket here; name a thief who may, or nobody."
        if any(ruling(self._sentences[side], "immunity") for side in SIDES):
            return "A rule protects this duel from pickpockets; leave the thief out."
        return None

    def terms(self, side: Side, hand: Hand, after_tie: bool = False) -> tuple[Term, ...]:
        """The arithmetic of one hand's score."""
        settings, level = self.ruleset.settings, self._levels[side]
        # Keyed, so that the later of two values for a colour wins, and a team's twins count once.
        extras: dict[object, Term] = {}
        for sentence in self._sentences[side]:
            effect = sentence.effect
            if not fits_hand(sentence.when, hand, after_tie):
                continue
            if isinstance(effect, ChipValue):
                points = capped(hand.count(effect.color) * (effect.points - 1), sentence.cap)
                cap = settings.rage_cap if sentence.name == RAGE else None
                extras[effect.color] = Term(sentence.name, capped(points, cap))
            elif isinstance(effect, Bonus):
                points = effect.points * times(effect.per, hand, level, self._levels[OTHER[side]])
                # A class's copy of a sentence is the same sentence.
                who = replace(sentence.who, klass=sentence.who.klass and "its")
                extras[replace(sentence, who=who)] = Term(
                    sentence.name, capped(points, sentence.cap)
                )
        return (
            Term("chips", hand.size),
            *(term for term in extras.values() if term.points),
            Term("level", capped(level, settings.level_cap)),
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
            raise Invalid(fault)
        if thief and (fault := self.pickpocket_fault(thief)):
            raise Invalid(fault)
        rounds = tuple(self.score(play, number > 0) for number, play in enumerate(plays))
        return winnings.divide(
            self.ruleset, self.sides, rounds, winner_of(rounds, conceded), thief, conceded
        )

    def _party_fault(self, side: Side) -> str | None:
        party, raid = self.sides[side], self.ruleset.raid
        if any(member.boss for member in party):
            if not raid:
                return "These rules have no raid boss; patch one in first."
            return "A raid boss fights alone; take the others off." if len(party) > 1 else None
        if len(party) == 1:
            return None
        if raid and self.sides[OTHER[side]][0].boss:
            most = raid.size
        elif party[0].team is not None and all(it.team == party[0].team for it in party):
            most = self.ruleset.team_size
        else:
            return f"The players on side {side} are not one team; register them at the desk."
        if len(party) > most:
            return f"Side {side} has {len(party)} players; these rules allow {most}."
        return None

    def _plays_fault(self, plays: Sequence[dict[Side, Play]]) -> str | None:
        if not plays:
            return "The duel has no rounds; give at least one."
        for play in plays:
            for side, mine in play.items():
                if fault := self.bid_fault(side, mine.bid) or self.illusion_fault(side, mine):
                    return fault
        return None


def winner_of(rounds: Sequence[Round], conceded: Concession | None) -> Side | None:
    for number, played in enumerate(rounds[:-1], start=1):
        if played.winner:
            raise Invalid(f"Round {number} was not a tie, so the duel ended there; drop the rest.")
    last = rounds[-1]
    if last.winner and not conceded:
        return last.winner
    score = f"{last.scores['a']} to {last.scores['b']}"
    if last.winner:
        raise Invalid(f"Side {last.winner} won, {score}; a concession can only follow a tie.")
    if conceded is None:
        raise Invalid(f"The last round is a tie, {score}; add a round, or say who conceded.")
    return None if conceded == "both" else OTHER[conceded]
