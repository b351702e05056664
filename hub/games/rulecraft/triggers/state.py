"""What a game remembers for its triggers, beside the sheets."""

from dataclasses import dataclass, field

from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.sheet import Memory
from hub.games.rulecraft.triggers.events import Triggered


@dataclass
class TriggerState:
    """``room`` has the shared counters. ``ticked`` is when each ``clock`` trigger last fell due, or
    else was published. ``history`` has what was caused outside duels, each with its game clock.
    """

    room: Memory = field(default_factory=Memory)
    ticked: dict[str, int] = field(default_factory=dict)
    history: list[tuple[int, Triggered]] = field(default_factory=list)

    def follow(self, old: Ruleset | None, new: Ruleset, clock_ms: int) -> None:
        """A patch leaves the beat of a trigger alone, unless it changes the period."""
        earlier = old.at(clock_ms).triggers if old else {}
        for key, rule in new.triggers.items():
            if rule.every and (key not in earlier or earlier[key].every != rule.every):
                self.ticked[key] = clock_ms

    def apply(self, event: Triggered, clock_ms: int) -> None:
        self.ticked |= event.ticks
        if event.caused.firings or event.caused.impacts:
            self.history.append((clock_ms, event))
