"""Text that a spreadsheet would run, or take for a number, date, truth value or error.

Quotation marks do not stop it. An apostrophe does, but shows, so no other text gets one.
"""

import re

_MONTH = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|"
    "oct(ober)?|nov(ember)?|dec(ember)?"
)
_MARK = r"[\s.,:/()%$£¥\N{EURO-CURRENCY SIGN}-\N{BITCOIN SIGN}+-]"
_FIGURES = rf"(?:\d|{_MARK})*+"
_LOOKALIKE = re.compile(
    r"\s*[-=+@].*|true|false|#(n/a|(div/0|null|num|ref|value|spill|calc)!|name\?)"
    rf"|(?=.*\d){_FIGURES}(({_MONTH}){_FIGURES}|(?<=[\d.])[et][+-]?\d{_FIGURES})?"
    r"([ap]m|(?<= )[ap])?",
    re.IGNORECASE | re.DOTALL,
)


def kept_as_text(text: str) -> str:
    """007 does not become 7, nor "May 5" a date, nor =1+1 a sum. 2Pac needs no help."""
    return f"'{text}" if _LOOKALIKE.fullmatch(text) else text


def kept_from_running(text: str) -> str:
    """For what another program must read back exactly, as 007. Only a formula is changed."""
    return f"'{text}" if re.match(r"\s*[-=+@](?!\d*\Z)", text) else text


def as_typed(cell: str) -> str:
    """Undoes ``kept_as_text``."""
    return cell[1:] if cell.startswith("'") and _LOOKALIKE.fullmatch(cell[1:]) else cell
