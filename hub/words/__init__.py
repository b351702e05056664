"""Text that people read or type. Import its names from here."""

from hub.words.chinese import HAN, has_han
from hub.words.joining import clauses, in_a_row, listed
from hub.words.letters import (
    answers_to,
    natural_order,
    plain_letters,
    plain_marks,
    search_text,
)
from hub.words.numbers import count, decimal, minutes_and_seconds, percent
from hub.words.reader import ENGLISH, Language, language, speaking
from hub.words.sentences import N_, _, filled, ngettext, pgettext
from hub.words.typed import one_line

__all__ = [
    "ENGLISH",
    "HAN",
    "N_",
    "Language",
    "_",
    "answers_to",
    "clauses",
    "count",
    "decimal",
    "filled",
    "has_han",
    "in_a_row",
    "language",
    "listed",
    "minutes_and_seconds",
    "natural_order",
    "ngettext",
    "one_line",
    "percent",
    "pgettext",
    "plain_letters",
    "plain_marks",
    "search_text",
    "speaking",
]
