"""What triggers caused, as the log keeps it. Reading it back needs no rule code.

None of it is ever changed. Those that are made most are not frozen, which would cost five times
as much.
"""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from hub.core.kit.colors import Color
from hub.games.rulecraft.rules.blocks import IfSet


@dataclass(slots=True, unsafe_hash=True)
class Impact:
    """What really changed of a player's chips, level, places or counter; or, with none, the room's.

    ``start`` and ``most`` are the counter's limits then, or ``most`` the size of the box. An
    ``early`` one came before its duel's ordinary result. ``color`` is the one that chips must be.
    Both halves of a take have its ``source``, which is needed only until they are recorded.
    """

    rule: str
    player: int | None
    to: str
    amount: int
    start: Annotated[int, Field(exclude_if=lambda it: it == 0)] = 0
    most: IfSet[int | None] = None
    early: IfSet[bool] = False
    color: IfSet[Color | None] = None
    source: Annotated[int | None, Field(exclude=True)] = field(default=None, compare=False)


@dataclass(slots=True, unsafe_hash=True)
class Firing:
    """One use of a rule, from which its cooldown runs."""

    rule: str
    player: int | None
    clock_ms: int


@dataclass(frozen=True, slots=True)
class Roll:
    """``key`` names the mention of a die that it was for. ``round`` is 0 outside ``score``."""

    key: str
    rule: str
    player: int | None
    round: int
    sides: int
    value: int


@dataclass(frozen=True, slots=True)
class Announcement:
    rule: str
    player: int | None
    text: str


@dataclass(frozen=True, slots=True)
class Caused:
    impacts: IfSet[tuple[Impact, ...]] = ()
    firings: IfSet[tuple[Firing, ...]] = ()
    rolls: IfSet[tuple[Roll, ...]] = ()
    announcements: IfSet[tuple[Announcement, ...]] = ()


NOTHING = Caused()


@dataclass(slots=True, unsafe_hash=True)
class Deed:
    """An action with its amount read, but not yet held to any limit. A take has a ``source``."""

    rule: str
    verb: Literal["add", "set", "take"]
    to: str
    amount: int
    players: tuple[int | None, ...]
    source: int | None = None
    color: Color | None = None
