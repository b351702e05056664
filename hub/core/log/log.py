"""The event log in SQLite. One transaction holds events, table states and cursors together."""

import heapq
import sqlite3
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import astuple, dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar

from pydantic import ValidationError

from hub.core.log import database, erasing, packing, rewriting
from hub.core.log.backups import Backups, Occasion
from hub.core.log.codec import codec_for
from hub.core.log.database import MEMORY
from hub.core.log.opening import open_log
from hub.core.plugins import Games, installed
from hub.core.tables.station import Station
from hub.errors import StorageFailed
from hub.messages import Phrase

T = TypeVar("T")

IDS_A_TURN = 2000
RECEIPTS_KEPT = 4000  # An action takes two ids: one with its change, and one with its reply.
# REPLACE would write its index too, which is one more page for a tap to wait for.
_SAVE_STATION = (
    "INSERT INTO stations VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET data = excluded.data"
)
_FORGET_RECEIPTS = "DELETE FROM receipts WHERE id <= (SELECT max(id) FROM receipts) - ?"

NOT_WRITTEN = Phrase(
    "log_not_written",
    "The hub could not write its log (%(why)s), so nothing changed; "
    "check the disk that holds its data folder.",
)
DISK_FULL = Phrase(
    "disk_full",
    "The hub could not write its log, since its disk is full, so nothing changed; "
    "free some space there, and it carries on by itself.",
)


@dataclass(frozen=True, slots=True)
class Entry:
    stream: str
    event: Any
    clock_ms: int
    actor: str


@dataclass(frozen=True, slots=True)
class Archived:
    """A past game as the list shows it, so that listing folds none of them."""

    number: int
    stream: str
    title: str | None
    players: int
    duels: int


@dataclass
class Batch:
    """What one change writes. ``cursors`` maps (table, boot) to the last reading applied.

    A station of None is deleted, and so is a counter.
    """

    entries: list[Entry] = field(default_factory=list)
    stations: dict[str, Station | None] = field(default_factory=dict)
    cursors: dict[tuple[str, str], int] = field(default_factory=dict)
    counters: dict[str, int | None] = field(default_factory=dict)
    archived: list[Archived] = field(default_factory=list)
    receipts: dict[str, str] = field(default_factory=dict)

    def __bool__(self) -> bool:
        rows = self.entries, self.stations, self.cursors, self.counters, self.archived
        return any(rows) or bool(self.receipts)


class Log:
    """Not thread-safe, but for its ``backups``: the room is its one user, under its lock."""

    def __init__(
        self, path: Path | str, db: sqlite3.Connection | None = None, games: Games | None = None
    ) -> None:
        self.games = games or installed()
        self.codec = codec_for(self.games)
        self.path = path = Path(path)
        self.backups = None if db or path == MEMORY else Backups(path)
        self._db = db or open_log(path, self.backups)

    @classmethod
    def copy_of(cls, path: Path) -> Self:
        """In memory, so the file stays as it is. It raises SQLite's own errors."""
        return cls(path, database.in_memory(path))

    def replacing(self, target: Path) -> AbstractContextManager[sqlite3.Connection]:
        return database.replacing(target, self._db)

    def back_up(self, occasion: Occasion) -> None:
        """Copy what has been committed. This needs no lock."""
        if self.backups:
            self.backups.make(occasion)

    def close(self) -> None:
        self._db.close()

    def commit(self, batch: Batch) -> None:
        self._transact(self._write, batch)

    def erase(self, *streams: str) -> None:
        """Delete archived games, or a game's matches. Their bytes stay until they are wiped."""
        self._transact(erasing.begin, streams)

    def unwiped(self) -> erasing.Erasure | None:
        return erasing.unfinished(self._db)

    def due_for_packing(self) -> list[packing.Span]:
        """This needs no lock."""
        if not self.backups:
            return []
        with self.backups.lock, database.reading(self.path) as db:
            return packing.due(db, self.codec.summaries)

    def rewrite(self, lock: AbstractContextManager[object], spans: list[packing.Span]) -> None:
        """Pack these, and leave no byte of any deleted row. It takes the lock only at the end."""
        if not self.backups:
            return
        change = partial(packing.pack, spans=spans)
        with self.backups.lock, rewriting.drafted(self.path, change) as draft, lock:
            self._db.execute("SELECT 1")  # A log that was closed meanwhile stays so.
            try:
                draft.replace(self._db, self.path)
            finally:
                self._db = database.connect(self.path)

    def note_wiped(self, erasure: erasing.Erasure) -> None:
        with self._db as db:
            erasing.finish(db, erasure)

    def events(self, stream: str) -> Iterator[tuple[Any, int]]:
        """A stream's events, oldest first, each with the game clock at the time.

        They are read at once but decoded on demand, so iterating needs no lock.
        """
        return self._decoded([self._lines("stream = ?", stream)], self._packs(stream))

    def events_in_turns(
        self, stream: str, locked: Callable[[], AbstractContextManager[object]]
    ) -> Iterator[tuple[Any, int]]:
        """The same, taking the lock for a few at a time, so that no table waits for a long game."""
        with self.backups.lock if self.backups else nullcontext():  # No packing meanwhile.
            with locked():
                packs = self._packs(stream)
                ends = "SELECT min(id), max(id) FROM events WHERE stream = ?"
                ((first, last),) = self._rows(ends, stream)
            texts = []
            for start in range(first or 1, (last or 0) + 1, IDS_A_TURN):
                end = min(last, start + IDS_A_TURN - 1)
                with locked():
                    texts.append(
                        self._lines("stream = ? AND id BETWEEN ? AND ?", stream, start, end)
                    )
                time.sleep(0.001)  # The lock is not fair: a waiting thread needs time to wake.
        return self._decoded(texts, packs)

    def unpacked_events(self, stream: str) -> Iterator[tuple[Any, int]]:
        return self._decoded([self._lines("stream = ?", stream)])

    def events_of(self, name: str) -> Iterator[tuple[Any, int]]:
        """Those of a game with streams of its own: its matches' too."""
        return self._decoded([self._lines("stream = ? OR stream GLOB ?", name, f"{name}:*")])

    def history(self, stream: str, limit: int, before: int | None = None) -> dict[int, Entry]:
        """A stream's latest entries by their ids in the log, newest first.

        An entry of a game that is not installed has None for its event.
        """
        query = (
            "SELECT id, type, data, clock_ms, actor FROM events "
            "WHERE stream = ? AND id < ? ORDER BY id DESC LIMIT ?"
        )
        rows = self._rows(query, stream, before or 2**62, limit)
        return {
            number: Entry(stream, self._decode(number, kind, data), clock_ms, actor)
            for number, kind, data, clock_ms, actor in rows
        }

    def stations(self) -> dict[str, Station]:
        rows = self._rows("SELECT name, data FROM stations")
        try:
            return {name: self.codec.decode_station(data) for name, data in rows}
        except (ValueError, LookupError, AttributeError, TypeError):
            raise self.damaged("a table's state cannot be read") from None

    def cursors(self) -> dict[tuple[str, str], int]:
        rows = self._rows("SELECT station, boot, seq FROM cursors")
        return {(name, boot): seq for name, boot, seq in rows}

    def counters(self) -> dict[str, int]:
        return dict(self._rows("SELECT name, value FROM counters"))

    def receipt(self, key: str) -> str | None:
        rows = self._rows("SELECT reply FROM receipts WHERE key = ?", key)
        return rows[0][0] if rows else None

    def archive(self) -> dict[int, Archived]:
        query = "SELECT number, stream, title, players, duels FROM archive ORDER BY number"
        return {row[0]: Archived(*row) for row in self._rows(query)}

    def length(self) -> int:
        """How many events it holds."""
        return int(
            self._rows("SELECT count(*) + (SELECT total(events) FROM packs) FROM events")[0][0]
        )

    def damaged(self, why: object) -> StorageFailed:
        return StorageFailed.of(database.damage(self.path, why))

    def _lines(self, condition: str, *values: object) -> str | None:
        lines: str | None = self._rows(packing.lines_where(condition), *values)[0][0]
        return lines

    def _packs(self, stream: str) -> list[bytes]:
        return [it for (it,) in self._rows("SELECT data FROM packs WHERE stream = ?", stream)]

    def _decoded(
        self, texts: Sequence[str | None], packs: Sequence[bytes] = ()
    ) -> Iterator[tuple[Any, int]]:
        try:
            texts = [*texts, *map(packing.unpacked, packs)]
            for number, kind, data, at_ms in heapq.merge(*map(packing.rows_of, texts)):
                if (event := self._decode(number, kind, data)) is not None:
                    yield event, at_ms
        except (zlib.error, TypeError, ValueError):
            raise self.damaged("some of its rows cannot be read") from None

    def _decode(self, number: int, kind: str, data: str) -> Any:
        try:
            return self.codec.decode(kind, data)
        except (KeyError, ValidationError):
            raise self.damaged(f"event {number} cannot be read") from None

    def _rows(self, query: str, *values: object) -> list[Any]:
        try:
            return self._db.execute(query, values).fetchall()
        except sqlite3.DatabaseError as error:
            if isinstance(error, sqlite3.ProgrammingError):
                raise
            # Not in SQLite's words, which may quote the row.
            raise self.damaged("some of its rows cannot be read") from None

    def _write(self, db: sqlite3.Connection, batch: Batch) -> None:
        for entry in batch.entries:
            row = entry.stream, *self.codec.encode(entry.event), entry.clock_ms, entry.actor
            db.execute("INSERT INTO events VALUES (NULL, ?, ?, ?, ?, ?)", row)
        for name, station in batch.stations.items():
            if station:
                db.execute(_SAVE_STATION, (name, self.codec.encode_station(station)))
            else:
                db.execute("DELETE FROM stations WHERE name = ?", (name,))
        for (name, boot), seq in batch.cursors.items():
            db.execute("REPLACE INTO cursors VALUES (?, ?, ?)", (name, boot, seq))
        for name, value in batch.counters.items():
            if value is None:
                db.execute("DELETE FROM counters WHERE name = ?", (name,))
            else:
                db.execute("REPLACE INTO counters VALUES (?, ?)", (name, value))
        for game in batch.archived:
            db.execute("INSERT INTO archive VALUES (?, ?, ?, ?, ?)", astuple(game))
        for receipt in batch.receipts.items():
            db.execute("REPLACE INTO receipts VALUES (NULL, ?, ?)", receipt)
            db.execute(_FORGET_RECEIPTS, (RECEIPTS_KEPT,))

    def _transact(self, write: Callable[[sqlite3.Connection, T], None], what: T) -> None:
        """Not a generator, whose ending a tap's lights would wait for."""
        try:
            with self._db as db:
                write(db, what)
        except sqlite3.Error as error:
            if database.is_damage(error):
                raise self.damaged(error) from None
            is_full = database.is_full(self.path, error)
            raise StorageFailed.of(
                DISK_FULL() if is_full else NOT_WRITTEN(why=str(error))
            ) from None
