"""The chips that players pass each other when a duel is corrected."""

from collections.abc import Mapping
from dataclasses import dataclass

from hub.games.rulecraft.standings.timeline import LoggedDuel

# By player: the chips that they get, or give if negative. They add up to 0.
Dues = Mapping[int, int]


@dataclass(frozen=True)
class HandBack:
    giver: int
    taker: int
    chips: int


def between(before: Dues, after: Dues) -> Dues:
    """What gets players from one split of a pool to another."""
    return {
        who: due for who in {**before, **after} if (due := after.get(who, 0) - before.get(who, 0))
    }


def latest(duel: LoggedDuel) -> Dues:
    """What a duel's last correction asks for.

    Restoring, or going back to a version, takes back just what was handed over since. So the undo
    of a correction that moved no chips moves none.
    """
    gains = [it.gains for it in duel.versions]
    handed_by_version: list[Dues] = [{}]
    before: Dues = {}
    after: Dues = {}
    for ruling in duel.rulings:
        version = len(handed_by_version)
        before, after = after, handed_by_version[(ruling.back_to or version) - 1]
        if ruling.kind != "restored" and ruling.chips_moved and not ruling.back_to:
            split = gains[version] if ruling.kind == "amended" else {}
            after = between(between(split, gains[version - 1]), after)
        if ruling.kind == "amended":
            handed_by_version.append(after)
    return between(before, after)


def hand_backs(dues: Dues) -> list[HandBack]:
    due, moves = dict(dues), []
    while any(due.values()):  # Each move settles at least one player.
        giver, taker = min(due, key=due.__getitem__), max(due, key=due.__getitem__)
        chips = min(-due[giver], due[taker])
        due[giver] += chips
        due[taker] -= chips
        moves.append(HandBack(giver, taker, chips))
    return moves
