"""Opening the log as a hub starts: it is checked and upgraded, or the hub says why it cannot be."""

import sqlite3
from pathlib import Path

from hub.core.log import database, schema
from hub.core.log.backups import UPGRADE, Backups
from hub.errors import CannotStart


def open_log(path: Path, backups: Backups | None) -> sqlite3.Connection:
    try:
        return _open(path, backups)
    except database.TooNew:
        raise CannotStart(
            "log_too_new", f"{path} was saved by a newer Rulecraft; upgrade to open it."
        ) from None
    except (OSError, sqlite3.Error) as error:
        if database.is_full(path, error) and not isinstance(error, database.Damaged):
            raise database.cannot_start_on_full_disk(path.parent) from None
        if database.is_damage(error):
            raise CannotStart.of(database.damage(path, error)) from None
        raise CannotStart(
            "log_unusable",
            f"Cannot open {path} ({error}); check its owner and its disk, or use another --data.",
        ) from None


def _open(path: Path, backups: Backups | None) -> sqlite3.Connection:
    """Nothing is opened for writing until it has been checked."""
    if backups and not _is_new(path, backups):
        with database.reading(path) as db:
            database.check(db)
            if schema.format_of(db) < schema.current_format():
                backups.make(UPGRADE)
    db = database.connect(path)
    db.execute("PRAGMA journal_mode = WAL")
    schema.upgrade(db)
    return db


def _is_new(path: Path, backups: Backups) -> bool:
    """Beside backups or a write-ahead log, an empty database is one that has been lost."""
    if backups.listed():
        return False
    if not database.size(path):
        return not database.size(path.with_name(f"{path.name}-wal"))
    with database.reading(path) as db:  # The first start may have been cut short.
        return not (schema.format_of(db) or db.execute("SELECT 1 FROM sqlite_master").fetchone())
