"""Rewriting the hub's database while tables play on: in a copy, which then takes its place."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from hub.core.log import database

# Rows are only ever added to these, or replaced under a new id. The others are small.
GROWING = ("events", "receipts")
SMALL = ("stations", "cursors", "counters", "archive")


class Draft:
    def __init__(self, path: Path, db: sqlite3.Connection) -> None:
        self._path, self._db = path, db
        self._copied = {
            it: db.execute(f"SELECT max(id) FROM {it}").fetchone()[0] or 0 for it in GROWING
        }

    def replace(self, live: sqlite3.Connection, target: Path) -> None:
        """Call it under the lock. It closes ``live``, even if it fails; either file is whole."""
        with closing(live), closing(self._db), self._db as db:
            for table in (*GROWING, *SMALL):
                since = f"WHERE id > {self._copied[table]}" if table in GROWING else ""
                db.execute(f"DELETE FROM {table} {since}")
                if rows := live.execute(f"SELECT * FROM {table} {since}").fetchall():
                    places = ", ".join("?" * len(rows[0]))
                    db.executemany(f"REPLACE INTO {table} VALUES ({places})", rows)
        # The last to close takes the write-ahead log away. One left would be applied to the copy.
        if any(it.exists() for it in database.with_side_files(target)[1:]):
            raise sqlite3.OperationalError("another program is reading the log")
        self._path.replace(target)
        database.sync_folder(target.parent)


@contextmanager
def drafted(original: Path, change: Callable[[sqlite3.Connection], None]) -> Iterator[Draft]:
    """A checked copy with the change made, and no trace of any row that was ever deleted."""
    path = original.with_name(database.DRAFT)
    database.remove(path)
    try:
        with closing(database.connect(path)) as db:
            with database.reading(original) as source:
                source.backup(db)
            draft = Draft(path, db)
            db.executescript("PRAGMA journal_mode = OFF; PRAGMA secure_delete = OFF")
            change(db)
            db.executescript("VACUUM; PRAGMA journal_mode = WAL")
            database.check(db)
            yield draft
    finally:
        database.remove(path)
