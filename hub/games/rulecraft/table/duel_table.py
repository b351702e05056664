"""Duels as the core knows them: what a table plays whenever it is not lent."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from hub.core.tables.jobs import HomeTable, Loan
from hub.core.tables.labels import table_label
from hub.core.tables.station import Station
from hub.errors import NotNow
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.standings.timeline import Conditions
from hub.games.rulecraft.table import phrases, readings, timers
from hub.games.rulecraft.table.lights import tray_lights
from hub.games.rulecraft.table.state import TableState, Tray
from hub.games.rulecraft.table.table import Table
from hub.games.rulecraft.triggers import dice
from hub.words import _
from table_node.messages import Reading, TrayLight


@dataclass
class DuelTable(HomeTable):
    cut_off: Conditions | None = None
    state: TableState = field(default_factory=TableState)

    @property
    def stage(self) -> str:
        return self.state.stage

    @property
    def is_taken(self) -> bool:
        return self.state.is_taken

    @property
    def unknown_tags(self) -> Sequence[str]:
        return self.state.unknown_tags

    def at_work(self, loan: Loan) -> Table:
        return Table(
            loan.table, self.state, loan[Game], loan.kit, loan.record, loan.alert, dice.fresh
        )

    def read(self, loan: Loan, reading: Reading, uids: Sequence[str], known: Conditions) -> bool:
        strangers = self.state.unknown_tags
        readings.read(
            self.at_work(loan),
            reading.t_ms,
            reading.tray,
            uids,
            flat=reading.present is not None,
            conditions=known,
            late=reading.is_late,
            tapped=reading.tapped,
        )
        return self.state.unknown_tags != strangers

    def advance(self, loan: Loan) -> bool:
        return timers.advance(self.at_work(loan), loan.now)

    def lights(self, loan: Loan) -> dict[str, TrayLight]:
        return tray_lights(self.state, loan[Game])

    def restart_timers(self, now: int) -> None:
        self.state.restart_timers(now)

    def lose_touch(self, known: Conditions) -> None:
        self.cut_off = known
        if self.state.duel:
            self.state.duel.was_cut_off = True

    def abandon(self, loan: Loan, lost: int | None) -> None:
        if lost:
            self.at_work(loan).drop_duel(phrases.DROPPED_READINGS_LOST, num=lost)
        else:
            self.at_work(loan).drop_duel(phrases.DROPPED_NAME_TAKEN)

    def make_way(self, loan: Loan) -> None:
        state, name = self.state, loan.table
        if state.is_taken and (state.duel or state.chip_was_bid):
            raise NotNow(
                "table_in_duel",
                _(
                    "Table %(name)s is in a duel; let it finish, void it with a referee tag, "
                    "or choose another table.",
                    name=table_label(name),
                ),
            )
        if any(tray.newcomer for tray in state.trays.values()):
            raise NotNow(
                "table_checking_in",
                _(
                    "Table %(name)s is checking a player in; try again in a moment.",
                    name=table_label(name),
                ),
            )
        state.clear_seats()

    def come_back(self, loan: Loan) -> None:
        for side, tray in self.state.trays.items():
            tray.present = [*loan.lying[side]]
        self.state.clear_seats()  # What still lies on a flat tray joins no bid.

    def sweep(self) -> None:
        """For a new game. What lies on a flat tray is still there, and is no new bid."""
        trays = {
            side: Tray(present=[*tray.present], leftovers=[*tray.present])
            for side, tray in self.state.trays.items()
        }
        self.state, self.cut_off = TableState(trays=trays, now=self.state.now), None


def duel_table(station: Station) -> DuelTable:
    assert isinstance(station.home, DuelTable)
    return station.home
