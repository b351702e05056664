"""What makes a side, a play or an ending illegal. A ``_fault`` is None, or the reason."""

from collections.abc import Sequence

from hub.core.tables.sides import OTHER, Side
from hub.errors import Invalid
from hub.games.rulecraft.rules import faults
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.duel import Concession, Party, Play, Round
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.messages import Message


def party_fault(ruleset: Ruleset, sides: dict[Side, Party], side: Side) -> Message | None:
    party = sides[side]
    if len(party) == 1 and not party[0].boss:
        return None
    raid = ruleset.raid
    if any(member.boss for member in party):
        if not raid:
            return faults.NO_RAID()
        return faults.BOSS_NOT_ALONE() if len(party) > 1 else None
    if raid and sides[OTHER[side]][0].boss:
        most = raid.size
    elif party[0].team is not None and all(it.team == party[0].team for it in party):
        most = ruleset.side_size
    else:
        return faults.NOT_ONE_TEAM(side=side)
    if len(party) > most:
        return faults.SIDE_TOO_LARGE(side=side, num=len(party), most=most)
    return None


def bid_fault(side: Side, bid: Hand, limit: int | None) -> Message | None:
    if bid.size < 1 or min(bid.red, bid.white, bid.blue) < 0:
        return faults.NO_BID(side=side)
    if limit is not None and bid.size > limit:
        return faults.BID_TOO_LARGE(side=side, num=bid.size, most=limit)
    return None


def illusion_fault(ruleset: Ruleset, side: Side, play: Play, allowance: int) -> Message | None:
    """For a play that has an illusion."""
    change, hand = play.illusion, play.hand
    if not allowance:
        return faults.NO_ILLUSION(side=side)
    if (change.red or change.blue) and not ruleset.settings.illusion_any_color:
        return faults.ILLUSION_NOT_WHITE(side=side)
    if abs(change.red) + abs(change.white) + abs(change.blue) > allowance:
        return faults.ILLUSION_TOO_LARGE(side=side, num=allowance)
    if min(hand.red, hand.white, hand.blue) < 0:
        return faults.ILLUSION_OVERDRAWN(side=side)
    if hand.size < 1:
        return faults.ILLUSION_EMPTIES_HAND(side=side)
    return None


def winner_of(
    rounds: Sequence[Round], conceded: Concession | None, declared: Side | None = None
) -> Side | None:
    for number, played in enumerate(rounds[:-1], start=1):
        if played.winner:
            raise Invalid.of(faults.ROUND_AFTER_WIN(number=number))
    if declared and conceded:
        raise Invalid.of(faults.DECLARED_AND_CONCEDED())
    if declared:
        return declared
    last = rounds[-1]
    if last.winner and not conceded:
        return last.winner
    a, b = last.scores["a"], last.scores["b"]
    if last.winner:
        raise Invalid.of(faults.CONCEDED_AFTER_WIN(side=last.winner, a=a, b=b))
    if conceded is None:
        raise Invalid.of(faults.STILL_TIED(a=a, b=b))
    return None if conceded == "both" else OTHER[conceded]
