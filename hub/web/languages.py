"""Gettext and lists in templates, in the language of ``hub.words``."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, Literal

from flask import Flask
from markupsafe import Markup, escape

from hub import words
from hub.core.kit.piles import item_label
from hub.core.tables.labels import health_label, table_label


def marked_up(sentence: str, /, **values: object) -> Markup:
    """As ``_``, for a sentence with tags in it or in its values. Other values are escaped."""
    said = words.language().catalogue.gettext(sentence)
    return words.filled(Markup(said), values) if values else _as_it_stands(said)


@lru_cache(4096)
def _as_it_stands(said: str) -> Markup:
    """Most of a page's phrases have no values, and are the same at every redraw."""
    return words.filled(Markup(said), {})


def nmarked_up(one: str, many: str, num: int, /, **values: object) -> Markup:
    """As ``ngettext``, likewise."""
    sentence = Markup(words.language().catalogue.ngettext(one, many, num))
    return words.filled(sentence, {"num": num, **values})


def remembered(macro: Callable[..., str]) -> Callable[..., str]:
    """For a macro of plain values that long lists call at every redraw, since gettext is slow."""
    drawn = lru_cache(4096, typed=True)(lambda language, *values: macro(*values))
    return lambda *values: drawn(words.language(), *values)


def listed(
    items: Iterable[object], style: Literal["standard", "or", "unit"] = "standard"
) -> Markup:
    return Markup(words.listed((str(escape(it)) for it in items), style))


def in_a_row(sentences: Iterable[object]) -> Markup:
    """Whole sentences, spaced as the language has it. Empty ones are left out."""
    return Markup(words.in_a_row(str(escape(it)) for it in sentences if it))


def isolated(text: str) -> Markup:
    """What someone typed, kept from reordering its neighbours if it runs right to left."""
    return Markup("<bdi>{}</bdi>").format(text)


def set_up(app: Flask) -> None:
    def of_the_reader(name: str) -> Any:
        return lambda *asked: getattr(words.language().catalogue, name)(*asked)

    templates: Any = app.jinja_env  # The extension adds methods.
    templates.add_extension("jinja2.ext.i18n")
    templates.policies["ext.i18n.trimmed"] = True
    names = ("gettext", "ngettext", "pgettext", "npgettext")
    templates.install_gettext_callables(**{it: of_the_reader(it) for it in names}, newstyle=True)
    # The same as Jinja's own, with two calls fewer.
    templates.globals.update(_=marked_up, gettext=marked_up, ngettext=nmarked_up)
    templates.globals.update(N_=words.N_, language=words.language, remembered=remembered)
    templates.filters.update(listed=listed, isolated=isolated, search_text=words.search_text)
    templates.filters.update(
        table_label=table_label, health_label=health_label, item_label=item_label
    )
    templates.filters.update(decimal=words.decimal, percent=words.percent, in_a_row=in_a_row)
