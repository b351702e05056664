"""What a bot decides. Pure and seeded: no table, clock or hub, so a forecast can use it too.

A bot learns what is legal and what scores by asking ``Matchup``, so it follows any patch.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import product
from random import Random

from hub.core.kit.colors import COLORS, Color
from hub.core.tables.sides import OTHER, Side
from hub.games.rulecraft.rules.chips import NO_CHIPS, Hand
from hub.games.rulecraft.rules.duel import Character, Party, Play
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.scoring import Matchup

RAINBOW = Hand(1, 1, 1)
# What a raid's captain stakes beyond the gap in levels, to cover the boss's own chips.
RAID_MARGIN = 4


@dataclass(frozen=True, slots=True)
class Style:
    """``stake`` is the least and most of a stash that it bids. The rest are chances."""

    name: str
    stake: tuple[float, float]
    bullies: float
    refuses: float
    pickpockets: float
    concedes: float


STYLES = (
    Style("miser", stake=(0.0, 0.3), bullies=0.5, refuses=0.9, pickpockets=0.5, concedes=0.4),
    Style("steady", stake=(0.3, 0.5), bullies=0.2, refuses=0.8, pickpockets=0.3, concedes=0.1),
    Style("bully", stake=(0.3, 0.7), bullies=1.0, refuses=1.0, pickpockets=0.3, concedes=0.1),
    Style("gambler", stake=(0.0, 1.0), bullies=0.0, refuses=0.3, pickpockets=0.4, concedes=0.0),
)


def accepts(style: Style, me: Character, challenger: Character, rng: Random) -> bool:
    """It only ever refuses a higher level."""
    return me.level >= challenger.level or rng.random() >= style.refuses


def choose_opponent(
    style: Style, box: Collection[int], others: Sequence[Character], rng: Random
) -> Character:
    """Someone whose name would count, if there is anyone."""
    targets = [other for other in others if other.id not in box] or others
    if rng.random() < style.bullies:
        lowest = min(other.level for other in targets)
        targets = [other for other in targets if other.level == lowest]
    return rng.choice(targets)


def choose_bid(
    style: Style, stash: Hand, matchup: Matchup, side: Side, rng: Random, after_tie: bool = False
) -> Hand:
    """At least one chip: those that score most, and of equals those that it misses least."""
    keep = favourite_color(matchup.ruleset, matchup.sides[side][0])
    size = max(1, round(stash.size * rng.uniform(*style.stake)))
    if matchup.sides[OTHER[side]][0].boss:
        size = max(size, matchup.level(OTHER[side]) - matchup.level(side) + RAID_MARGIN)

    def score(bid: Hand) -> int:
        return sum(term.points for term in matchup.terms(side, bid, after_tie))

    def grown(bid: Hand) -> Hand:
        for _ in range(min(size, stash.size) - bid.size):
            bigger = [bid + Hand.of([color]) for color in COLORS if (stash - bid).count(color)]
            legal = [each for each in bigger if not matchup.bid_fault(side, each)]
            bid = max(legal, key=lambda it: (score(it), -it.count(keep)), default=bid)
        return bid

    bids = [grown(NO_CHIPS)]
    # One chip at a time would never find a rainbow. It is worth a chip more than was meant.
    if size >= 2 and all(map(stash.count, COLORS)) and not matchup.bid_fault(side, RAINBOW):
        bids.append(grown(RAINBOW))
    return max(bids, key=lambda bid: score(bid) - bid.size)


def choose_illusion(
    spare: Hand, matchup: Matchup, side: Side, plays: dict[Side, Play], after_tie: bool = False
) -> Hand:
    """Win if it can, or else tie, with the fewest chips. From a lost round, save what it can."""
    mine, most = plays[side], matchup.illusion_allowance(side)
    changes = [*_parts(spare, most), *(NO_CHIPS - part for part in _parts(mine.bid, most))]
    options = [replace(mine, illusion=change) for change in changes]

    def merit(play: Play) -> tuple[bool, bool, int]:
        winner = matchup.score({**plays, side: play}, after_tie).winner
        return winner == side, winner is None, -play.hand.size

    legal = [play for play in options if not matchup.illusion_fault(side, play)]
    return max(legal, key=merit).illusion


def _parts(hand: Hand, most: int) -> list[Hand]:
    """Every way to take up to ``most`` of these chips."""
    counts = product(*(range(min(hand.count(color), most) + 1) for color in COLORS))
    return [Hand(*each) for each in counts if sum(each) <= most]


def concedes(style: Style, spare: Hand, rng: Random) -> bool:
    """After a tie, with ``spare`` chips still outside the pool."""
    return not spare.size or rng.random() < style.concedes


def pickpockets(style: Style, stash: Hand, rng: Random) -> bool:
    return stash.blue > 0 and rng.random() < style.pickpockets


def favourite_color(ruleset: Ruleset, character: Character) -> Color:
    """The colour that its class starts with most of, which is the one that its power uses."""
    return max(COLORS, key=ruleset.classes[character.klass].starting_chips.count)


def choose_loot(pool: Hand, share: int, favourite: Color) -> Hand:
    return Hand.of(sorted(pool.colors(), key=lambda color: color != favourite)[:share])


def split_loot(ruleset: Ruleset, party: Party, chips: int) -> list[int]:
    """Each member's share. The captain keeps it all, unless the rules say to split it."""
    if not ruleset.settings.team_loot:
        return [chips] + [0] * (len(party) - 1)
    each, odd = divmod(chips, len(party))
    lowest = min(party, key=lambda member: member.level)
    return [each + odd * (member is lowest) for member in party]


def choose_stolen(pool: Hand, share: int, rng: Random) -> Hand:
    takeable = replace(pool, blue=0).colors()
    return Hand.of(rng.sample(takeable, min(share, len(takeable))))
