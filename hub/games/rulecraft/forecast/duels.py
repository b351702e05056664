"""One duel between bots. They choose; the rules score it and divide the spoils."""

from random import Random

from hub.core.kit.colors import COLORS
from hub.core.tables.sides import OTHER, SIDES, Side
from hub.games.rulecraft.forecast.habits import Habits
from hub.games.rulecraft.forecast.matchups import KnownMatchup, hand_of
from hub.games.rulecraft.rules import winnings
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.duel import Character, Concession, Outcome, Party, Play
from hub.games.rulecraft.rules.scoring import winner_of

SHAPES_HAND = 0.5  # The chance of having the colours that a rule on hands asks for.
_ONE = {"red": (1, 0, 0), "white": (0, 1, 0), "blue": (0, 0, 1)}


class Duellists:
    def __init__(self, habits: Habits, rng: Random) -> None:
        self._habits, self._random = habits, rng.random

    def play(
        self,
        matchup: KnownMatchup,
        sides: dict[Side, Party],
        spare: dict[Side, int],
        thief: Character | None,
    ) -> Outcome:
        """``spare`` is each captain's chips. Every round uses some up, so the duel ends."""
        rounds = []
        conceded: Concession | None = None
        after_tie = False
        while not conceded:
            plays = {side: Play(self._bid(matchup, side, spare[side], after_tie)) for side in SIDES}
            for side in SIDES:
                if matchup.allowances[side] and self._random() < self._habits.illusion:
                    plays[side] = _with_illusion(matchup, side, plays, spare[side], after_tie)
            rounds.append(matchup.score(plays, after_tie))
            if rounds[-1].winner:
                break
            after_tie = True
            spare = {side: spare[side] - plays[side].hand.size for side in SIDES}
            leaving = [it for it in SIDES if not spare[it] or self._random() < self._habits.concede]
            if leaving:
                conceded = leaving[0] if len(leaving) == 1 else "both"
        winner = winner_of(rounds, conceded)
        return winnings.divide(matchup.ruleset, sides, (*rounds,), winner, thief, conceded)

    def _bid(self, matchup: KnownMatchup, side: Side, spare: int, after_tie: bool) -> Hand:
        klass, random = matchup.sides[side][0].klass, self._random
        stakes = self._habits.stakes[klass]
        size = round(spare * stakes[int(random() * len(stakes))]) or 1
        size = min(size, matchup.ruleset.settings.max_bid or size)
        red_share, white_share, _ = self._habits.colors[klass]
        red = white = 0
        for _ in range(size):
            draw = random()
            if draw < red_share:
                red += 1
            elif draw < red_share + white_share:
                white += 1
        bid = hand_of(red, white, size - red - white)
        if matchup.hands_matter and random() < SHAPES_HAND:
            return max(_shapes(bid), key=lambda hand: matchup.points(side, hand, after_tie))
        return bid


def _shapes(bid: Hand) -> list[Hand]:
    """The bid, and as many chips in one colour and in all three."""
    size, (red, white, blue) = bid.size, _ONE[max(COLORS, key=bid.count)]
    shapes = [bid, hand_of(red * size, white * size, blue * size)]
    if (rest := size - 3) >= 0:
        shapes.append(hand_of(1 + red * rest, 1 + white * rest, 1 + blue * rest))
    return shapes


def _with_illusion(
    matchup: KnownMatchup, side: Side, plays: dict[Side, Play], spare: int, after_tie: bool
) -> Play:
    """Win, or else tie, with the fewest chips. From a lost round, save as many as it can."""
    bid, allowance = plays[side].bid, matchup.allowances[side]
    any_color = matchup.ruleset.settings.illusion_any_color
    color = max(COLORS, key=bid.count) if any_color else "white"
    red, white, blue = _ONE[color]
    to_beat = matchup.points(OTHER[side], plays[OTHER[side]].hand, after_tie)
    chosen = fewest = -min(allowance, bid.count(color), bid.size - 1)
    for n in range(fewest, min(allowance, spare - bid.size) + 1):
        hand = hand_of(bid.red + red * n, bid.white + white * n, bid.blue + blue * n)
        points = matchup.points(side, hand, after_tie)
        if points >= to_beat:
            chosen = n
            if points > to_beat:
                break
    return (
        Play(bid, hand_of(red * chosen, white * chosen, blue * chosen)) if chosen else plays[side]
    )
