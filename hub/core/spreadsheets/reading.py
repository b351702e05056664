"""A spreadsheet file of any common kind, as rows of text. Its content says which kind."""

import csv
import io
import re
from dataclasses import dataclass, field

from charset_normalizer import from_bytes

from hub.core.spreadsheets import workbooks
from hub.errors import Invalid

# A free guess garbles short files, so any other must be named.
USUAL_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
ENCODINGS = {
    "utf_8": "Unicode (UTF-8)",
    "cp1252": "Western European (Windows)",
    "mac_roman": "Western European (old Mac)",
    "cp850": "Western European (DOS)",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp1258": "Vietnamese",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Chinese (simplified)",
    "cp950": "Chinese (traditional)",
}
DELIMITERS = "\t;,|"  # In a tie the earlier wins, since names hold commas.
MAX_LINES = 50_000


@dataclass(frozen=True)
class Row:
    """``number`` is the one that a spreadsheet shows beside it.

    ``line`` is a row of text before it was split. ``numeric`` is the columns in which a workbook
    holds a number, written like ``12.0``.
    """

    number: int
    cells: list[str]
    line: str = field(default="", compare=False)
    numeric: frozenset[int] = field(default=frozenset(), compare=False)

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def read_sheets(raw: bytes, encoding: str | None = None) -> list[list[Row]]:
    """Each visible sheet's rows, without the blank ones. Text has one sheet."""
    if raw.startswith(b"\xd0\xcf\x11\xe0"):
        raise Invalid("That is an old xls file, or has a password; save it as plain xlsx or CSV.")
    if raw.startswith(b"PK\x03\x04"):
        return [_stored_rows(sheet) for sheet in workbooks.read(raw)]
    return [_delimited_rows(_text(raw, encoding))]


def _stored_rows(sheet: workbooks.Grid) -> list[Row]:
    rows = []
    for number, values in enumerate(sheet, start=1):
        if any(cells := [str(value).strip() for value in values]):
            numeric = frozenset(n for n, value in enumerate(values) if type(value) in (int, float))
            rows.append(Row(number, cells, numeric=numeric))
    return rows


def _text(raw: bytes, encoding: str | None) -> str:
    if encoding and encoding not in ENCODINGS:
        raise Invalid(f"There is no encoding {encoding[:40]!r}; use one of {', '.join(ENCODINGS)}.")
    allowed = [encoding] if encoding else USUAL_ENCODINGS
    match = from_bytes(raw, cp_isolation=allowed, threshold=1.0).best()
    if match is None or "\0" in str(match):
        raise Invalid(
            "That file is not xlsx, ods or text in the expected encoding; "
            "name its encoding, or save it as xlsx or CSV (UTF-8)."
        )
    return str(match)


def _delimited_rows(text: str) -> list[Row]:
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise Invalid(f"That file has over {MAX_LINES:,} lines; save only the list.")
    if hint := re.match(r'"?sep=([^\w"\r\n])"?\1*(\r\n|\r|\n)', text, re.IGNORECASE):
        delimiter, text = hint[1], text[hint.end() :]  # Excel obeys this line, and hides it.
    else:
        delimiter = max(DELIMITERS, key=lambda it: _rows_split(text[:20_000], it))
    *records, (last, _) = _records(text + "\n\n", delimiter)
    if last:  # Only an open quotation swallows the blank line that was added.
        raise Invalid(
            f"Row {len(records) + 1} opens a quotation mark and never shuts it; remove it."
        )
    return [
        Row(number, [cell.strip() for cell in cells], line.strip())
        for number, (cells, line) in enumerate(records, start=1)
        if any(cell.strip() for cell in cells)
    ]


def _rows_split(text: str, delimiter: str) -> int:
    return sum(len(cells) > 1 for cells, _ in _records(text, delimiter))


def _records(text: str, delimiter: str) -> list[tuple[list[str], str]]:
    """Each row's cells, and the line on which it ends."""
    lines = io.StringIO(text, newline="").readlines()
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != " ")
    try:
        return [(cells, lines[reader.line_num - 1]) for cells in reader]
    except csv.Error as error:
        raise Invalid(f"That file cannot be read as CSV ({error}); save it again.") from None
