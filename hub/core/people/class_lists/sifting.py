"""Which rows under the headings are nobody: totals, titles and notes.

A word alone is not enough, since Total is a surname too. The row must also lack what people's have.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from typing import Literal

from hub.core.people.class_lists.cells import Entry
from hub.core.people.class_lists.columns import NAMING
from hub.core.people.class_lists.words import (
    ADDRESS,
    DATE,
    FILLER,
    GLANCE,
    LABELS,
    has_digit,
    mostly,
    words_of,
)

Reason = Literal[
    "above_headings", "heading", "title", "summary", "no_name", "sample", "repeat", "by_hand"
]

_RULED_LINE = re.compile(r"[-=_*`~:+ ]+|```\w+")


def nobodies(section: list[Entry], headings: Collection[int]) -> Iterator[tuple[int, Reason]]:
    """Row numbers, each with why. ``headings`` has the numbers of the rows of headings."""
    sieve = _Sieve(section, headings)
    for place, entry in enumerate(section):
        if reason := sieve.reason(place):
            yield entry.row.number, reason


class _Sieve:
    """Knows what most rows of a section look like, and holds each against that."""

    def __init__(self, section: list[Entry], headings: Collection[int]) -> None:
        self.entries, self.headings = section, headings
        self.others = [_other_cells(it) for it in section]
        self.labels = [_label(_caption(it)[:GLANCE]) for it in section]
        plain = [place for place, label in enumerate(self.labels) if not label]
        self.span = range(plain[0], plain[-1] + 1) if plain else range(0)
        self.people = [self.others[place] for place in plain if self.others[place]]
        texts = Counter(n for it in self.people for n, cell in it.items() if _number(cell) is None)
        self.text_columns = {n for n, count in texts.items() if count * 2 > len(self.people)}
        self.sums: dict[int, float] = defaultdict(float)
        self.highest: dict[int, float] = defaultdict(float)
        for n, cell in (it for cells in self.people for it in cells.items()):
            self.sums[n] += (number := _number(cell) or 0)
            self.highest[n] = max(self.highest[n], number)
        self.have_addresses = mostly(ADDRESS.search("\t".join(it.values())) for it in self.people)
        ids = section[0].layout.hinted("id")
        self.id_shapes = {(n, len(it[n])) for it in self.people for n in ids if n in it}
        self.is_table = len(self.people) * 2 > len(plain)
        self.are_marked = mostly(section[place].marked for place in plain)
        self.are_addresses = mostly(ADDRESS.fullmatch(it.name) for it in section)
        self.are_long = mostly(" " in it.name for it in section)
        self.have_digits = mostly(has_digit(section[place].name) for place in plain)

    def reason(self, place: int) -> Reason | None:
        entry, label = self.entries[place], self.labels[place]
        if _RULED_LINE.fullmatch("".join(entry.row.cells)):
            return "no_name"
        # A count in the column of classes or badges is neither.
        given = filter(None, map(entry.optional, ("class", "badge")))
        if any(not label or _number(it) is None for it in given):
            return None
        if not entry.name or (ADDRESS.fullmatch(entry.name) and not self.are_addresses):
            return "no_name"
        words = words_of(entry.name[:GLANCE])
        if any(LABELS.get(it) == "sample" for it in (*words, "".join(words))):
            return "sample"
        if label and self._is_plainly_no_one(place):
            return "summary" if label in ("total", "statistic") else "title"
        if entry.marked and not self.are_marked and entry.row.number + 1 in self.headings:
            return "title"
        if self._is_personal(place) or (entry.marked and self.are_marked):
            return None
        if label in ("total", "statistic"):
            return "summary" if self._sums_up(place) else None
        # Where all are called "Team 1" and so on, those are their names.
        if label and self.span:
            return "title"
        return "title" if not self.others[place] and self._stands_out(place) else None

    def _is_plainly_no_one(self, place: int) -> bool:
        """Even if a column, such as the course's, was filled down over it."""
        cells = self.others[place]
        if any(map(ADDRESS.search, cells.values())) or self.entries[place].marked:
            return False
        return self.have_addresses or any(
            (number := _number(cell)) and number == self.sums[n] and number > self.highest[n]
            for n, cell in cells.items()
        )

    def _is_personal(self, place: int) -> bool:
        """Whether it has an address, a form or an id where the others do."""
        return any(
            (column in self.text_columns and _number(cell) is None and ":" not in cell)
            or ((column, len(cell)) in self.id_shapes and len(cell) > 2)
            or ADDRESS.search(cell)
            for column, cell in self.others[place].items()
        )

    def _sums_up(self, place: int) -> bool:
        name, cells = self.entries[place].name, self.others[place]
        if not name.isalpha() or (self.is_table and not cells) or self.text_columns:
            return True
        numbers = {n: it for n, cell in cells.items() if (it := _number(cell)) is not None}
        if self.labels[place] != "total" or not numbers:
            return place not in self.span
        return any(
            number > self.highest[n] or number in (self.sums[n], len(self.people))
            for n, number in numbers.items()
        )

    def _stands_out(self, place: int) -> bool:
        """For a row with one cell. Somebody whose name was added by hand does not."""
        entry, following = self.entries[place], self.entries[place + 1 : place + 2]
        name, number = entry.name[:GLANCE], entry.row.number
        opens = place == 0 or self.entries[place - 1].row.number < number - 1
        closes = bool(following) and following[0].row.number > number + 1
        common_words = name[0].isupper() * sum(it.islower() and len(it) > 3 for it in name.split())
        has_number = not self.have_digits and bool(re.search(r"(^| )\d\w{0,2}\b", name))
        if number + 1 in self.headings and (has_number or (opens and place > 0)):
            return True
        if common_words > 1 and len(name.split()) > 3:
            return True
        if self.are_marked:
            return opens and bool(following)
        if self.is_table and opens and following and self.others[place + 1]:
            return has_number or common_words > 0 or (self.are_long and " " not in name)
        is_apart = opens and (closes or (place > 0 and not following))
        return is_apart and (common_words > 0 or (has_number and " " in name))


def _caption(entry: Entry) -> str:
    """A total's word may stand in the first column, and its number under the names."""
    return entry.name if _number(entry.name) is None else entry.row.filled[0]


def _label(name: str) -> str | None:
    """The kind of label that it reads as, if any."""
    words = [word for word in words_of(name) if word not in FILLER]
    kinds = {
        LABELS.get(word) for word in words if (word[1:] or word in LABELS) and not has_digit(word)
    }
    is_field = bool(re.search(r"\w ?(:( |$)|\uff1a)", name))
    if words and LABELS.get(words[0]) == "footer" and has_digit(name):
        return "note"
    if None not in kinds or is_field:
        for kind in ("total", "statistic", "section"):
            if kind in kinds:
                return kind
    if not kinds and re.fullmatch(r"\d+ \w{5,}", name):  # As in "28 students".
        return "note"
    is_form = re.fullmatch(r"\d{1,2} ?[A-Za-z]", name)
    is_framed = re.fullmatch(r"#+ .*|([-=]{2}).*\1", name)
    return "note" if is_field or is_form or is_framed or DATE.search(name) else None


def _other_cells(entry: Entry) -> dict[int, str]:
    if entry.layout.whole_lines:
        return {}
    naming = {column for role, column in entry.layout.columns.items() if role in NAMING}
    return {n: cell for n, cell in enumerate(entry.row.cells) if cell and n not in naming}


def _number(cell: str) -> float | None:
    found = re.fullmatch(r"[^\w]{0,2}(\d{1,15}([.,]\d{1,20})?([eE][+-]?\d\d?)?)[^\w]{0,2}", cell)
    return float(found[1].replace(",", ".")) if found else None
