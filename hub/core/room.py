"""The one writer. Every change passes through here, and is on disk before anyone sees it."""

import secrets
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from hub.core.clock import GameClock
from hub.core.kit.events import GameOpened, KitEvent, TagsEnrolled
from hub.core.kit.state import Kit
from hub.core.log import backups
from hub.core.log.log import Archived, Batch, Entry, Event, Log
from hub.core.log.schema import KIT_STREAM, WIKI_STREAM, clock_counter, match_stream
from hub.core.tables.station import Station
from hub.errors import Invalid, NotFound, NotNow, StorageFailed
from hub.games.rulecraft.events import GameEnded, GameStarted, RulesPublished
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.play import commands
from hub.games.rulecraft.rules.ruleset import BASE_RULES
from hub.games.rulecraft.rules.timings import ms
from hub.games.rulecraft.standings.timeline import Conditions
from hub.games.wiki.matches import Matches, WikiEvent, WikiSettingsSet
from hub.words import natural_order

CLOCK_SAVED_EVERY_S = 2.0


class Room:
    """Use ``game``, ``wiki``, ``kit`` and ``stations`` only in ``looking()`` or ``changing()``.

    ``version`` goes up whenever a page might show something new. At each commit that holds an
    event, ``changes`` goes up and ``listeners`` are called, under the lock. ``game_number`` counts
    the games that this data folder has opened. Only this package may use ``log``.
    """

    def __init__(
        self, log: Log, speed: float = 1, monotonic: Callable[[], float] = time.monotonic
    ) -> None:
        self.monotonic = monotonic
        self.clock = GameClock(monotonic, speed)
        self.version = self.changes = 0
        self.listeners: list[Callable[[], None]] = []
        self.log = log
        self._lock = threading.RLock()
        self._batch, self._actor = Batch(), "hub"
        self._clock_saved_at = monotonic()
        self._second_shown = 0
        self.kit = Kit()
        self._load_all()
        self.was_empty = not self.kit.game_id
        with suppress(StorageFailed):  # No reason not to play; the next start tries again.
            self.wipe_erased()

        self.starts = log.counters().get("starts", 0) + 1
        with self.changing("hub"):
            self._batch.counters["starts"] = self.starts
            if not self.kit.game_id:
                self.open_game()

    @property
    def conditions(self) -> Conditions:
        return self.game.conditions(self.clock.ms)

    @property
    def ms_left(self) -> int:
        return max(0, ms(self.game.timings.game) - self.clock.ms)

    @contextmanager
    def looking(self) -> Iterator[None]:
        with self._lock:
            if self._ahead_of_log:
                self._load()
            yield

    @contextmanager
    def changing(self, actor: str) -> Iterator[None]:
        """One transaction. If it fails, memory is rebuilt from the log before its next use."""
        with self.looking():
            batch = self._batch = Batch()
            self._actor = actor
            try:
                yield
                if batch.entries:
                    self.save_clock()
                if batch:
                    self.log.commit(batch)
            except BaseException:
                self._ahead_of_log = bool(batch.entries or batch.stations or batch.cursors)
                raise
            if batch.entries:
                self._committed(batch)

    def record(self, event: Event) -> None:
        """Apply an event now, so that the rest of this change sees it."""
        now = self.clock.ms
        if isinstance(event, KitEvent):
            self._batch.entries.append(Entry(KIT_STREAM, event, now, self._actor))
            if isinstance(event, TagsEnrolled) and self._overrules(event):
                self._batch.back_up = backups.OVERRULING
            self.kit.apply(event)
        elif isinstance(event, WikiEvent):
            stream = (
                WIKI_STREAM if isinstance(event, WikiSettingsSet) else match_stream(event.match)
            )
            self._batch.entries.append(Entry(stream, event, now, self._actor))
            self.wiki.apply(event)
        else:
            self._batch.entries.append(Entry(self.kit.game_id, event, now, self._actor))
            self.game.apply(event, now)

    def open_game(self, archived: Archived | None = None) -> None:
        """Turn the kit to a blank game. ``archived`` lists the one that it leaves."""
        if archived:
            self._batch.archived.append(archived)
            self._batch.back_up = backups.NEW_GAME
            self.save_clock()
        self.record(GameOpened(secrets.token_hex(8)))
        self.game = Game()
        self.game_number += 1
        self.clock.set(0, running=False)
        self.record(RulesPublished(BASE_RULES))

    def erase(self, *streams: str) -> None:
        """Delete games for good. Call it inside ``looking()``, and ``wipe_erased`` after that."""
        self.version += 1
        self.changes += 1
        self._ahead_of_log = True
        self.log.erase(*streams)

    def wipe_erased(self) -> None:
        """Leave no byte of a deleted game in any file. No table waits for the backups' part."""
        try:
            with self._lock:
                erasure = self.log.scrub()
            if erasure:
                if self.log.backups:
                    self.log.backups.erase(erasure)
                with self._lock:
                    self.log.note_wiped(erasure)
        except (OSError, sqlite3.Error) as error:
            raise StorageFailed(
                f"The game is deleted, but traces of it are still on disk ({error}); "
                "restart the hub, which wipes them."
            ) from None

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
        del self.stations[name]
        self._batch.stations[name] = None
        self.version += 1

    def move_cursor(self, name: str, boot: str, seq: int) -> None:
        self.cursors[name, boot] = self._batch.cursors[name, boot] = seq

    def save_clock(self) -> None:
        self._batch.counters[clock_counter(self.kit.game_id)] = self.clock.ms
        self._clock_saved_at = self.monotonic()

    def keep_time(self) -> None:
        """Call a few times a second: it rings the bell, and saves the clock against a crash."""
        with self.changing("clock"):
            if not self.game.in_play:
                return
            if self._second_shown != (second := self.ms_left // 1000):
                self._second_shown = second
                self.version += 1
            if not self.ms_left:
                self.record(commands.end(self.game))
            elif self.monotonic() - self._clock_saved_at >= CLOCK_SAVED_EVERY_S:
                self.save_clock()

    def _overrules(self, event: TagsEnrolled) -> bool:
        return any(self.kit.tags.get(tag.uid, tag) != tag for tag in event.tags)

    def _committed(self, batch: Batch) -> None:
        if any(isinstance(entry.event, GameStarted | GameEnded) for entry in batch.entries):
            self.clock.set(self.clock.ms, self.game.in_play)
        self.version += 1
        self.changes += 1
        for listener in self.listeners:
            listener()

    def _load_all(self) -> None:
        """Past games are read too, so that damage shows while there are still sound backups."""
        try:
            self._load()
            for past in self.log.archive().values():
                for _ in self.log.events(past.stream):
                    pass
        except (LookupError, ValueError, Invalid, NotFound, NotNow):
            raise self.log.damaged("its events do not fit together") from None
        if self.kit.game_id and not self.game.rulesets:
            raise self.log.damaged("its game has no rules")

    def _load(self) -> None:
        timed_game = self.kit.game_id
        self.kit, self.game, self.game_number = Kit(), Game(), 0
        for event, _ in self.log.events(KIT_STREAM):
            self.kit.apply(event)
            self.game_number += isinstance(event, GameOpened)
        for event, clock_ms in self.log.events(self.kit.game_id):
            self.game.apply(event, clock_ms)
        self.wiki = Matches()
        for event, _ in self.log.wiki_events():
            self.wiki.apply(event)
        if self.kit.game_id != timed_game:  # At the start, or after a new game failed to commit.
            saved_ms = self.log.counters().get(clock_counter(self.kit.game_id), 0)
            self.clock.set(saved_ms, self.game.in_play)
        self.stations = self.log.stations()
        self.cursors = self.log.cursors()
        self._ahead_of_log = False
