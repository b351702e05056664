"""One table's readings, applied once and in order, on its node's clock."""

from dataclasses import dataclass

from hub.core.room import Room
from hub.core.tables import loans
from hub.core.tables.links import Link
from hub.core.tables.name_claims import is_of_another_node
from hub.games.rulecraft.play.commands import raise_alert
from hub.games.rulecraft.table import readings, timers
from hub.games.rulecraft.table.table import Table
from hub.words import count
from table_node.messages import Reading, Tick

# A clock that is this far behind the table's shows that the table's was wrong.
CLOCK_FAULT_MS = 3_600_000


@dataclass(frozen=True)
class Unusable:
    """A reading that is invalid, but says where it stands in its boot."""

    boot: str
    seq: int
    oldest: int
    fault: str


class Feed:
    """Make and use it inside one ``room.changing``."""

    def __init__(self, room: Room, name: str, link: Link) -> None:
        self._room, self._name, self._link = room, name, link
        self._station = room.stations[name]

    def reading(self, reading: Reading | Unusable) -> None:
        applied = self._applied(reading.boot)
        if isinstance(reading, Reading):
            applied = self._skip_to(reading)
        elif not applied:  # A bad reading may open a boot, but never skip good ones.
            applied = reading.oldest - 1
        if reading.seq == applied + 1:
            if isinstance(reading, Reading):
                self._apply(reading)
            else:
                self.fault(reading.fault)
            self._room.move_cursor(self._name, reading.boot, reading.seq)
        elif reading.seq > applied:
            self.fault(f"reading {reading.seq} came before {applied + 1}")

    def tick(self, tick: Tick) -> None:
        applied = self._skip_to(tick)
        # Otherwise readings are still on their way, and time must not run past them.
        if tick.seq == applied and tick.boot == self._station.boot:
            self._caught_up()
            if self._advance(tick.t_ms):
                self._link.blinks_until = None  # The players must see what has happened.
                self._room.save_station(self._name)

    def fault(self, fault: str) -> None:
        self._link.bad_messages += 1
        self._link.last_fault = fault
        self._room.version += 1

    def drop_duel(self, why: str) -> None:
        self._table().drop_duel(why)
        self._room.save_station(self._name)

    def _applied(self, boot: str) -> int:
        return self._room.cursors.get((self._name, boot), 0)

    def _skip_to(self, message: Reading | Tick) -> int:
        """Give up on readings that the node no longer holds. Return the last one dealt with."""
        room, applied, gone = self._room, self._applied(message.boot), message.oldest - 1
        if gone <= applied:
            return applied
        self._follow_clock(message, 0)
        room.move_cursor(self._name, message.boot, gone)
        if applied:
            lost = count(gone - applied, "reading")
            if self._station.state.is_taken:
                self.drop_duel(f"the hub lost {lost}")
            else:
                text = f"The hub lost {lost} of table {self._name}; ask who played there."
                room.record(raise_alert(room.game, text))
        return gone

    def _follow_clock(self, message: Reading | Tick, t_ms: int) -> None:
        """Put the table's timers on this boot's clock. A boot never seen before starts at 0."""
        room, name, station = self._room, self._name, self._station
        room.save_station(name)
        if station.boot == message.boot:
            return
        ended = message.after if isinstance(message, Reading) else None
        if (
            ended
            and ended.boot == station.boot
            and ended.seq == room.cursors.get((name, ended.boot))
        ):
            self._advance(ended.t_ms)  # The tick that the old boot could not deliver.
        if is_of_another_node(message, station.boot) and station.state.is_taken:
            self.drop_duel("another node took its name")
        station.boot = message.boot
        station.restart_timers(t_ms if (name, message.boot) in room.cursors else 0)

    def _apply(self, reading: Reading) -> None:
        self._follow_clock(reading, reading.t_ms)
        room, name, job = self._room, self._name, self._station.job
        old_game = None if reading.game == room.kit.game_id else reading.game
        if old_game is not None and not (job and job.heeds(loans.loan_of(room, name), old_game)):
            return
        if not reading.is_late:
            self._caught_up()
        table = self._table()
        if reading.t_ms < table.state.now - CLOCK_FAULT_MS:
            self.fault("its clock jumped")
            self._station.restart_timers(reading.t_ms)
        self._link.blinks_until = None
        if job:
            self._advance(reading.t_ms)
            loans.read(room, name, job, reading)
            return
        strangers = table.state.unknown_tags
        readings.read(
            table,
            reading.t_ms,
            reading.tray,
            room.kit.without_cards(reading.present or reading.passed or ()),
            flat=reading.present is not None,
            conditions=self._link.known,
            late=reading.is_late,
        )
        if table.state.unknown_tags != strangers:
            room.version += 1

    def _advance(self, t_ms: int) -> bool:
        job = self._station.job
        job_changed = job is not None and loans.advance(self._room, self._name, job, t_ms)
        return timers.advance(self._table(), t_ms) or job_changed

    def _caught_up(self) -> None:
        self._link.known = self._room.conditions
        if self._station.cut_off:
            self._station.cut_off = None
            self._room.save_station(self._name)

    def _table(self) -> Table:
        room = self._room
        return Table(self._name, self._station.state, room.game, room.kit, room.record)
