"""The one writer. Every change passes through here, and is on disk before anyone sees it."""

import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any, NamedTuple, TypeVar

from hub import locale
from hub.core.alerts.state import Alerts
from hub.core.clock import GameClock
from hub.core.facts import Facts
from hub.core.kit.events import GameOpened
from hub.core.kit.state import Kit
from hub.core.log.backups import COPIED_AT, restored
from hub.core.log.log import Archived, Batch, Entry, Log
from hub.core.log.schema import KIT_STREAM, clock_counter
from hub.core.people.state import People
from hub.core.students.events import StudentDismissed
from hub.core.students.state import Students
from hub.core.tables.station import Station
from hub.errors import Invalid, NotFound, NotNow
from hub.messages import Said
from hub.words import natural_order

CLOCK_SAVED_EVERY_S = 2.0

T = TypeVar("T")


class _Change(NamedTuple):
    batch: Batch
    actor: str
    thread: int
    afterwards: list[Callable[[], None]]


class Room:
    """Use ``kit``, ``people``, ``alerts``, ``stations`` and a game's state, which is
    ``room[its class]``, only in ``looking()`` or ``changing()``.

    ``version`` goes up whenever a page might show something new. At each commit that holds an
    event, ``changes`` goes up and ``listeners`` are called, under the lock. ``game_number`` counts
    the games that this data folder has opened. Only the core may use ``log``.
    """

    def __init__(
        self, log: Log, speed: float = 1, monotonic: Callable[[], float] = time.monotonic
    ) -> None:
        self.monotonic = monotonic
        self.clock = GameClock(monotonic, speed)
        self.version = self.changes = 0
        self.listeners: list[Callable[[], None]] = []
        self.log, self.games = log, log.games
        self._lock = threading.RLock()
        self.upkeep = threading.Lock()
        self._change: _Change | None = None
        self._ahead_of_log = False
        self._clock_saved_at = monotonic()
        self._timers: dict[type, Any] = {}
        self.facts = Facts(self.games)
        self._load_all()
        locale.serving(self.kit.language)  # Now, since some who write in it hold the lock.
        self.was_empty = not self.kit.game_id
        counters = log.counters()
        self.starts = counters.get("starts", 0) + 1
        with self.changing("hub"):
            self._batch.counters["starts"] = self.starts
            if not self.kit.game_id:
                self.open_game()
            if COPIED_AT in counters:
                self._batch.counters[COPIED_AT] = None
                self.alert(
                    restored(counters[COPIED_AT], self.clock.ms, self.games.host.played(self))
                )
                # The backup cannot know whose role was taken away after it was made.
                for student in [*self.students.present]:
                    self.record(StudentDismissed(student))
        timers = (make(self) for plugin in self.games.all for make in plugin.timers)
        self._timers = {type(it): it for it in timers}

    def __getitem__(self, kind: type[T]) -> T:
        """A game's state or timer."""
        found: T = self._timers[kind] if kind in self._timers else self.facts.states[kind]
        return found

    @property
    def kit(self) -> Kit:
        return self.facts.kit

    @property
    def people(self) -> People:
        return self.facts.people

    @property
    def alerts(self) -> Alerts:
        return self.facts.alerts

    @property
    def students(self) -> Students:
        return self.facts.students

    @property
    def chores(self) -> list[Callable[[], None]]:
        """Call each a few times a second."""
        return [self._keep_clock, *(it.keep_time for it in self._timers.values())]

    @contextmanager
    def looking(self) -> Iterator[None]:
        with self._lock:
            if self._ahead_of_log:
                self._load()
            yield

    @contextmanager
    def changing(self, actor: str, receipt: str | None = None) -> Iterator[None]:
        """One transaction. If it fails, memory is rebuilt from the log before its next use.

        A ``receipt`` commits with whatever is written, so that a repeat can be known for one.
        """
        with self._lock:  # As ``looking`` does, without a second generator for a tap to wait for.
            if self._ahead_of_log:
                self._load()
            if self._change:
                raise RuntimeError("A change cannot begin inside another.")
            batch = Batch()
            change = self._change = _Change(batch, actor, threading.get_ident(), [])
            try:
                yield
                if batch.entries:
                    self.save_clock()
                if batch:
                    if receipt:
                        batch.receipts[receipt] = ""
                    self.log.commit(batch)
            except BaseException:
                self._ahead_of_log = bool(batch.entries or batch.stations or batch.cursors)
                raise
            finally:
                self._change = None
            if batch.entries:
                self._committed()
            for act in change.afterwards:
                act()

    def record(self, event: object) -> None:
        """Apply an event now, and any that it entails, so that the rest of this change sees it."""
        change, now = self._own_change(), self.clock.ms
        for it in self.games.host.in_full(self, event):
            stream = self.log.codec.stream_of(it, self.kit.game_id)
            change.batch.entries.append(Entry(stream, it, now, change.actor))
            self.facts.apply(it, now)

    def after_commit(self, act: Callable[[], None]) -> None:
        """For what must wait until this change is on disk, such as lighting a table."""
        self._own_change().afterwards.append(act)

    def alert(self, message: Said) -> None:
        self.record(self.alerts.new(message))

    def open_game(self, archived: Archived | None = None) -> None:
        """Turn the kit to a blank game. ``archived`` lists the one that it leaves."""
        if archived:
            self._batch.archived.append(archived)
            self.save_clock()
        self.record(GameOpened(secrets.token_hex(8), new_hub=not self.kit.game_id))
        self.facts.turn_to_blank_game()
        self.game_number += 1
        self.clock.set(0, running=False)
        self.games.host.open(self)

    def erase(self, *streams: str) -> None:
        """Delete games from the log and from memory, for ``upkeep.erase``."""
        self.log.erase(*streams)
        for game in self.games.lasting:
            game.forget(self, streams)
        self.stations = self.log.stations()  # What a table last said may have gone.
        self.version += 1
        self.changes += 1

    def receipt(self, key: str) -> str | None:
        """The reply to an action that was carried out, or "" if that reply is no longer known."""
        return self.log.receipt(key)

    def keep_receipt(self, key: str, reply: str) -> None:
        self._batch.receipts[key] = reply

    def history(self, limit: int, before: int | None = None) -> dict[int, Entry]:
        """Who did what in this game, newest first."""
        return self.log.history(self.kit.game_id, limit, before)

    @property
    def tables(self) -> dict[str, Station]:
        """The stations in the order that lists show them."""
        return {name: self.stations[name] for name in sorted(self.stations, key=natural_order)}

    def save_station(self, name: str) -> None:
        self._batch.stations[name] = self.stations[name]

    def drop_station(self, name: str) -> None:
        self._batch.stations[name] = None
        del self.stations[name]
        self.version += 1

    def move_cursor(self, name: str, boot: str, seq: int) -> None:
        self._batch.cursors[name, boot] = self.cursors[name, boot] = seq

    def save_clock(self) -> None:
        self._batch.counters[clock_counter(self.kit.game_id)] = self.clock.ms
        self._clock_saved_at = self.monotonic()

    @property
    def _batch(self) -> Batch:
        return self._own_change().batch

    def _own_change(self) -> _Change:
        """Anything written outside one would be shown, and then lost at the next start."""
        change = self._change
        if change is None or change.thread != threading.get_ident():
            raise RuntimeError("The room can be changed only inside changing().")
        return change

    def _keep_clock(self) -> None:
        """Saves it against a crash."""
        with self.changing("clock"):
            since = self.monotonic() - self._clock_saved_at
            if self.clock.is_running and since >= CLOCK_SAVED_EVERY_S:
                self.save_clock()

    def _committed(self) -> None:
        if (runs := self.games.host.runs_clock(self)) != self.clock.is_running:
            self.clock.set(self.clock.ms, runs)
        self.version += 1
        self.changes += 1
        for listener in self.listeners:
            listener()

    def _load_all(self) -> None:
        """Unpacked past games are read too, so that damage shows while a backup is still sound."""
        try:
            self._load()
            for past in self.log.archive().values():
                for _event in self.log.unpacked_events(past.stream):
                    pass
        except (LookupError, ValueError, Invalid, NotFound, NotNow):
            raise self.log.damaged("its events do not fit together") from None
        if self.kit.game_id and not self.games.host.is_opened(self):
            raise self.log.damaged("its game has no rules")

    def _load(self) -> None:
        timed_game = self.kit.game_id
        self.facts, self.game_number = Facts(self.games), 0
        for event, _clock_ms in self.log.events(KIT_STREAM):
            self.kit.apply(event)
            self.game_number += isinstance(event, GameOpened)
        lasting = (self.log.events_of(it.name) for it in self.games.all if it.streams)
        for event, clock_ms in chain(self.log.events(self.kit.game_id), *lasting):
            self.facts.apply(event, clock_ms)
        if self.kit.game_id != timed_game:  # At the start, or after a new game failed to commit.
            saved_ms = self.log.counters().get(clock_counter(self.kit.game_id), 0)
            self.clock.set(saved_ms, self.games.host.runs_clock(self))
        self.stations = self.log.stations()
        self.cursors = self.log.cursors()
        self._ahead_of_log = False
