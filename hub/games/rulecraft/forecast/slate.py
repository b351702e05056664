"""The engine, writing straight onto a run's own sheets: a forecast keeps no log to undo by."""

from collections.abc import Mapping
from random import Random

from hub.games.rulecraft.rules.caused import Firing
from hub.games.rulecraft.rules.duel import Outcome
from hub.games.rulecraft.rules.engine.books import Books, Pad
from hub.games.rulecraft.rules.engine.dice import Dice
from hub.games.rulecraft.rules.engine.programs import Program, Step
from hub.games.rulecraft.rules.engine.run import Part, Run
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.sheet import Memory, Sheet, count_result


class Slate(Pad):
    """``used`` gathers the key of each rule that fires, and ``paid`` those given or fined chips."""

    def __init__(
        self, books: Books, ruleset: Ruleset, teams: Mapping[int, list[Sheet]], used: set[str]
    ) -> None:
        super().__init__(books, ruleset)
        self._own.update(books.sheets)
        self._teams, self._used = teams, used
        self.paid: set[int] = set()

    @property
    def untouched(self) -> Pad:
        """It has no earlier sheets to go back to."""
        return self

    def turn_to(self, books: Books) -> None:
        """The same sheets, at a later time."""
        self.books, self.before = books, {}
        self._totals.clear()
        self.deeds.clear()

    def team_of(self, sheet: Sheet) -> list[Sheet]:
        return (sheet.team is not None and self._teams.get(sheet.team)) or [sheet]

    def fired(self, program: Program, player: int | None) -> None:
        self._used.add(program.key)
        if program.is_limited:
            self._memory(player).note(Firing(program.key, player, self.books.clock_ms))

    def take_step(
        self,
        program: Program,
        step: Step,
        amount: int,
        players: tuple[int | None, ...],
        source: int | None = None,
    ) -> None:
        """Most steps only add chips, and those need no deed or impact."""
        if step.target != "chips" or step.verb != "add":
            super().take_step(program, step, amount, players, source)
            return
        self._totals.clear()
        for player in players:
            assert player
            sheet = self._own[player]
            sheet.receive(amount if amount > 0 else max(amount, -sheet.stash_estimate))
            self.paid.add(player)

    def count(self, outcome: Outcome) -> None:
        self._totals.clear()
        self.raised.update(count_result(self._own, outcome, self.books.clock_ms))

    def _writable(self, player: int | None) -> Memory:
        self._totals.clear()
        return self.room if player is None else self._own[player]


class SlateRun(Run):
    """One for all that happens under a ruleset. With no ``rng``, it passes over what would roll."""

    def __init__(self, slate: Slate, rng: Random | None) -> None:
        dice: Dice | None = (lambda _, sides: 1 + int(rng.random() * sides)) if rng else None
        super().__init__(slate.ruleset, slate.books, dice)
        self.pad = slate

    def _roll(self, dice: Dice, program: Program, part: Part) -> list[int]:
        return [dice("", sides) for sides in program.dice]
