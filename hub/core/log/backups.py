"""Numbered copies of the database, in a folder beside it (docs/running/faults.md)."""

import logging
import re
import sqlite3
import threading
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from hub.core.log import database, erasing
from hub.errors import StorageFailed
from hub.messages import LABELS, Message, Phrase
from hub.words import language, minutes_and_seconds

log = logging.getLogger(__name__)

FOLDER = "backups"
# All the copies that rotate stay under this many times the database, or under the allowance.
MOST_TIMES = 3
ALLOWANCE_BYTES = 6_000_000
# The counter in a copy that says when it was made, by the hub's wall clock.
COPIED_AT = "copied_at"
FILE_NAME = re.compile(r"([0-9]{6,})-([a-z-]+)\.db")


@dataclass(frozen=True)
class Occasion:
    """Each keeps its own newest copies, so that a run of one kind pushes out no other."""

    key: str
    when: Phrase
    kept: int | None

    @property
    def words(self) -> str:
        return str(self.when())


START = Occasion("start", Phrase("backup_start", "at a start"), 5)
ROUTINE = Occasion("routine", Phrase("backup_routine", "during play"), 10)
NEW_GAME = Occasion("new-game", Phrase("backup_new_game", "before a new game"), 5)
DELETION = Occasion("deletion", Phrase("backup_deletion", "before a deletion"), 5)
OVERRULING = Occasion("kit", Phrase("backup_kit", "before the kit was overruled"), 5)
UPGRADE = Occasion("upgrade", Phrase("backup_upgrade", "before an upgrade"), 5)
# Whoever tries one backup after another must still be able to go back to where they began.
RESTORE = Occasion("restore", Phrase("backup_restore", "before a restore"), None)
SET_ASIDE = Occasion("set-aside", Phrase("backup_set_aside", "set aside by a restore"), None)
OCCASIONS = {
    it.key: it
    for it in (START, ROUTINE, NEW_GAME, DELETION, OVERRULING, UPGRADE, RESTORE, SET_ASIDE)
}
FAILED = Phrase(
    "backup_failed",
    "The hub could not make a backup %(when)s (%(why)s); "
    "free some space on the disk that holds its data folder.",
)
RESTORED = Phrase(
    "restored",
    "The hub was restored from a backup made at %(date)s by its own clock, %(clock)s into this "
    "game, after %(num)s duel. Whatever came later is gone: ask who played, and enter those duels.",
    "The hub was restored from a backup made at %(date)s by its own clock, %(clock)s into this "
    "game, after %(num)s duels. Whatever came later is gone: ask who played, and "
    "enter those duels.",
)
REFUSED = Phrase(
    "backup_refused",
    "The hub could not make a backup %(when)s (%(why)s); "
    "check that it may write to its data folder.",
)


@dataclass(frozen=True)
class Backup:
    number: int
    occasion: Occasion
    path: Path


class Backups:
    """Any thread may call it. It reads by a connection of its own, so no commit waits for it."""

    def __init__(self, original: Path) -> None:
        self.original = original
        self.folder = original.parent / FOLDER
        self.lock = threading.Lock()  # Never take it under the room's.

    def listed(self) -> list[Backup]:
        """Oldest first, by number: an offline hub's dates mean nothing."""
        names = (FILE_NAME.fullmatch(path.name) for path in self.folder.glob("*.db"))
        found = [
            Backup(int(name[1]), OCCASIONS[name[2]], self.folder / name[0])
            for name in names
            if name and name[2] in OCCASIONS
        ]
        return sorted(found, key=lambda it: it.number)

    def make(self, occasion: Occasion) -> Backup:
        with self.lock:
            try:
                backup = self._next(occasion)
                with (
                    database.reading(self.original) as source,
                    database.replacing(backup.path, source) as copy,
                ):
                    note_as_copy(copy, time.time())
                self._rotate(occasion)
            except (OSError, sqlite3.Error) as error:
                if database.is_damage(error):
                    raise StorageFailed.of(database.damage(self.original, error)) from None
                phrase = FAILED if database.is_full(self.folder, error) else REFUSED
                raise StorageFailed.of(phrase(when=occasion.when(), why=str(error))) from None
        log.info("Made backup %d, %s.", backup.number, occasion.words)
        return backup

    def set_aside(self) -> Backup | None:
        """Move a database that cannot be copied, byte for byte and with its side files."""
        files = database.with_side_files(self.original)
        if not any(map(database.size, files)):
            return None
        kept = self._next(SET_ASIDE)
        kept.path.touch(mode=0o600)  # Side files are found by it, even if they are all there is.
        for file, target in zip(files, database.with_side_files(kept.path), strict=True):
            if file.exists():
                file.replace(target)
        database.sync_folder(self.folder)
        return kept

    def erase(self, erasure: erasing.Erasure) -> None:
        """A copy that cannot be cleaned goes whole, since nobody can tell what it holds."""
        with self.lock:
            for folder in (self.folder, self.original.parent):
                database.remove(folder / database.DRAFT)
            for backup in self.listed():
                if backup.occasion == SET_ASIDE or not _cleaned(backup.path, erasure):
                    database.remove(backup.path)
            if self.folder.exists():
                database.sync_folder(self.folder)

    def _next(self, occasion: Occasion) -> Backup:
        self.folder.mkdir(mode=0o700, exist_ok=True)
        number = max((it.number for it in self.listed()), default=0) + 1
        return Backup(number, occasion, self.folder / f"{number:06}-{occasion.key}.db")

    def _rotate(self, occasion: Occasion) -> None:
        if occasion.kept:
            for old in [it for it in self.listed() if it.occasion == occasion][: -occasion.kept]:
                database.remove(old.path)
        spare = max(MOST_TIMES * database.size(self.original), ALLOWANCE_BYTES)
        for place, backup in enumerate(_by_worth(self.listed())):
            spare -= database.size(backup.path)
            if spare <= 0 and place >= 2:
                database.remove(backup.path)


def note_as_copy(copy: sqlite3.Connection, made_at: float) -> None:
    """However it is put back, a hub that starts from it can then say so."""
    with copy:
        copy.execute("INSERT OR IGNORE INTO counters VALUES (?, ?)", (COPIED_AT, int(made_at)))


def restored(made_at: int, clock_ms: int, duels: int) -> Message:
    date = time.strftime("%Y-%m-%d %H:%M", time.localtime(made_at))
    return RESTORED(date=date, clock=minutes_and_seconds(clock_ms), num=duels)


def _date_in_words(stored: str) -> str:
    from babel.dates import format_datetime  # Here, since few hubs ever show one.

    return format_datetime(datetime.fromisoformat(stored), "short", locale=language().locale)


LABELS["date"] = _date_in_words


def _by_worth(backups: list[Backup]) -> list[Backup]:
    """The newest timed one and the newest before a change; each kind's newest; then the rest."""
    newest_first = [it for it in reversed(backups) if it.occasion.kept]
    of_sort = {it.occasion in (START, ROUTINE): it for it in reversed(newest_first)}
    of_kind = {it.occasion: it for it in reversed(newest_first)}
    firsts = {*of_sort.values()}, {*of_kind.values()}
    return sorted(newest_first, key=lambda it: [it not in chosen for chosen in firsts])


def _cleaned(path: Path, erasure: erasing.Erasure) -> bool:
    with suppress(OSError, sqlite3.Error), closing(database.in_memory(path)) as copy:
        if erasing.repeat_in(copy, erasure):
            database.write(path, copy)
            return True
    return False
