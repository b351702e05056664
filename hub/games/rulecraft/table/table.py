"""A table at work: its stored state, and what it may see of and do to the game."""

from collections.abc import Callable
from dataclasses import dataclass

from hub.core.kit.state import Kit
from hub.games.rulecraft.duels.events import DuelFlagged
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.engine.dice import Dice
from hub.games.rulecraft.rules.scoring import Matchup
from hub.games.rulecraft.rules.timings import Timings
from hub.games.rulecraft.table.state import Duel, TableState
from hub.messages import Message, Phrase, Said, Value


@dataclass
class Table:
    """``record`` logs an event and applies it to ``game`` at once."""

    name: str
    state: TableState
    game: Game
    kit: Kit
    record: Callable[[object], None]
    alert: Callable[[Said], None]
    dice: Dice

    @property
    def duel(self) -> Duel:
        assert self.state.duel, "only a table with both seats taken has a duel"
        return self.state.duel

    @property
    def matchup(self) -> Matchup:
        return matchup_of(self.duel, self.game)

    @property
    def timings(self) -> Timings:
        """For those who are seated."""
        a, b = self.state.trays["a"], self.state.trays["b"]
        return self.game.timings_for(*filter(None, (a.player, b.player)), *a.mates, *b.mates)

    def flag(self, flag: Message) -> None:
        if flag not in self.duel.flags:
            self.duel.flags.append(flag)

    def flag_result(self, flag: Message) -> None:
        duel_id = self.state.result and self.state.result.duel
        if duel_id and flag not in self.game.duel(duel_id).flags:
            self.record(DuelFlagged(duel_id, flag))

    def drop_duel(self, why: Phrase, **values: Value) -> None:
        """Clear the table and tell the moderators, who may have chips to hand back."""
        seated = [tray.player for tray in self.state.trays.values() if tray.player]
        names = [self.game.player(player).label for player in seated]
        self.alert(why(table=self.name, names=names, **values))
        self.state.clear_seats()


def matchup_of(duel: Duel, game: Game) -> Matchup:
    ruleset = game.rulesets[duel.patch].at(duel.clock_ms)
    return Matchup(ruleset, duel.sides, game.books(duel.clock_ms), duel.course)
