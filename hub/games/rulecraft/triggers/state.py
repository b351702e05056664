"""What a game remembers for its triggers, beside the sheets."""

from collections import defaultdict
from dataclasses import dataclass, field

from hub.games.rulecraft.rules.blocks import Trigger
from hub.games.rulecraft.rules.caused import Caused, Firing, Impact, Roll
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.sheet import Memory
from hub.games.rulecraft.standings.timeline import LoggedDuel
from hub.games.rulecraft.triggers.events import Triggered

TIDINGS_KEPT = 4


@dataclass(frozen=True, slots=True)
class Tiding:
    """One player's share of what was caused: by a ``use``, by a ``duel``, or else by the room.

    It is of the version of that duel which came after so many ``amendments``.
    """

    clock_ms: int
    caused: Caused
    use: Firing | None = None
    duel: int | None = None
    amendments: int = 0


@dataclass
class TriggerState:
    """``room`` has the shared counters. ``ticked`` is when each ``clock`` trigger last fell due, or
    else was published. ``history`` has what was caused outside duels, each with its game clock.
    ``tidings`` has each player's latest, so that no phone need look through it all.
    """

    room: Memory = field(default_factory=Memory)
    ticked: dict[str, int] = field(default_factory=dict)
    history: list[tuple[int, Triggered]] = field(default_factory=list)
    tidings: dict[int, list[Tiding]] = field(default_factory=dict)

    def due(self, ruleset: Ruleset, key: str) -> int | None:
        """When a trigger next falls due, if ever. One that ends on a tick has that tick."""
        rule, last, end = ruleset.triggers[key], self.ticked.get(key, 0), ruleset.deadlines.get(key)
        if rule.every and (end is None or last + 1000 * rule.every <= end):
            return last + 1000 * rule.every
        lasting = ruleset.afterwards.get(key)
        if end is None or not isinstance(lasting, Trigger) or not lasting.every:
            return None
        return (last if lasting.every == rule.every else max(last, end)) + 1000 * lasting.every

    def follow(self, old: Ruleset | None, new: Ruleset, clock_ms: int) -> None:
        """A patch leaves the beat of a trigger alone, unless it changes the period."""
        earlier = old.at(clock_ms).triggers if old else {}
        for key, rule in new.triggers.items():
            if rule.every:
                is_kept = key in earlier and earlier[key].every == rule.every
                due = self.due(old, key) if old and is_kept else None
                self.ticked[key] = clock_ms if due is None else due - 1000 * rule.every

    def apply(self, event: Triggered, clock_ms: int) -> None:
        for key, due in event.ticks.items():
            self.ticked[key] = max(due, self.ticked.get(key, 0))
        if event.caused.firings or event.caused.impacts:
            self.history.append((clock_ms, event))
        use = event.caused.firings[0] if event.moment == "use" else None
        shares = _by_player(event.caused)
        if use and use.player:  # They are told all that they did, to whomever.
            shares[use.player] = event.caused
        for player, caused in shares.items():
            self._tell(player, Tiding(clock_ms, caused, use))

    def hear_of(self, duel: LoggedDuel, clock_ms: int) -> None:
        """As it is played, and again each time that it is amended."""
        for player, caused in _by_player(Caused(duel.outcome.caused.impacts)).items():
            self._tell(player, Tiding(clock_ms, caused, None, duel.id, len(duel.earlier)))

    def _tell(self, player: int, tiding: Tiding) -> None:
        self.tidings[player] = [tiding, *self.tidings.get(player, ())][:TIDINGS_KEPT]


def _by_player(caused: Caused) -> dict[int, Caused]:
    impacts: dict[int | None, list[Impact]] = defaultdict(list)
    rolls: dict[int | None, list[Roll]] = defaultdict(list)
    for impact in caused.impacts:
        impacts[impact.player].append(impact)
    for roll in caused.rolls:
        rolls[roll.player].append(roll)
    return {it: Caused((*impacts[it],), rolls=(*rolls[it],)) for it in impacts | rolls if it}
