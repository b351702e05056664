"""What triggers caused outside a duel. Within one, it is part of the duel's outcome."""

from dataclasses import dataclass, field
from typing import Literal

from hub.games.rulecraft.rules.caused import Caused

# In place of a rule's key, for what a moderator gave.
AWARD = "award"


@dataclass(frozen=True)
class Triggered:
    """``ticks`` is when each ``clock`` trigger among them fell due, whether or not it fired."""

    moment: Literal["use", "clock", "publish", "award"]
    caused: Caused
    ticks: dict[str, int] = field(default_factory=dict)
