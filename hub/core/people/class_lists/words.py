"""The words of ``words.toml``, and the shapes by which a cell is known without any."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from pathlib import Path

# No more of a cell is looked at, so that a long one costs no more than a name.
GLANCE = 200
ADDRESS = re.compile(r"(?<![\w.+'-])[\w.+'-]++@[\w-]+\.[\w.-]+")
DATE = re.compile(r"\b\d{1,4}[./-]\d{1,2}[./-]\d{1,4}\b|\b\d{1,2} [^\W\d]{3,9},? \d{4}\b")
TIME = re.compile(r"(?<![\w:])(\d{1,2}):(\d\d)(?::\d\d)?(?![\d:])\s?(?:([ap])m)?", re.IGNORECASE)


def words_of(text: str) -> list[str]:
    """In lower case, and with no accents."""
    plain = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"[^\W_]+", "".join(it for it in plain if not unicodedata.combining(it)))


def has_digit(text: str) -> bool:
    return bool(re.search(r"\d", text))


def is_wordy(cell: str) -> bool:
    """As a name or a heading is, and a number, date, code or address is not."""
    return bool(re.search(r"[^\W\d_]", cell)) and not re.search(r"[\d@]", cell)


def mostly(answers: Iterable[object]) -> bool:
    counted = [bool(it) for it in answers]
    return sum(counted) * 2 > len(counted)


_DATA = tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))


def _kinds(table: str) -> dict[str, str]:
    return {word: kind for kind, words in _DATA[table].items() for word in words_of(words)}


FILLER = frozenset(words_of(_DATA["filler"]))
HEADINGS, HINTS, LABELS = _kinds("headings"), _kinds("hints"), _kinds("labels")
IDS = _kinds("ids")
