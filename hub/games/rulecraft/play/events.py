"""The game's phases and timings."""

from dataclasses import dataclass
from typing import Literal

from hub.games.rulecraft.rules.timings import Timings

# Real chips are in players' hands. Virtual ones are only in the hub, which keeps each stash.
ChipKind = Literal["real", "virtual"]


@dataclass(frozen=True)
class ChipsChosen:
    chips: ChipKind


@dataclass(frozen=True)
class TimingsSet:
    timings: Timings


@dataclass(frozen=True)
class GameStarted:
    pass


@dataclass(frozen=True)
class GameResumed:
    pass


@dataclass(frozen=True)
class GameEnded:
    pass


@dataclass(frozen=True)
class GamePaused:
    """Play is frozen and the clock stands, until it is resumed."""


@dataclass(frozen=True)
class GameExtended:
    """Negative if it was shortened."""

    ms: int


@dataclass(frozen=True)
class GameReopened:
    """The end is taken back, with so much time left."""

    ms_left: int


PlayEvent = (
    ChipsChosen
    | TimingsSet
    | GameStarted
    | GameResumed
    | GameEnded
    | GamePaused
    | GameExtended
    | GameReopened
)
