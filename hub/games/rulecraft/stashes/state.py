"""Every stash, folded from the moves that were recorded. It only adds up, and decides nothing."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from hub.games.rulecraft.rules.chips import NO_CHIPS, Hand
from hub.games.rulecraft.stashes.events import ChipsMoved, Move, Net


class Stashes:
    """Its ids are as they were recorded, so ask ``people.who`` of those in a move.

    A duel has one of its ``aims`` for each version. ``level_chips`` counts those that were paid.
    """

    def __init__(self) -> None:
        self.chips: Net = {}
        self.level_chips: Counter[int] = Counter()
        self.by_duel: dict[int, list[ChipsMoved]] = defaultdict(list)
        self.aims: dict[int, list[Net]] = defaultdict(list)
        self.history: list[ChipsMoved] = []

    def __getitem__(self, player: int) -> Hand:
        return self.chips.get(player, NO_CHIPS)

    def apply(self, event: ChipsMoved) -> None:
        self.history.append(event)
        for player, change in net_of(event.moves).items():
            self.chips[player] = self[player] + change
        for player, change in net_of(it for it in event.moves if it.for_level).items():
            self.level_chips[player] += change.size
        if event.about and event.why in ("duel", "correction"):
            self.by_duel[event.about].append(event)
            if event.why == "duel":
                self.aims[event.about].append(net_of(without_levels([event])))
            elif event.aim is not None:
                self.aims[event.about].append(event.aim)


def net_of(moves: Iterable[Move]) -> Net:
    net: Net = {}
    for move in moves:
        if isinstance(move.giver, int):
            net[move.giver] = net.get(move.giver, NO_CHIPS) - move.chips
        if isinstance(move.taker, int):
            net[move.taker] = net.get(move.taker, NO_CHIPS) + move.chips
    return net


def without_levels(events: Iterable[ChipsMoved]) -> list[Move]:
    """A level's chip belongs to no one duel, since a correction can move the level to another."""
    return [move for it in events for move in it.moves if not move.for_level]
