"""The data folder: its lock, its privacy, and the passwords kept in it."""

import logging
import os
import secrets
import stat
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import BaseModel, Field, ValidationError

from hub.core.log import backups, database
from hub.errors import CannotStart

log = logging.getLogger(__name__)

MODERATOR_PASSWORD = "RULECRAFT_MODERATOR_PASSWORD"
NODE_PASSWORD = "RULECRAFT_NODE_PASSWORD"


def _made_up_password() -> str:
    """Easy to read out and type on a phone: no capitals, and no characters that look alike."""
    letters = "abcdefghjkmnpqrstuvwxyz23456789"
    return "-".join("".join(secrets.choice(letters) for _ in range(4)) for _ in range(3))


class Passwords(BaseModel, frozen=True):
    moderator: str = Field(default_factory=_made_up_password, min_length=1, repr=False)
    node: str = Field(default_factory=_made_up_password, min_length=1, repr=False)
    cookie_key: str = Field(default_factory=secrets.token_hex, min_length=1, repr=False)


class DataFolder:
    """Nothing is written until ``claim``, so a start that fails leaves no trace."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.log_file = path / "rulecraft.db"
        self.run_log_file = path / "hub.log"
        self.passwords_file = path / "passwords.json"
        self._lock = FileLock(path / "hub.lock", timeout=0, mode=0o600, thread_local=False)
        self._kept = self._read_passwords()

    @property
    def passwords(self) -> Passwords:
        """Those in the environment win, and are never written down."""
        given = {"moderator": os.getenv(MODERATOR_PASSWORD), "node": os.getenv(NODE_PASSWORD)}
        return self._kept.model_copy(update={name: text for name, text in given.items() if text})

    def claim(self) -> None:
        if not self.lock():
            raise CannotStart(
                "data_folder_in_use",
                f"Another hub is using {self.path}; stop it, or use another --data.",
            )
        try:
            self._write_passwords()
        except OSError as error:
            raise self._unusable(error) from None

    def lock(self) -> bool:
        """Take the folder and make it private. False if a hub has it."""
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            if self.path.stat().st_mode & stat.S_ISVTX:  # Such as /tmp, which must stay open.
                raise CannotStart(
                    "data_folder_shared",
                    f"{self.path} is shared by all users; give --data a folder of its own.",
                )
            self._lock.acquire()
        except Timeout:
            return False
        except OSError as error:
            raise self._unusable(error) from None
        self._make_private()
        return True

    def release(self) -> None:
        self._lock.release()

    def _make_private(self) -> None:
        """A folder that was made by hand or copied here has whatever modes that gave it."""
        ours = [
            self.path,
            self.passwords_file,
            Path(self._lock.lock_file),
            *database.with_side_files(self.log_file),
            *self.path.glob(f"{self.run_log_file.name}*"),
            self.path / backups.FOLDER,
            *self.path.glob(f"{backups.FOLDER}/*"),
        ]
        try:
            for path in filter(Path.exists, ours):
                path.chmod(0o700 if path.is_dir() else 0o600)
        except OSError as error:  # Some disks have no modes, and that is no reason not to play.
            log.warning(
                "Cannot make %s private (%s); keep the game in a folder that you own.",
                error.filename,
                error.strerror,
            )

    def _read_passwords(self) -> Passwords:
        try:
            return Passwords.model_validate_json(self.passwords_file.read_bytes())
        except FileNotFoundError:
            return Passwords()
        except OSError as error:
            raise self._unusable(error) from None
        except ValidationError:
            raise CannotStart(
                "passwords_damaged",
                f"{self.passwords_file} is damaged; delete it, and the hub makes new passwords.",
            ) from None

    def _write_passwords(self) -> None:
        draft = self.passwords_file.with_suffix(".new")
        draft.touch(mode=0o600)
        with draft.open("w", encoding="utf-8") as file:
            file.write(self._kept.model_dump_json(indent=2))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self.passwords_file)

    def _unusable(self, error: OSError) -> CannotStart:
        if database.is_full(self.log_file, error):
            return database.cannot_start_on_full_disk(self.path)
        return CannotStart(
            "data_folder_unusable",
            f"Cannot use {self.path} ({error.strerror}); name another --data folder.",
        )
