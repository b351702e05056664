"""Database files as wholes: opening, checking and copying them, and saying what is wrong."""

import errno
import os
import shlex
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from hub.core.log import schema
from hub.errors import CannotStart
from hub.messages import Message, Phrase

MEMORY = Path(":memory:")
DRAFT = "draft.part"
FULL_BYTES = 65_536
# What SQLite keeps beside a database, and would apply to any other that took its name.
SIDE_FILES = ("-wal", "-shm", "-journal")
# A plain error is what a missing table or column gives.
_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_DAMAGED = Phrase(
    "log_damaged",
    "Cannot open %(path)s, which is damaged (%(why)s); with the hub stopped, put back a copy by "
    "running: %(command)s",
)


class Damaged(sqlite3.DatabaseError):
    """Damage that SQLite does not report by itself."""


class TooNew(sqlite3.DatabaseError):
    """A format that this release does not know."""


def is_damage(error: BaseException) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # The low byte is the kind.
    return isinstance(error, Damaged) or code in _DAMAGE_CODES


def damage(path: Path, why: object) -> Message:
    """``why`` is for whoever mends the file, and stays in English, as SQLite's own reasons do."""
    command = f"rulecraft restore --data {shlex.quote(str(path.parent))}"
    return _DAMAGED(path=str(path), why=str(why), command=command)


def is_full(path: Path, error: BaseException) -> bool:
    """SQLite reports a full disk in several ways, so the disk itself is asked too."""
    if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_FULL:
        return True
    if getattr(error, "errno", 0) in (errno.ENOSPC, errno.EDQUOT):
        return True
    with suppress(OSError):
        return shutil.disk_usage(path.parent).free < FULL_BYTES
    return False


def cannot_start_on_full_disk(folder: Path) -> CannotStart:
    return CannotStart(
        "disk_full",
        f"The disk that holds {folder} is full; free some space on it, and start again. "
        "Nothing is lost, so do not restore.",
    )


def with_side_files(path: Path) -> list[Path]:
    return [path.with_name(path.name + ending) for ending in ("", *SIDE_FILES)]


def remove(path: Path) -> None:
    for file in with_side_files(path):
        file.unlink(missing_ok=True)


def size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def connect(path: Path) -> sqlite3.Connection:
    """For writing. SQLite gives its side files the mode of the database."""
    if path != MEMORY and not path.exists():
        path.touch(mode=0o600)
    db = sqlite3.connect(path, check_same_thread=False)
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA secure_delete = ON")
    db.execute("PRAGMA temp_store = MEMORY")  # No copy outside the data folder.
    return db


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """Leaves the file and its write-ahead log as they are, however damaged."""
    if not size(path):  # SQLite would take it for a new one, and delete its write-ahead log.
        raise Damaged("it is empty" if path.exists() else "it is missing")
    # A crash while a database first turns to WAL leaves a journal, which only a writer can undo.
    mode = "rw" if size(path.with_name(f"{path.name}-journal")) else "ro"
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode={mode}", uri=True)) as db:
        yield db


def check(db: sqlite3.Connection) -> None:
    """All of the work is SQLite's, which lets other threads run meanwhile."""
    if schema.format_of(db) > schema.current_format():
        raise TooNew("it was saved by a newer Rulecraft")
    if schema.format_of(db) < 1:
        raise Damaged("it holds no game")
    if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise Damaged("it has a bad page")
    if bad := db.execute("SELECT id FROM events WHERE NOT json_valid(data) LIMIT 1").fetchone():
        raise Damaged(f"event {bad[0]} cannot be read")
    if schema.format_of(db) > 1 and any(
        not isinstance(data, bytes) or zlib.crc32(data) != crc
        for crc, data in db.execute("SELECT crc, data FROM packs")
    ):
        raise Damaged("a finished game cannot be read")


def in_memory(path: Path) -> sqlite3.Connection:
    """A checked copy in the current format, to read or change at will."""
    copy = connect(MEMORY)
    try:
        with reading(path) as source:
            check(source)
            source.backup(copy)
        schema.upgrade(copy)
    except BaseException:
        copy.close()
        raise
    return copy


@contextmanager
def replacing(target: Path, source: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    """Inside the block a checked copy is ready on disk. After it, that is ``target``."""
    draft = target.with_name(DRAFT)
    remove(draft)
    try:
        with closing(connect(draft)) as copy:
            source.backup(copy)  # In one step, so it is of one moment.
            copy.execute("PRAGMA journal_mode = DELETE")  # One file, to carry anywhere.
            check(copy)
            yield copy
        draft.replace(target)
        sync_folder(target.parent)
    finally:
        remove(draft)


def write(target: Path, source: sqlite3.Connection) -> None:
    with replacing(target, source):
        pass


def sync_folder(folder: Path) -> None:
    """Make renames and removals outlast a power cut. Windows cannot open a folder."""
    with suppress(PermissionError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
