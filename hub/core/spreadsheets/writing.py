"""CSV for people to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from hub.core.spreadsheets.lookalikes import kept_as_text, kept_from_running

Cell = str | int | float | None


class Exact(str):
    """Text that a program will read back, such as an id, and so gets no apostrophe."""


def csv_bytes(
    header: Sequence[str], rows: Iterable[Sequence[Cell]], bare_start: bool = False
) -> bytes:
    """UTF-8 with a mark, without which Excel garbles every name that is not ASCII.

    ``bare_start`` is for a reader that keeps the mark, and then refuses a quotation mark after it.
    """
    file = io.StringIO()
    # Quoted, so that a spreadsheet which splits at semicolons cannot start a cell inside a name.
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(kept_from_running, header))
    writer.writerows([_as_text(cell) for cell in row] for row in rows)
    text = re.sub(r'^"([\w ]+)",', r"\1,", file.getvalue()) if bare_start else file.getvalue()
    return text.encode("utf-8-sig")


def _as_text(cell: Cell) -> Cell:
    if isinstance(cell, Exact):
        return kept_from_running(cell)
    return kept_as_text(cell) if isinstance(cell, str) else cell
