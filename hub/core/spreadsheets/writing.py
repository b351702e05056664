"""CSV for people to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence

from hub.core.spreadsheets.lookalikes import kept_as_text

Cell = str | int | float | None


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    """UTF-8 with a mark, without which Excel garbles every name that is not ASCII."""
    file = io.StringIO()
    # Quoted, so that a spreadsheet which splits at semicolons cannot start a cell inside a name.
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(header)
    writer.writerows([_as_text(cell) for cell in row] for row in rows)
    return file.getvalue().encode("utf-8-sig")


def _as_text(cell: Cell) -> Cell:
    return kept_as_text(cell) if isinstance(cell, str) else cell
