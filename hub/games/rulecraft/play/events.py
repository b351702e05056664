"""The game's phases and timings."""

from dataclasses import dataclass

from hub.games.rulecraft.rules.timings import Timings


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


PlayEvent = TimingsSet | GameStarted | GameResumed | GameEnded
