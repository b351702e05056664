"""Names, clauses and sentences in a row, as each language joins them."""

from collections.abc import Iterable
from typing import Literal

from babel.lists import format_list

from hub.words.reader import language
from hub.words.sentences import _
from hub.words.vowels import spanish_and


def listed(items: Iterable[str], style: Literal["standard", "or", "unit"] = "standard") -> str:
    """With "and", with "or", or with commas alone."""
    locale = language().locale
    if style == "unit":  # Babel's own has no commas in Chinese, and fails in German and Spanish.
        comma: str = locale.list_patterns["standard"]["start"].format("", "")
        return comma.join(items)
    said = [*items]
    if locale.language == "zh" and len(said) > 1 and said[-1][:1].isdecimal():
        said[-1] = f" {said[-1]}"  # A number stands apart from the word before it.
    if locale.language == "es" and style == "standard" and len(said) > 1:
        return f"{listed(said[:-1], 'unit')} {spanish_and(said[-1])} {said[-1]}"
    return format_list(said, style, locale)


def clauses(items: Iterable[str]) -> str:
    """Joined by "and". The Chinese word that Babel gives for it joins only nouns."""
    return "\uff0c并且".join(items) if language().locale.language == "zh" else listed(items)


def in_a_row(sentences: Iterable[str]) -> str:
    """Sentences that follow one another. Not every language puts a space between them."""
    said = ""
    for it in sentences:
        # Translators: two whole sentences, each with its stop.
        said = _("%(sentence)s %(next)s", sentence=said, next=it) if said else it
    return said
