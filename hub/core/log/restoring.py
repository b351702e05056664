"""Looking into backups, and putting one back while the hub is stopped."""

import shlex
import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from hub.core.log import archive, database
from hub.core.log.backups import NEW_GAME, RESTORE, SET_ASIDE, Backup, Backups, note_as_copy
from hub.core.log.erasing import PRESENT_GAME
from hub.core.log.folder import DataFolder
from hub.core.log.log import Log
from hub.core.room import Room
from hub.errors import NotFound, NotNow, StorageFailed
from hub.words import count


@dataclass(frozen=True)
class Contents:
    """``words`` say what a file holds, or else what is wrong with it. They name nobody."""

    is_sound: bool
    words: str


@dataclass(frozen=True)
class Restored:
    source: str
    contents: Contents
    kept: Backup | None


def contents(path: Path) -> Contents:
    """A file is sound if a hub would start from it."""
    try:
        with closing(Log.copy_of(path)) as log:
            events = log.length()
            return Contents(True, _described(Room(log, monotonic=lambda: 0), events))
    except StorageFailed:
        return Contents(False, "damaged")
    except (OSError, sqlite3.Error) as error:
        return Contents(False, "damaged" if database.is_damage(error) else str(error))


def command_to_go_back(room: Room) -> str | None:
    """What undoes the start of this game, if the last game and a backup of its end are kept.

    It names that backup, since the newest soon holds the new game.
    """
    with room.looking():
        last, backups = room.log.archive().get(room.game_number - 1), room.log.backups
    if not last or not backups:
        return None
    for it in reversed(backups.listed()):
        # After a restore, the newest of these is of a game that has been taken back.
        if it.occasion == NEW_GAME and _game_in(it.path) == last.stream:
            folder = shlex.quote(str(backups.original.parent.absolute()))
            return f"rulecraft restore --data {folder} {it.number}"
    return None


def _game_in(path: Path) -> str | None:
    with suppress(OSError, sqlite3.Error), database.reading(path) as db:
        return str(db.execute(PRESENT_GAME).fetchone()[0])
    return None


def restore(folder: DataFolder, wanted: str | None) -> Restored:
    """``wanted`` is a backup's number or name, or any database file."""
    backups = Backups(folder.log_file)
    if not folder.path.exists():
        _choose(backups, wanted)  # A refusal makes no folder.
    if not folder.lock():
        raise NotNow(
            "data_folder_in_use", f"A hub is running on {folder.path}; stop it, then restore."
        )
    try:
        source, path, found = _choose(backups, wanted)
        with closing(Log.copy_of(path)) as copy, copy.replacing(folder.log_file) as draft:
            note_as_copy(draft, path.stat().st_mtime)  # Format 1's backups have no note.
            kept = _keep(backups)
        return Restored(source, found, kept)
    except (OSError, sqlite3.Error) as error:
        remedy = (
            "free some space" if database.is_full(folder.log_file, error) else "check its owner"
        )
        raise StorageFailed(
            "restore_failed",
            f"Cannot restore into {folder.path} ({error}); {remedy}, and try again.",
        ) from None
    finally:
        folder.release()


def _choose(backups: Backups, wanted: str | None) -> tuple[str, Path, Contents]:
    if wanted is None:
        # What a restore replaced comes last, so that restoring twice does not undo it.
        for it in sorted(backups.listed(), key=lambda it: (it.occasion == RESTORE, -it.number)):
            if it.occasion != SET_ASIDE and (found := contents(it.path)).is_sound:
                return f"backup {it.number}", it.path, found
        raise NotFound(
            "no_sound_backup",
            f"There is no sound backup in {backups.folder}; name a copy of the database, "
            "or give the hub another --data folder to start afresh.",
        )
    source, path = wanted, Path(wanted)
    for it in backups.listed():
        if wanted.lstrip("0") in (str(it.number), it.path.name.lstrip("0")):
            source, path = f"backup {it.number}", it.path
    if not path.is_file():
        raise NotFound(
            "no_such_backup",
            f"There is no backup {wanted!r}; see them with rulecraft restore --list.",
        )
    if not (found := contents(path)).is_sound:
        raise NotNow(
            "backup_unsound",
            f"Cannot restore {source} ({found.words}); choose one from rulecraft restore --list.",
        )
    return source, path, found


def _keep(backups: Backups) -> Backup | None:
    """Afterwards no side file is left, which SQLite would apply to the restored database."""
    is_sound = contents(backups.original).is_sound
    kept = backups.make(RESTORE) if is_sound else backups.set_aside()
    for file in database.with_side_files(backups.original)[1:]:
        file.unlink(missing_ok=True)
    database.sync_folder(backups.original.parent)
    return kept


def _described(room: Room, events: int) -> str:
    *past, present = archive.listed(room)
    of_host, *of_others = (it.summary(room) for it in room.games.all)
    counts = [
        of_host,
        count(len(room.kit.real_tags), "tag"),
        count(len(past), "past game") if past else "",
        *of_others,
        count(events, "event"),
    ]
    return f"game {present.number}, {', '.join(filter(None, counts))}"
