"""Lending a table to a job, and taking it back for the room's own game.

Call these inside ``room.changing``, and ``Floor.relight`` once that has committed.
"""

from collections.abc import Mapping
from dataclasses import replace

from hub.core.room import Room
from hub.core.tables.jobs import Job, Loan
from hub.core.tables.labels import table_label
from hub.core.tables.links import Link
from hub.core.tables.station import Station
from hub.errors import NotFound, NotNow
from hub.words import _
from table_node.messages import Reading


def station_named(room: Room, name: str) -> Station:
    if name not in room.stations:
        raise NotFound(
            "no_such_table",
            _("There is no table %(name)s; check the list of tables.", name=repr(name[:40])),
        )
    return room.stations[name]


def loan_of(room: Room, name: str) -> Loan:
    station = room.stations[name]
    return Loan(name, station.now, station.lying, room.facts, room.record)


def lend(
    room: Room,
    links: Mapping[str, Link],
    name: str,
    job: Job,
    replaces: tuple[type[Job], ...] = (),
) -> None:
    """A table that has a job already is refused, unless that is of a kind which this replaces."""
    station = station_named(room, name)
    if station.job and not isinstance(station.job, replaces):
        busy = station.job.label
        sentence = _(
            "Table %(name)s is busy (%(job)s); finish that first.", name=table_label(name), job=busy
        )
        raise NotNow("table_busy", sentence)
    if not links[name].online:
        raise NotNow(
            "table_offline",
            _(
                "Table %(name)s is offline; check its power and Wi-Fi, or choose another.",
                name=table_label(name),
            ),
        )
    if station.home.cut_off:  # Its backlog may hold duels, which the job would swallow.
        raise NotNow(
            "table_catching_up",
            _(
                "Table %(name)s is catching up after being offline; try again in a moment.",
                name=table_label(name),
            ),
        )
    station.home.make_way(loan_of(room, name))
    station.job = job
    room.save_station(name)
    job.begin(loan_of(room, name))
    room.version += 1


def take_back(room: Room, name: str) -> None:
    """Doing it twice is harmless, even if a duel has begun in between."""
    station = station_named(room, name)
    if station.job:
        station.job.end(loan_of(room, name))
        station.job = None
        station.home.come_back(loan_of(room, name))
        room.save_station(name)
        room.version += 1


def advance(room: Room, name: str, job: Job, t_ms: int) -> bool:
    """Bring a job up to its node's time, and say whether it changed. Its table's timers go next."""
    before = loan_of(room, name)
    shown, loan = job.seconds_left(before), replace(before, now=max(before.now, t_ms))
    changed = job.advance(loan)
    if changed or job.seconds_left(loan) != shown:
        room.version += 1
    return changed


def read(room: Room, name: str, job: Job, reading: Reading) -> None:
    lying = room.stations[name].lying
    arrived = seen = list(dict.fromkeys(reading.present or reading.passed or ()))
    if reading.present is not None:
        arrived = [uid for uid in seen if uid not in lying[reading.tray]]
        lying[reading.tray] = seen
    job.read(loan_of(room, name), reading.tray, arrived, reading.is_late)
    room.version += 1
