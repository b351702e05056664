"""The plugged-in tables of a running hub: adding, forgetting, and installing firmware."""

import logging
import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from hub.errors import NotFound, NotNow
from hub.plugged import records
from hub.plugged.offers import INSTALLING, OFFERS
from hub.words import _
from table_node.connection import BrokerAddress
from table_node.errors import NodeError
from table_node.messages import Tray
from table_node.plugged.kind import Candidate, Kind, Record
from table_node.plugged.supervisor import Supervisor

log = logging.getLogger(__name__)


def _load(kind: str) -> Kind:
    if kind not in OFFERS:
        raise NodeError(_("This kind of table needs a newer Rulecraft; upgrade, or forget it."))
    return OFFERS[kind].load()


class PluggedTables:
    """Its lock is not the room's, since a node that is stopping still talks to the room."""

    def __init__(self, data: Path, broker: BrokerAddress) -> None:
        self._file, self._outboxes = data / "plugged.json", data / "outboxes"
        self._broker = broker
        self._lock = threading.Lock()
        self._closed = False
        self._installing: set[str] = set()
        self._install_failures: dict[str, str] = {}
        self._running: dict[str, Supervisor] = {}
        for record in records.read(self._file):
            self._start(record)

    @property
    def records(self) -> list[Record]:
        return [it.record for it in self._running.copy().values()]

    def condition(self, name: str) -> tuple[str, str | None]:
        """A table's state, and in English what has failed, if anything."""
        supervisor = self._running.get(name)
        if supervisor is None or name in self._installing:
            return INSTALLING, None
        return supervisor.state, supervisor.failure or self._install_failures.get(name)

    def candidates(self, kind: str) -> list[Candidate]:
        return _load(kind).candidates([it.identity for it in self.records if it.kind == kind])

    def add(self, record: Record) -> None:
        with self._lock:
            listed = self.candidates(record.kind) if record.kind in OFFERS else []
            if record.identity not in [it.identity for it in listed]:
                sentence = _("That has been unplugged, or is a table already; choose another.")
                raise NotNow("not_plugged_in", sentence)
            if record.name in self._running:
                raise name_in_use(record.name)
            records.write(self._file, [*self.records, record])
            self._start(record)

    def forget(self, name: str) -> None:
        """Its outbox stays, so any reading that is still there is sent if the name returns."""
        with self._lock:
            supervisor = self._at_leisure(name)
            records.write(self._file, [it for it in self.records if it.name != name])
            del self._running[name]
            self._install_failures.pop(name, None)
            Supervisor.stop_all([supervisor])

    def set_gains(self, name: str, gains: dict[Tray, int]) -> None:
        """The table's node starts again with them."""
        with self._lock:
            supervisor = self._at_leisure(name)
            offer = OFFERS.get(supervisor.record.kind)
            if offer is None or not offer.has_gains:
                raise NotNow("no_gain", _("Table %(name)s has no gain to set.", name=name))
            record = replace(supervisor.record, gains=gains)
            if record != supervisor.record:
                records.write(
                    self._file, [record if it.name == name else it for it in self.records]
                )
                Supervisor.stop_all([supervisor])
                self._start(record)

    def install(self, name: str) -> None:
        """Returns at once. The table's state says how it goes."""
        with self._lock:
            supervisor = self._at_leisure(name)
            offer = OFFERS.get(supervisor.record.kind)
            if offer is None or offer.install is None:
                raise NotNow("no_firmware", _("Table %(name)s takes no firmware.", name=name))
            self._installing.add(name)
            self._install_failures.pop(name, None)
        work = partial(self._install, supervisor, offer.install)
        threading.Thread(target=work, name=f"install {name}", daemon=True).start()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            Supervisor.stop_all(self._running.values())

    def _install(self, supervisor: Supervisor, install: Callable[[str], None]) -> None:
        record = supervisor.record
        try:
            Supervisor.stop_all([supervisor])  # It holds the port.
            install(record.identity)
        except NodeError as error:
            log.warning("Table %s: %s", record.name, error)
            self._install_failures[record.name] = str(error)
        finally:
            with self._lock:
                self._start(record)
                self._installing.remove(record.name)

    def _start(self, record: Record) -> None:
        if not self._closed:
            kind = partial(_load, record.kind)
            self._running[record.name] = Supervisor(record, kind, self._broker, self._outboxes)
            self._running[record.name].start()

    def _at_leisure(self, name: str) -> Supervisor:
        if name not in self._running:
            sentence = _("No table %(name)s is plugged into the hub.", name=name[:40])
            raise NotFound("no_such_plugged_table", sentence)
        if name in self._installing:
            sentence = _("Table %(name)s is taking its firmware; wait for that.", name=name)
            raise NotNow("installing", sentence)
        return self._running[name]


def name_in_use(name: str) -> NotNow:
    sentence = _("The hub already has a table %(name)s; choose another name.", name=name)
    return NotNow("table_name_in_use", sentence)
