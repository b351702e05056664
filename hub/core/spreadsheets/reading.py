"""A spreadsheet file of any common kind, as rows of text. Its content says which kind."""

import csv
import io
import re

from hub.core.spreadsheets import marked_up_tables, workbooks
from hub.core.spreadsheets.rows import Row
from hub.errors import Invalid
from hub.words import N_, _, decimal, listed

# A free guess garbles short files, so any other must be named.
USUAL_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
ENCODINGS = {
    "utf_8": N_("Unicode (UTF-8)"),
    "cp1252": N_("Western European (Windows)"),
    "mac_roman": N_("Western European (old Mac)"),
    "cp850": N_("Western European (DOS)"),
    "cp1250": N_("Central European"),
    "cp1257": N_("Baltic"),
    "cp1251": N_("Cyrillic"),
    "cp1253": N_("Greek"),
    "cp1254": N_("Turkish"),
    "cp1255": N_("Hebrew"),
    "cp1256": N_("Arabic"),
    "cp874": N_("Thai"),
    "cp1258": N_("Vietnamese"),
    "cp932": N_("Japanese"),
    "cp949": N_("Korean"),
    "gb18030": N_("Chinese (simplified)"),
    "cp950": N_("Chinese (traditional)"),
}
DELIMITERS = "\t;,|"  # In a tie the earlier wins, since names hold commas.
MAX_LINES = 50_000


def read_sheets(raw: bytes, encoding: str | None = None) -> list[list[Row]]:
    """Each visible sheet's rows, without the blank ones. Text has one sheet."""
    if raw.startswith((workbooks.ZIP, workbooks.COMPOUND_FILE)):
        return workbooks.read(raw)
    text = _text(raw, encoding)
    return marked_up_tables.read(text) or [_delimited_rows(text)]


def _text(raw: bytes, encoding: str | None) -> str:
    if encoding and encoding not in ENCODINGS:
        raise Invalid(
            "no_such_encoding",
            _(
                "There is no encoding %(name)s; use one of %(encodings)s.",
                name=repr(encoding[:40]),
                encodings=listed(ENCODINGS, "unit"),
            ),
        )
    from charset_normalizer import from_bytes  # Here, since most hubs are given no file.

    allowed = [encoding] if encoding else USUAL_ENCODINGS
    match = from_bytes(raw, cp_isolation=allowed, threshold=1.0).best()
    if match is None or "\0" in str(match):
        raise Invalid(
            "wrong_encoding",
            _(
                "That file is not xlsx, xls, ods or text in the expected encoding; "
                "name its encoding, or save it as xlsx or CSV (UTF-8)."
            ),
        )
    return str(match)


def _delimited_rows(text: str) -> list[Row]:
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise Invalid(
            "file_too_large",
            _("That file has over %(most)s lines; save only the list.", most=decimal(MAX_LINES)),
        )
    if hint := re.match(r'"?sep=([^\w"\r\n])"?\1*(\r\n|\r|\n)', text, re.IGNORECASE):
        delimiter, text = hint[1], text[hint.end() :]  # Excel obeys this line, and hides it.
    else:
        delimiter = max(DELIMITERS, key=lambda it: _rows_split(text[:20_000], it))
    *records, (last, _line) = _records(text + "\n\n", delimiter)
    if last:  # Only an open quotation swallows the blank line that was added.
        raise Invalid(
            "open_quotation",
            _(
                "Row %(number)s opens a quotation mark and never shuts it; remove it.",
                number=len(records) + 1,
            ),
        )
    return [
        Row(number, [cell.strip() for cell in cells], line.strip())
        for number, (cells, line) in enumerate(records, start=1)
        if any(cell.strip() for cell in cells)
    ]


def _rows_split(text: str, delimiter: str) -> int:
    return sum(len(cells) > 1 for cells, _line in _records(text, delimiter))


def _records(text: str, delimiter: str) -> list[tuple[list[str], str]]:
    """Each row's cells, and the line on which it ends."""
    lines = io.StringIO(text, newline="").readlines()
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != " ")
    try:
        return [(cells, lines[reader.line_num - 1]) for cells in reader]
    except csv.Error as error:
        raise Invalid(
            "damaged_file",
            _("That file cannot be read as CSV (%(why)s); save it again.", why=error),
        ) from None
