"""Sentences that follow one another. Not every language puts a space between them."""

from collections.abc import Iterable

from hub.words import _


def in_a_row(sentences: Iterable[str]) -> str:
    said = ""
    for it in sentences:
        # Translators: two whole sentences, each with its stop.
        said = _("%(sentence)s %(next)s", sentence=said, next=it) if said else it
    return said
