"""The engine, writing straight onto a run's own sheets: a forecast keeps no log to undo by."""

from collections.abc import Iterable, Mapping
from random import Random

from hub.core.tables.sides import Side
from hub.games.rulecraft.rules.caused import Firing
from hub.games.rulecraft.rules.duel import Outcome, Party
from hub.games.rulecraft.rules.engine.books import Books, Pad
from hub.games.rulecraft.rules.engine.dice import Dice
from hub.games.rulecraft.rules.engine.programs import Program, Step
from hub.games.rulecraft.rules.engine.run import Fired, Part, Run
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.sheet import Memory, Sheet, count_result


class Slate(Pad):
    """``used`` gathers the key of each rule that fires."""

    def __init__(
        self, books: Books, ruleset: Ruleset, teams: Mapping[int, list[Sheet]], used: set[str]
    ) -> None:
        super().__init__(books, ruleset)
        self._own = dict(books.sheets)
        self.sheet = self._own.__getitem__
        self._teams, self._used = teams, used

    @property
    def untouched(self) -> Pad:
        """It has no earlier sheets to go back to."""
        return self

    def turn_to(self, clock_ms: int) -> None:
        """The same sheets, at a later time."""
        books, self.before = self.books, {}
        books.clock_ms, books.ms_left = clock_ms, books.ms_left + books.clock_ms - clock_ms
        self._totals.clear()

    def team_of(self, sheet: Sheet) -> list[Sheet]:
        return (sheet.team is not None and self._teams.get(sheet.team)) or [sheet]

    def fired(self, program: Program, player: int | None) -> None:
        self._used.add(program.key)
        if program.is_limited:
            self._memory(player).note(Firing(program.key, player, self.books.clock_ms))

    def all_fired(self, fired: Iterable[Fired]) -> None:
        used = self._used
        for program, part, _ in fired:
            if program.is_limited or program.key not in used:
                self.fired(program, part.player)

    def take_step(
        self,
        program: Program,
        step: Step,
        amount: int,
        players: tuple[int | None, ...],
        source: int | None = None,
    ) -> None:
        """Most steps only add chips or change a counter, and those need no deed or impact."""
        if self._totals:
            self._totals.clear()
        if step.adds_chips:
            for player in players:
                assert player
                sheet = self._own[player]
                sheet.receive(amount if amount > 0 else sheet.affordable(amount))
        elif (counter := step.counter) and step.verb != "take":
            for player in players:
                memory = self.room if player is None else self._own[player]
                memory.change(counter, amount, step.verb == "set")
        else:
            super().take_step(program, step, amount, players, source)

    def count(self, outcome: Outcome) -> None:
        self._totals.clear()
        self.raised.update(count_result(self._own, outcome, self.books.clock_ms))

    def _writable(self, player: int | None) -> Memory:
        self._totals.clear()
        return self.room if player is None else self._own[player]


class SlateRun(Run):
    """One for all that happens under a ruleset."""

    def __init__(self, slate: Slate, rng: Random) -> None:
        super().__init__(slate, lambda _, sides: 1 + int(rng.random() * sides))
        self._sides: Mapping[Side, Party] | None = None

    def captains(self, sides: Mapping[Side, Party]) -> tuple[Part, Part]:
        """No sheet is ever swapped for a copy, so one pair serves a whole duel."""
        if sides is not self._sides:
            self._sides, self._captains = sides, Run.captains(self, sides)
        return self._captains

    def _roll(self, dice: Dice, program: Program, part: Part) -> list[int]:
        rolls = []
        for sides in program.dice:
            rolls.append(dice("", sides))
        return rolls
