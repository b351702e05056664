"""The one fact by which virtual chips change hands."""

from dataclasses import dataclass
from typing import Literal

from hub.games.rulecraft.rules.blocks import IfSet
from hub.games.rulecraft.rules.chips import Hand

# A player's id, or somewhere else. The bank never runs out, and a pool ends each event empty.
Holder = int | Literal["bank", "pool"]
Why = Literal["bag", "duel", "rule", "refill", "trade", "award", "correction", "merge", "unmerge"]
# By player: the chips that they gain, or lose where a count is negative.
Net = dict[int, Hand]


@dataclass(frozen=True, slots=True)
class Move:
    giver: Holder
    taker: Holder
    chips: Hand
    for_level: IfSet[bool] = False


@dataclass(frozen=True, slots=True)
class Shortfall:
    """So many chips could not move, since the giver had no more to spare."""

    giver: Holder
    taker: Holder
    chips: int


@dataclass(frozen=True)
class ChipsMoved:
    """It follows the event that caused it. ``about`` is the duel, or the player who was merged.

    An amendment's ``aim`` is what the duel would have moved, had it been played so.
    """

    why: Why
    moves: tuple[Move, ...]
    short: IfSet[tuple[Shortfall, ...]] = ()
    about: IfSet[int | None] = None
    aim: IfSet[Net | None] = None
