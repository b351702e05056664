"""One table's readings, applied once and in order, on its node's clock."""

from dataclasses import dataclass

from hub.core.room import Room
from hub.core.tables import loans
from hub.core.tables.jobs import Loan
from hub.core.tables.links import Link
from hub.core.tables.name_claims import is_of_another_node
from hub.messages import Message, Phrase
from table_node.messages import Reading, Tick

# A clock that is this far behind the table's shows that the table's was wrong.
CLOCK_FAULT_MS = 3_600_000

READINGS_LOST = Phrase(
    "readings_lost",
    "The hub lost %(num)s reading of table %(table)s; ask who played there.",
    "The hub lost %(num)s readings of table %(table)s; ask who played there.",
)
OUT_OF_ORDER = Phrase("reading_out_of_order", "reading %(seq)s came before %(awaited)s")
CLOCK_JUMPED = Phrase("table_clock_jumped", "its clock jumped")


@dataclass(frozen=True)
class Unusable:
    """A reading that is invalid, but says where it stands in its boot."""

    boot: str
    seq: int
    oldest: int
    fault: Message


class Readings:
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
            self.fault(OUT_OF_ORDER(seq=reading.seq, awaited=applied + 1))

    def tick(self, tick: Tick) -> None:
        applied = self._skip_to(tick)
        # Otherwise readings are still on their way, and time must not run past them.
        if tick.seq == applied and tick.boot == self._station.boot:
            self._caught_up()
            if self._advance(tick.t_ms):
                self._link.blinks_until = None  # The players must see what has happened.
                self._room.save_station(self._name)

    def fault(self, fault: Message) -> None:
        self._link.bad_messages += 1
        self._link.last_fault = fault
        self._room.version += 1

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
            if self._station.home.is_taken:
                self._station.home.abandon(self._loan(), lost=gone - applied)
            else:
                room.alert(READINGS_LOST(num=gone - applied, table=self._name))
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
        if is_of_another_node(message, station.boot) and station.home.is_taken:
            station.home.abandon(self._loan(), lost=None)
        station.boot = message.boot
        station.restart_timers(t_ms if (name, message.boot) in room.cursors else 0)

    def _apply(self, reading: Reading) -> None:
        self._follow_clock(reading, reading.t_ms)
        room, name, station, job = self._room, self._name, self._station, self._station.job
        old_game = None if reading.game == room.kit.game_id else reading.game
        if old_game is not None and not (job and job.heeds(loans.loan_of(room, name), old_game)):
            return
        if not reading.is_late:
            self._caught_up()
        if reading.t_ms < station.now - CLOCK_FAULT_MS:
            self.fault(CLOCK_JUMPED())
            station.restart_timers(reading.t_ms)
        self._link.blinks_until = None
        if job:
            self._advance(reading.t_ms)
            loans.read(room, name, job, reading)
            return
        uids = room.kit.without_cards(dict.fromkeys(reading.present or reading.passed or ()))
        station.now = max(station.now, reading.t_ms)
        if reading.present is not None:
            station.lying[reading.tray] = uids
        if station.home.read(self._loan(), reading, uids, self._link.known):
            room.version += 1

    def _advance(self, t_ms: int) -> bool:
        station, job = self._station, self._station.job
        job_changed = job is not None and loans.advance(self._room, self._name, job, t_ms)
        station.now = max(station.now, t_ms)
        return station.home.advance(self._loan()) or job_changed

    def _caught_up(self) -> None:
        self._link.known = self._room.games.host.conditions(self._room)
        if self._station.home.cut_off:
            self._station.home.cut_off = None
            self._room.save_station(self._name)

    def _loan(self) -> Loan:
        return loans.loan_of(self._room, self._name)
