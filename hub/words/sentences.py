"""Every sentence passes through gettext here, as a whole."""

import re
from typing import Any, TypeVar, cast

from hub.words.chinese import spaced
from hub.words.numbers import decimal
from hub.words.reader import language
from hub.words.vowels import elided, with_spanish_ands

Text = TypeVar("Text", bound=str)
_DECIMAL = re.compile(r"%\((\w+)\)g")
# What a language must change in a sentence once its values are known.
_FITTED = {"es": with_spanish_ands, "fr": elided, "zh": spaced}


def _(sentence: str, /, **values: object) -> str:
    """Values are named, as ``%(name)s``, and a per cent sign is ``%%``. Templates do the same."""
    return filled(language().catalogue.gettext(sentence), values)


def ngettext(one: str, many: str, num: int, /, **values: object) -> str:
    """The number is ``%(num)s``."""
    return filled(language().catalogue.ngettext(one, many, num), {"num": num, **values})


def pgettext(context: str, sentence: str, /, **values: object) -> str:
    """For a short phrase whose English has more than one meaning."""
    return filled(language().catalogue.pgettext(context, sentence), values)


def N_(sentence: str) -> str:
    """Marks a constant, which is translated by ``_`` where it is shown."""
    return sentence


def filled(sentence: Text, values: dict[str, Any]) -> Text:
    """As the operator ``%``, but Babel writes the number in each ``%(name)g``."""
    if ")g" in sentence:
        values = values | {it: decimal(values[it]) for it in _DECIMAL.findall(sentence)}
        sentence = type(sentence)(_DECIMAL.sub(r"%(\1)s", sentence))
    if values and (fitted := _FITTED.get(language().locale.language)):
        sentence = type(sentence)(fitted(str(sentence), values))
    return cast(Text, sentence % values)
