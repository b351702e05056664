"""The words of ``words.toml`` and of each language's ``class_lists.toml``, all read together,
and the shapes by which a cell is known without any.
"""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from hub import locale
from hub.words import has_han

# No more of a cell is looked at, so that a long one costs no more than a name.
GLANCE = 200
ADDRESS = re.compile(r"(?<![\w.+'-])[\w.+'-]++@[\w-]+\.[\w.-]+")
DATE = re.compile(r"\b\d{1,4}[./-]\d{1,2}[./-]\d{1,4}\b|\b\d{1,2} [^\W\d]{3,9},? \d{4}\b")
TIME = re.compile(r"(?<![\w:])(\d{1,2}):(\d\d)(?::\d\d)?(?![\d:])\s?(?:([ap])m)?", re.IGNORECASE)


def words_of(text: str) -> list[str]:
    """In lower case, and with no accents. Chinese is cut into words only if all are known."""
    found = _spaced(text)
    return found if text.isascii() else [word for it in found for word in _cut(it)]


def _cut(run: str) -> list[str]:
    pieces = _UNSPACED.findall(run)
    return pieces if "".join(pieces) == run else [run]


def _spaced(text: str) -> list[str]:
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


_FILES = [
    *locale.word_lists("class_lists.toml").values(),
    tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8")),  # The last wins.
]


def _kinds(table: str) -> dict[str, str]:
    lists = (it for file in _FILES for it in file.get(table, {}).items())
    return {word: kind for kind, words in lists for word in _spaced(words)}


FILLER = frozenset(word for it in _FILES for word in _spaced(it.get("filler", "")))
HEADINGS, HINTS, LABELS = _kinds("headings"), _kinds("hints"), _kinds("labels")
IDS, CLASSES = _kinds("ids"), _kinds("classes")
_CHINESE = [it for it in {*FILLER, *HEADINGS, *HINTS, *LABELS, *IDS, *CLASSES} if has_han(it)]
_UNSPACED = re.compile("|".join([*sorted(_CHINESE, key=len, reverse=True), r"\d+"]))
