"""What the hub reports as it runs: to the terminal, and to a small file for the support bundle.

One record never passes for two, and none can steer a terminal.
"""

import io
import logging
import os
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from hub.errors import CannotStart, StorageFailed

MAX_BYTES = 250_000
OLDER_FILES = 2
MAX_LINE = 2000
OUR_PACKAGES = ("hub", "table_node")


def to_terminal() -> None:
    handler = logging.StreamHandler()
    handler.setLevel(logging.WARNING)
    handler.setFormatter(_ForTerminal())
    logging.basicConfig(handlers=[handler])


@contextmanager
def to_file(path: Path) -> Iterator[None]:
    handler = _PrivateFile(path, maxBytes=MAX_BYTES, backupCount=OLDER_FILES, delay=True)
    handler.setFormatter(_ForFile())
    logging.getLogger("hub").setLevel(logging.INFO)
    logging.getLogger().addHandler(handler)
    try:
        yield
    except (CannotStart, StorageFailed) as error:
        logging.getLogger(__name__).info("%s", error)  # The command itself tells the terminal.
        raise
    finally:
        logging.getLogger().removeHandler(handler)
        handler.close()


def read(path: Path) -> str:
    """Oldest line first."""
    files = [*(Path(f"{path}.{n}") for n in range(OLDER_FILES, 0, -1)), path]
    return "".join(it.read_text("utf-8", errors="replace") for it in files if it.exists())


class _PrivateFile(RotatingFileHandler):
    def _open(self) -> io.TextIOWrapper:
        descriptor = os.open(self.baseFilename, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
        return os.fdopen(descriptor, "a", encoding="utf-8")

    def handleError(self, record: logging.LogRecord) -> None:
        """A full disk is reported by whatever else it stops, and without a traceback."""

    def close(self) -> None:
        with suppress(OSError):
            super().close()


class _ForTerminal(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        error = _error_of(record)
        # Flask's own line quotes the address of the request, which may hold a code.
        said = _origin(record) if error and not _is_ours(record) else record.getMessage()
        details = "".join(traceback.format_exception(error)).split("\n")[:-1] if error else []
        return _lines(said, details)


class _ForFile(logging.Formatter):
    """The file is sent to strangers, and outlasts a deleted game. So it takes only the hub's own
    sentences: an exception's text or a library's may quote a name, a bid or a code.
    """

    def format(self, record: logging.LogRecord) -> str:
        said = _origin(record)
        if _is_ours(record):
            args = record.args
            if isinstance(args, tuple):
                args = tuple(map(_unquoted, args))
            said = str(_unquoted(record.msg)) % args if args else str(_unquoted(record.msg))
        details = []
        if error := _error_of(record):
            frames = traceback.extract_tb(error.__traceback__)
            details = [f"{_short(it.filename)}:{it.lineno} in {it.name}" for it in frames]
            details.append(type(error).__name__)
        stamp = f"{self.formatTime(record)} +{record.relativeCreated / 1000:.1f}s"
        return _lines(f"{stamp} {record.levelname} {said}", details)


def _error_of(record: logging.LogRecord) -> BaseException | None:
    return record.exc_info[1] if record.exc_info else None


def _is_ours(record: logging.LogRecord) -> bool:
    """Flask logs under the application's name, so that alone does not tell."""
    return record.name.partition(".")[0] in OUR_PACKAGES and record.funcName != "log_exception"


def _origin(record: logging.LogRecord) -> str:
    return f"A fault was reported at {_short(record.pathname)}:{record.lineno}."


def _unquoted(value: object) -> object:
    is_about_the_machine = isinstance(value, CannotStart | StorageFailed | OSError)
    is_error = isinstance(value, BaseException)
    return type(value).__name__ if is_error and not is_about_the_machine else value


def _short(file: str) -> str:
    return "/".join(Path(file).parts[-3:])


def _lines(first: str, details: list[str]) -> str:
    """Only the first begins at the margin."""
    return "\n    ".join(map(_escaped, [first, *details]))


def _escaped(line: str) -> str:
    return "".join(it if it.isprintable() else ascii(it)[1:-1] for it in line[:MAX_LINE])
