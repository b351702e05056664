"""xlsx, xls and ods files, read by a process of their own that is ended if it grows or lingers.

The library fills in every cell up to the last one used, and copies a shared text into each cell
that names it. So a tiny file can ask for gigabytes, and failing to get them aborts the process.
"""

import json
import re
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil

from hub.core.spreadsheets.rows import Row
from hub.errors import Invalid
from hub.words import _, decimal

ZIP, COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MAX_CELLS = 500_000
MAX_CHARACTERS = 2_000_000
MAX_MEMORY_MB = 150
MAX_SECONDS = 8
GLANCE_S = 0.005

_READER = Path(__file__).with_name("workbook_reader.py")
# What is said when the system, or the library itself, will not give that much at once.
_REFUSED_MEMORY = re.compile(rb"memory allocation|MemoryError|limit exceeded")
_one_at_a_time = threading.Lock()


def read(raw: bytes) -> list[list[Row]]:
    with _one_at_a_time:
        output = _run_reader(raw)
    if not output:
        raise _unreadable(raw)
    answer = json.loads(output)
    if "extent" in answer:
        raise too_many_cells(*answer["extent"])
    if "characters" in answer:
        raise Invalid(
            "file_too_large",
            _(
                "That spreadsheet holds over %(most)s characters; "
                "copy only the list into a new one.",
                most=decimal(MAX_CHARACTERS),
            ),
        )
    return [
        [Row(number, cells, numeric=frozenset(numeric)) for number, cells, numeric in sheet]
        for sheet in answer["sheets"]
    ]


def too_many_cells(row: int, column: int) -> Invalid:
    return Invalid(
        "file_too_large",
        _(
            "That spreadsheet spans over %(most)s cells, out to row %(row)s and "
            "column %(column)s; copy only the list into a new one.",
            most=decimal(MAX_CELLS),
            row=row,
            column=column,
        ),
    )


def _run_reader(raw: bytes) -> bytes:
    """Empty if the reader could make nothing of the file."""
    # Without -P, this folder's numbers.py would hide the standard library's.
    command = [sys.executable, "-P", str(_READER), str(MAX_CELLS), str(MAX_CHARACTERS)]
    deadline = time.monotonic() + MAX_SECONDS
    with tempfile.TemporaryFile() as file:
        file.write(raw)
        file.seek(0)
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=file, stdout=pipe, stderr=pipe) as reader:
            try:
                while time.monotonic() < deadline and _megabytes(reader.pid) <= MAX_MEMORY_MB:
                    with suppress(subprocess.TimeoutExpired):
                        output, complaint = reader.communicate(timeout=GLANCE_S)
                        if not _REFUSED_MEMORY.search(complaint):
                            return output if reader.returncode == 0 else b""
                        break
            finally:
                reader.kill()
    raise Invalid(
        "file_too_large",
        _(
            "That spreadsheet takes over %(megabytes)s MB or %(seconds)s seconds to open, as one "
            "does with a stray cell far from the rest, or a long text in many cells; "
            "copy only the list into a new one.",
            megabytes=MAX_MEMORY_MB,
            seconds=MAX_SECONDS,
        ),
    )


def _megabytes(pid: int) -> float:
    """Watched from outside, since only Linux lets a process cap its own memory."""
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        # On Windows, a virtual environment's python only launches the real one.
        family = [process, *process.children()] if sys.platform == "win32" else [process]
        return float(sum(it.memory_info().rss for it in family)) / 1_000_000
    return 0


def _unreadable(raw: bytes) -> Invalid:
    if raw.startswith(COMPOUND_FILE):
        return Invalid(
            "old_or_locked_spreadsheet",
            _(
                "That file has a password, is damaged, or is no spreadsheet; "
                "save it as plain xlsx or CSV."
            ),
        )
    return Invalid(
        "damaged_file",
        _("That file is damaged, or is not xlsx or ods; save it again as one of them, or as CSV."),
    )
