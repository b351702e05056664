"""One duel between bots. They choose; the rules score it and divide the spoils."""

from functools import cache
from random import Random

from hub.core.kit.colors import COLORS
from hub.core.tables.sides import OTHER, SIDES, Side
from hub.games.rulecraft.forecast.bout import Bout
from hub.games.rulecraft.forecast.habits import Habits
from hub.games.rulecraft.rules.chips import NO_CHIPS, Hand, hand_of
from hub.games.rulecraft.rules.duel import Character, Concession, Outcome, Play
from hub.games.rulecraft.rules.sheet import Sheet

SHAPES_HAND = 0.5  # The chance of having the colours that a rule on hands asks for.
_ONE = {"red": (1, 0, 0), "white": (0, 1, 0), "blue": (0, 0, 1)}


@cache
def _play_of(
    red: int, white: int, blue: int, items: tuple[str, ...], conjured: tuple[int, ...] = ()
) -> Play:
    return Play(hand_of(red, white, blue), hand_of(*conjured) if conjured else NO_CHIPS, items)


class Duellists:
    """``used`` gathers the key of each item that is played."""

    def __init__(
        self, habits: Habits, sheets: dict[int, Sheet], rng: Random, used: set[str]
    ) -> None:
        self._habits, self._sheets, self._random, self._used = habits, sheets, rng.random, used

    def play(self, bout: Bout, thief: Character | None) -> Outcome:
        """Every round uses up some of the captains' chips, so the duel ends."""
        # Someone who paid their last chip to begin still has it in their hand, and will owe it.
        a, b = self._sheets[bout.sides["a"][0].id], self._sheets[bout.sides["b"][0].id]
        spare: dict[Side, int] = {"a": a.stash_estimate or 1, "b": b.stash_estimate or 1}
        conceded: Concession | None = None
        after_tie = False
        while not conceded:
            plays: dict[Side, Play] = {
                "a": self._play(bout, "a", spare["a"], after_tie),
                "b": self._play(bout, "b", spare["b"], after_tie),
            }
            for side in SIDES:
                if bout.allowance(side) and self._random() < self._habits.illusion:
                    plays[side] = _with_illusion(bout, side, plays, spare[side], after_tie)
            if bout.judge(plays).winner:
                break
            after_tie = True
            spare = {side: spare[side] - plays[side].hand.size for side in SIDES}
            leaving = [it for it in SIDES if not spare[it] or self._random() < self._habits.concede]
            if leaving:
                conceded = leaving[0] if len(leaving) == 1 else "both"
        return bout.finish(thief, conceded)

    def _play(self, bout: Bout, side: Side, spare: int, after_tie: bool) -> Play:
        me, random, book = bout.sides[side][0], self._random, bout.book
        stakes = self._habits.stakes[me.klass]
        size = round(spare * stakes[int(random() * len(stakes))]) or 1
        if book.limits_bids and (most := bout.max_bid(side)) and size > most:
            size = most
        red_share, white_share, _ = self._habits.colors[me.klass]
        red = white = 0
        for _ in range(size):
            draw = random()
            if draw < red_share:
                red += 1
            elif draw < red_share + white_share:
                white += 1
        blue = size - red - white
        if book.hands_matter and random() < SHAPES_HAND:
            shapes = _shapes(hand_of(red, white, blue))
            best = max(shapes, key=lambda hand: bout.known.scored(side, hand, after_tie).points)
            red, white, blue = best.red, best.white, best.blue
        if not book.worth.items:
            return _play_of(red, white, blue, ())
        items = book.worth.choose_items(self._sheets[me.id], me, bout.known.leads[side])
        for name in items:
            self._used.add(f"counter:{name}")
        return _play_of(red, white, blue, items)


def _shapes(bid: Hand) -> list[Hand]:
    """The bid, and as many chips in one colour and in all three."""
    size, (red, white, blue) = bid.size, _ONE[max(COLORS, key=bid.count)]
    shapes = [bid, hand_of(red * size, white * size, blue * size)]
    if (rest := size - 3) >= 0:
        shapes.append(hand_of(1 + red * rest, 1 + white * rest, 1 + blue * rest))
    return shapes


def _with_illusion(
    bout: Bout, side: Side, plays: dict[Side, Play], spare: int, after_tie: bool
) -> Play:
    """Win, or else tie, with the fewest chips. From a lost round, save as many as it can."""
    bid, allowance = plays[side].bid, bout.allowance(side)
    any_color, scored = bout.ruleset.settings.illusion_any_color, bout.known.scored
    color = max(COLORS, key=bid.count) if any_color else "white"
    red, white, blue = _ONE[color]
    chosen = fewest = -min(allowance, bid.count(color), bid.size - 1)
    if fewest == (most := min(allowance, spare - bid.size)) == 0:
        return plays[side]
    to_beat = scored(OTHER[side], plays[OTHER[side]].hand, after_tie).points
    to_beat += bout.head_start(plays, after_tie) * (-1 if side == "a" else 1)
    for n in range(fewest, most + 1):
        hand = hand_of(bid.red + red * n, bid.white + white * n, bid.blue + blue * n)
        points = scored(side, hand, after_tie).points
        if points >= to_beat:
            chosen = n
            if points > to_beat:
                break
    if not chosen:
        return plays[side]
    conjured = red * chosen, white * chosen, blue * chosen
    return _play_of(bid.red, bid.white, bid.blue, plays[side].items, conjured)
