"""Text that people type or read. Every sentence passes through gettext here, as a whole."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cached_property, lru_cache
from gettext import NullTranslations
from typing import Any, Literal, TypeVar, cast

from anyascii import anyascii
from babel import Locale
from babel.lists import format_list
from babel.numbers import format_decimal, format_percent

from hub.errors import Invalid

Text = TypeVar("Text", bound=str)


@dataclass(frozen=True, eq=False)
class Language:
    locale: Locale
    catalogue: NullTranslations

    @cached_property
    def code(self) -> str:
        """Its folder's name, such as ``zh_Hans``."""
        return "en" if self.locale.language == "en" else str(self.locale)

    @property
    def tag(self) -> str:
        """As HTML and HTTP write it."""
        return self.code.replace("_", "-")


ENGLISH = Language(Locale("en", "GB"), NullTranslations())
HAN = "\u3400-\u9fff"
_MARKS = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bb\u02bc\u00b4`", "'") | dict.fromkeys("\u2010\u2011\u2013", "-")
)
_DECIMAL = re.compile(r"%\((\w+)\)g")
# Letters that a language files after all the words of the letter which they resemble.
_OWN_LETTERS = {"es": str.maketrans({"ñ": "n~"})}
_language = ContextVar("language", default=ENGLISH)


def language() -> Language:
    """That of the reader for whom this thread is now writing."""
    return _language.get()


@contextmanager
def speaking(chosen: Language) -> Iterator[None]:
    token = _language.set(chosen)
    try:
        yield
    finally:
        _language.reset(token)


def _(sentence: str, /, **values: object) -> str:
    """Values are named, as ``%(name)s``, and a per cent sign is ``%%``. Templates do the same."""
    return filled(_language.get().catalogue.gettext(sentence), values)


def ngettext(one: str, many: str, num: int, /, **values: object) -> str:
    """The number is ``%(num)s``."""
    return filled(_language.get().catalogue.ngettext(one, many, num), {"num": num, **values})


def pgettext(context: str, sentence: str, /, **values: object) -> str:
    """For a short phrase whose English has more than one meaning."""
    return filled(_language.get().catalogue.pgettext(context, sentence), values)


def filled(sentence: Text, values: dict[str, Any]) -> Text:
    """As the operator ``%``, but Babel writes the number in each ``%(name)g``."""
    if ")g" in sentence:
        values = values | {it: decimal(values[it]) for it in _DECIMAL.findall(sentence)}
        sentence = type(sentence)(_DECIMAL.sub(r"%(\1)s", sentence))
    return cast(Text, sentence % values)


def decimal(number: float) -> str:
    """With the reader's marks: 1,234.5 or 1.234,5."""
    return format_decimal(number, locale=language().locale)


def percent(share: float) -> str:
    """To the nearest whole one: 0.5 is 50% or 50 %."""
    return format_percent(share, locale=language().locale)


def N_(sentence: str) -> str:
    """Marks a constant, which is translated by ``_`` where it is shown."""
    return sentence


def listed(items: Iterable[str], style: Literal["standard", "or", "unit"] = "standard") -> str:
    """With "and", with "or", or with commas alone."""
    locale = language().locale
    if style == "unit":  # Babel's own has no commas in Chinese, and fails in German and Spanish.
        comma: str = locale.list_patterns["standard"]["start"].format("", "")
        return comma.join(items)
    said = [*items]
    if locale.language == "zh" and len(said) > 1 and said[-1][:1].isdecimal():
        said[-1] = f" {said[-1]}"  # A number stands apart from the word before it.
    return format_list(said, style, locale)


def clauses(items: Iterable[str]) -> str:
    """Joined by "and". The Chinese word that Babel gives for it joins only nouns."""
    return "\uff0c并且".join(items) if language().locale.language == "zh" else listed(items)


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def has_han(text: str) -> bool:
    """Chinese characters, which have no spaces between their words."""
    return bool(re.search(f"[{HAN}]", text))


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
    return _order(name, _language.get().locale.language)


@lru_cache(maxsize=8192)
def _order(name: str, reader: str) -> tuple[tuple[str | int, ...], str]:
    letters = name.lower().translate(_OWN_LETTERS.get(reader, {}))
    if reader == "zh":
        letters = re.sub(f"[{HAN}]", lambda it: f"{anyascii(it[0])} ", letters)
    parts = re.split(r"(\d+)", plain_letters(letters))
    return tuple(int(part) if place % 2 else part for place, part in enumerate(parts)), name


def answers_to(name: str, search: str) -> bool:
    """Whether a name holds every word of a search."""
    return all(word in plain_letters(name) for word in plain_letters(search).split())


def search_text(name: str) -> str:
    """For own-parts.js to search, since a browser has no way to respell ø or ß."""
    return name if name.isascii() else f"{name} {plain_letters(name)}"


def one_line(text: str, what: str, limit: int) -> str:
    """Tidy text as people type or paste it, and refuse what cannot be shown.

    ``what`` is its label, already translated, as ``_("name")``.
    """
    line = unicodedata.normalize("NFC", " ".join(text.split()))
    if not 1 <= len(line) <= limit:
        sentence = ngettext(
            "The %(what)s has %(num)s character; give it 1 to %(limit)s.",
            "The %(what)s has %(num)s characters; give it 1 to %(limit)s.",
            len(line),
            what=what,
            limit=limit,
        )
        raise Invalid("wrong_text_length", sentence)
    kinds = {unicodedata.category(character) for character in line}
    if kinds & {"Cc", "Cs"}:
        sentence = _("The %(what)s holds a control character; type it again without.", what=what)
        raise Invalid("control_character", sentence)
    if kinds <= {"Cf", "Zs"}:
        sentence = _("The %(what)s is invisible; give it at least one letter.", what=what)
        raise Invalid("invisible_text", sentence)
    return line


def minutes_and_seconds(ms: int) -> str:
    minutes, seconds = divmod(ms // 1000, 60)
    return f"{minutes}:{seconds:02}"
