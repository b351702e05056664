"""Sorting and searching names, whatever their case, accents or script."""

import re
import unicodedata
from functools import lru_cache

from anyascii import anyascii

from hub.words.chinese import in_pinyin
from hub.words.reader import language

_MARKS = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bb\u02bc\u00b4`", "'") | dict.fromkeys("\u2010\u2011\u2013", "-")
)
# Letters that a language files after all the words of the letter which they resemble.
_OWN_LETTERS = {"es": str.maketrans({"ñ": "n~"})}


def plain_marks(text: str) -> str:
    """With the apostrophe and the hyphen of a keyboard. Phones and word processors put others."""
    return text.translate(_MARKS)


@lru_cache(maxsize=4096)
def plain_letters(text: str) -> str:
    """In lower case and without accents, for sorting and searching: Łódź is lodz.

    Only Latin letters are respelled, so that other alphabets keep their own order.
    """
    parted = unicodedata.normalize("NFKD", plain_marks(text))
    letters = (it for it in parted if not unicodedata.combining(it))
    return "".join(
        anyascii(it) if unicodedata.name(it, "").startswith("LATIN") else it for it in letters
    ).casefold()


def natural_order(name: str) -> tuple[tuple[str | int, ...], str]:
    """A key that sorts as people do: in any letter case, Émile among the Es, and t2 before t10.

    Spanish readers find ñ after n, and Chinese ones find names by their pinyin.
    """
    return _order(name, language().locale.language)


@lru_cache(maxsize=8192)
def _order(name: str, reader: str) -> tuple[tuple[str | int, ...], str]:
    letters = name.lower().translate(_OWN_LETTERS.get(reader, {}))
    if reader == "zh":
        letters = in_pinyin(letters)
    parts = re.split(r"(\d+)", plain_letters(letters))
    return tuple(int(part) if place % 2 else part for place, part in enumerate(parts)), name


def answers_to(name: str, search: str) -> bool:
    """Whether a name holds every word of a search."""
    return all(word in plain_letters(name) for word in plain_letters(search).split())


def search_text(name: str) -> str:
    """For own-parts.js to search, since a browser has no way to respell ø or ß."""
    return name if name.isascii() else f"{name} {plain_letters(name)}"
