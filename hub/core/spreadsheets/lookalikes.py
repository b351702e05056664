"""Names that a spreadsheet would take for a number, date, truth value or error, quoted or not."""

import re

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_LOOKALIKE = re.compile(rf"\W*\d.*|#.*|true|false|{_MONTH}[ ./-]*\d[\W\d]*", re.IGNORECASE)


def kept_as_text(name: str) -> str:
    """With an apostrophe, 007 does not become 7, nor "May 5" a date."""
    return f"'{name}" if _LOOKALIKE.fullmatch(name) else name
