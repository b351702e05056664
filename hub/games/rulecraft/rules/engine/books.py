"""The room as rules read it, and a pad on which to work out what they would change."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from hub.games.rulecraft.rules.caused import Deed, Firing, Impact
from hub.games.rulecraft.rules.duel import Character, Outcome
from hub.games.rulecraft.rules.sheet import Memory, Sheet, count_result

if TYPE_CHECKING:
    from hub.games.rulecraft.rules.engine.programs import Program, Step
    from hub.games.rulecraft.rules.engine.run import Fired
    from hub.games.rulecraft.rules.ruleset import Ruleset

T = TypeVar("T")


@dataclass(slots=True)
class Books:
    """Only a forecast's pad, which has books of its own, writes to these."""

    sheets: Mapping[int, Sheet]
    characters: Mapping[int, Character]
    room: Memory
    clock_ms: int
    ms_left: int


class _Copies(dict[int, Sheet]):
    """Any that it lacks is read from the originals."""

    def __init__(self, originals: Mapping[int, Sheet]) -> None:
        self._originals = originals

    def __missing__(self, player: int) -> Sheet:
        return self._originals[player]


class Pad:
    """Copies a sheet when it is first changed. It changes it just as the log's replay will.

    ``raised`` has those whose level has gone up. ``before`` has, by player, the measures that
    triggers read as their duel began.
    """

    def __init__(self, books: Books, ruleset: "Ruleset") -> None:
        self.books, self.ruleset, self.room = books, ruleset, books.room
        self.deeds: list[Deed] = []
        self.impacts: list[Impact] = []
        self.firings: list[Firing] = []
        self.raised: set[int] = set()
        self.before: dict[int, dict[str, int]] = {}
        self._counters = ruleset.counters
        self._own: dict[int, Sheet] = _Copies(books.sheets)
        self.sheet: Callable[[int], Sheet] = self._own.__getitem__
        self._totals: dict[Hashable, Any] = {}

    @cached_property
    def untouched(self) -> "Pad":
        """Kept, so that its totals are not worked out again for every player."""
        return Pad(self.books, self.ruleset)

    def in_the_room(self) -> Iterable[Sheet]:
        sheets = map(self.sheet, self.books.sheets)
        return (it for it in sheets if not it.left and not it.is_boss)

    def team_of(self, sheet: Sheet) -> list[Sheet]:
        """Someone in no team is a team of one."""
        if sheet.team is None or self.ruleset.team_size < 2:
            return [sheet]
        return [self.sheet(it) for it in self._members.get(sheet.team, ())]

    @cached_property
    def _members(self) -> dict[int | None, list[int]]:
        members: dict[int | None, list[int]] = {}
        for sheet in self.in_the_room():
            members.setdefault(sheet.team, []).append(sheet.id)
        return members

    def total(self, key: Hashable, work_out: Callable[["Pad"], T]) -> T:
        """A figure of the whole room, which every player's trigger may ask for in turn."""
        if key not in self._totals:
            self._totals[key] = work_out(self)
        total: T = self._totals[key]
        return total

    def by_wealth(self) -> dict[str, tuple[int, ...]]:
        """The richest in the room, and the poorest. Several may be level."""
        stashes = {it.id: it.stash_estimate for it in self.in_the_room()}
        most, least = max(stashes.values(), default=0), min(stashes.values(), default=0)
        return {
            "richest": (*(it for it, chips in stashes.items() if chips == most),),
            "poorest": (*(it for it, chips in stashes.items() if chips == least),),
        }

    def uses_left(self, program: "Program", player: int | None) -> int | None:
        used, _ = self._memory(player).fired.get(program.key, (0, 0))
        return None if program.uses is None else max(0, program.uses - used)

    def cooling_ms(self, program: "Program", player: int | None) -> int:
        used, last_ms = self._memory(player).fired.get(program.key, (0, 0))
        if not used or not program.cooldown:
            return 0
        return max(0, last_ms + 1000 * program.cooldown - self.books.clock_ms)

    def allows(self, program: "Program", player: int | None) -> bool:
        record = (self.room if player is None else self.sheet(player)).fired.get(program.key)
        if not record:
            return True
        used, last_ms = record
        if program.uses is not None and used >= program.uses:
            return False
        return not program.cooldown or last_ms + 1000 * program.cooldown <= self.books.clock_ms

    def note(self, firing: Firing) -> None:
        self._writable(firing.player).note(firing)
        self.firings.append(firing)

    def fired(self, program: "Program", player: int | None) -> None:
        """For a sentence, whose uses are counted only if it has a limit."""
        if program.is_limited:
            self.note(Firing(program.key, player, self.books.clock_ms))

    def all_fired(self, fired: "Iterable[Fired]") -> None:
        """Every trigger's is kept, since a later patch may give it a limit."""
        for program, part, _ in fired:
            self.note(Firing(program.key, part.player, self.books.clock_ms))

    def count(self, outcome: Outcome) -> None:
        parts = {*outcome.duellists, *outcome.gains}
        sheets = {it: self._writable_sheet(it) for it in parts}
        self.raised.update(count_result(sheets, outcome, self.books.clock_ms))

    def take_step(
        self,
        program: "Program",
        step: "Step",
        amount: int,
        players: tuple[int | None, ...],
        source: int | None = None,
    ) -> None:
        deed = Deed(program.key, step.verb, step.target, amount, players, source, step.action.color)
        self.enact(deed, program.is_early)

    def enact(self, deed: Deed, early: bool = False) -> None:
        self.deeds.append(deed)
        sheets = self.books.sheets
        for player in deed.players:
            if player is not None and player not in sheets:
                continue  # Merged into another while the duel was under way.
            amount = deed.amount
            if deed.verb == "set":
                amount -= self.value(player, deed.to)
            elif deed.verb == "take":
                has = self.value(deed.source, deed.to) if deed.source in sheets else 0
                if (amount := amount if amount < has else has) <= 0:
                    continue
                self._change(deed, deed.source, -amount, early)
            self._change(deed, player, amount, early)

    def _change(self, deed: Deed, player: int | None, amount: int, early: bool) -> None:
        to = deed.to
        if not amount or not (amount := self.possible(player, to, amount)):
            return
        impact = Impact(deed.rule, player, to, amount, 0, None, early, deed.color, deed.source)
        memory = self._writable(player)
        self.impacts.append(impact)
        if to == "chips":
            memory.feel(impact)
        elif counter := self._counters.get(to):
            impact.start, impact.most = counter.start, counter.max
            memory.feel(impact)
        elif isinstance(memory, Sheet):
            impact.most = self.ruleset.settings.box_size if to == "places" else None
            level = memory.level
            memory.feel(impact)
            if memory.level > level:
                self.raised.add(memory.id)

    def value(self, player: int | None, to: str) -> int:
        if player is None or to in self._counters:
            return self._memory(player).value_of(self._counters[to])
        sheet = self.sheet(player)
        if to == "chips":
            return sheet.stash_estimate
        return sheet.level if to == "level" else len(sheet.box)

    def possible(self, player: int | None, to: str, amount: int) -> int:
        """As much of a change as its limits allow."""
        if to == "chips" and player:
            return amount if amount > 0 else self.sheet(player).affordable(amount)
        if to in ("level", "places") and player and self.sheet(player).is_boss:
            return 0
        if amount < 0:
            least = (to == "level") - self.value(player, to)
            return amount if amount > least else least
        if to == "places":  # A box may have shrunk under its names.
            return min(amount, max(1, self.ruleset.settings.box_size - self.value(player, to)))
        counter = self._counters.get(to)
        if counter and counter.max is not None:
            return min(amount, counter.max - self.value(player, to))
        return amount

    def _memory(self, player: int | None) -> Memory:
        return self.room if player is None else self.sheet(player)

    def _writable(self, player: int | None) -> Memory:
        if player is not None:
            return self._writable_sheet(player)
        if self.room is self.books.room:
            self.room = self.room.copy()
        return self.room

    def _writable_sheet(self, player: int) -> Sheet:
        self._totals.clear()
        if player not in self._own:
            self._own[player] = self.books.sheets[player].copy()
        return self._own[player]


class Jotter(Pad):
    """For a moment after which nothing is read. It lists what is done, and copies no sheet."""

    def note(self, firing: Firing) -> None:
        self.firings.append(firing)

    def enact(self, deed: Deed, early: bool = False) -> None:
        self.deeds.append(deed)
