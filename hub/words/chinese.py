"""What Chinese needs that Babel does not give: the spaces around a value, and pinyin order."""

import re
from collections.abc import Mapping

from anyascii import anyascii

HAN = "\u3400-\u9fff"
_HAN = re.compile(f"[{HAN}]")
_PUNCTUATION = re.compile("[\u3001-\u3011\uff01-\uff0f\uff1a-\uff1f]")
_SLOT = re.compile(r"( ?)(%\((\w+)\)s)( ?)")
_INLINE_TAG = re.compile(r"</?b(di)?>")
# Characters that are read otherwise as a surname, and those whose u is really ü.
_SURNAMES = {
    **{"曾": "zeng", "单": "shan", "解": "xie", "仇": "qiu", "区": "ou", "朴": "piao"},
    **{"查": "zha", "乐": "yue", "翟": "zhai", "覃": "qin", "缪": "miao", "卜": "bu"},
    **{"薄": "bo", "吕": "lv"},
}


def has_han(text: str) -> bool:
    """Chinese characters, which have no spaces between their words."""
    return bool(_HAN.search(text))


def spaced(sentence: str, values: Mapping[str, object]) -> str:
    """A number stands apart from a character, and two characters never do.

    Only the value can tell which it is, so a translator's spaces around it are a guess.
    """

    def fitted(slot: re.Match[str]) -> str:
        value = _INLINE_TAG.sub("", str(values.get(slot[3], "")))
        before, after = sentence[: slot.start()][-1:], sentence[slot.end() :][:1]
        return _gap(before, slot[1], value[:1]) + slot[2] + _gap(value[-1:], slot[4], after)

    return _SLOT.sub(fitted, sentence)


def _gap(left: str, written: str, right: str) -> str:
    if _PUNCTUATION.search(left + right) or (has_han(left) and has_han(right)):
        return ""
    is_by_a_number = (has_han(left) and right.isdecimal()) or (left.isdecimal() and has_han(right))
    return " " if is_by_a_number else written


def in_pinyin(name: str) -> str:
    """To sort by. Each character follows its sound, so that namesakes stay together."""

    def sounded(it: re.Match[str]) -> str:
        as_a_surname = _SURNAMES.get(it[0]) if not it.start() else None
        return f"{as_a_surname or anyascii(it[0])} {it[0]} "

    return _HAN.sub(sounded, name)
