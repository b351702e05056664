"""Which row of a sheet holds its headings, and which columns its names, classes and badges."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import zip_longest

from hub.core.people.class_lists.words import (
    CLASSES,
    FILLER,
    GLANCE,
    HEADINGS,
    HINTS,
    has_digit,
    is_wordy,
    mostly,
    words_of,
)
from hub.core.spreadsheets.rows import Row
from table_node.messages import parse_uid

ROLES = ("name", "first name", "last name", "class", "badge")
NAMING = frozenset(ROLES[:3])
MAX_TITLE_ROWS = 30

_LISTED_NAME = re.compile(r"[^,;|\t]+(, [^,;|\t\d@]+){0,2},?")


@dataclass(frozen=True)
class Layout:
    """``columns`` maps a role, such as "class", to its column, counted from 0.

    With ``whole_lines`` a comma is part of the name. A heading that is ``guessed`` has no known
    word in it, so it might be somebody.
    """

    columns: dict[str, int] = field(default_factory=dict)
    heading: Row | None = None
    whole_lines: bool = False
    guessed: bool = False

    @property
    def has_names(self) -> bool:
        return not NAMING.isdisjoint(self.columns)

    def hinted(self, kind: str) -> list[int]:
        """The columns whose headings speak of that kind of thing, such as "id"."""
        return self._hinted.get(kind, [])

    @cached_property
    def _hinted(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for column, cell in enumerate(self.heading.cells if self.heading else []):
            for kind in _hints(cell[:GLANCE]) | {_role(cell[:GLANCE]) or ""}:
                found.setdefault(kind, []).append(column)
        return found


def find(rows: list[Row], classes: Collection[str]) -> Layout:
    if heading := heading_row(rows):
        return under(heading, rows, classes)
    if heading := _heading_by_shape(rows):
        below = [row for row in rows if row.number > heading.number]
        return Layout(by_content(below, classes).columns, heading, guessed=True)
    return by_content(rows, classes)


def heading_row(rows: list[Row]) -> Row | None:
    """The first of the likeliest, so that a title such as "Players" is passed over."""
    top = rows[:MAX_TITLE_ROWS]
    ranked: list[tuple[tuple[bool, int, bool], Row]] = []
    for place, row in enumerate(top):
        roles = _roles(row)
        # Further down a plain list, "Student" or "Tag" is somebody's name.
        if not roles or (place and "name" not in roles and len(row.filled) == 1):
            continue
        is_named = not NAMING.isdisjoint(roles)
        if _is_form_field(row) or not (is_named or _heads_its_columns(row, roles, top)):
            continue
        ranked.append(((is_named or "person" in roles, min(_known(row), 2), is_named), row))
    return max(ranked, key=lambda it: it[0])[1] if ranked else None


def under(heading: Row, rows: list[Row], classes: Collection[str]) -> Layout:
    """What a row of headings says. Of two columns called "Class", the game's is taken."""
    columns = _roles(heading)
    person = columns.pop("person", None)
    if person is not None and NAMING.isdisjoint(columns):
        columns["name"] = person
    if columns.keys() >= NAMING:
        del columns["first name"], columns["last name"]
    for column, cell in enumerate(heading.cells):
        if _role(cell[:GLANCE]) == "class" and holds_classes(rows, column, classes):
            columns["class"] = column
            break
    return Layout(columns, heading, whole_lines=len(heading.cells) == 1)


def stacked(rows: list[Row], heading: Row) -> list[Row]:
    """Lists that stand side by side under the same headings, each put below the last."""
    titles = heading.cells
    column = next((it for role, it in _roles(heading).items() if role in {*NAMING, "person"}), 0)
    if not titles[column] or titles[column] not in titles[column + 1 :]:
        return rows
    width = titles.index(titles[column], column + 1) - column
    if column >= width or any(it and it != titles[n % width] for n, it in enumerate(titles)):
        return rows
    first = [Row(row.number, row.cells[:width], numeric=row.numeric) for row in rows]
    further = [
        cells
        for start in range(width, len(titles), width)
        for row in rows
        if row.number > heading.number and any(cells := row.cells[start : start + width])
    ]
    below = [Row(n, cells) for n, cells in enumerate(further, start=rows[-1].number + 1)]
    return [row for row in (*first, *below) if row.filled]


def starts_a_section(row: Row, layout: Layout) -> bool:
    """Whether a row further down is a row of headings too."""
    if layout.heading is None:
        return False
    if row.filled == layout.heading.filled:
        return True
    return all(map(is_wordy, row.filled)) and _known(row) > 1 and bool(NAMING & _roles(row).keys())


def holds_classes(rows: list[Row], column: int, classes: Collection[str]) -> bool:
    return any(row.cell(column).lower() in classes for row in rows)


def translated_classes(rows: list[Row], classes: Collection[str]) -> dict[str, str]:
    """The cells that name a class in another language, each with its id.

    Guerrero and Krieger are surnames too, so their column must be headed as classes, or hold
    little else.
    """
    found: dict[str, str] = {}
    for column in zip_longest(*(row.cells for row in rows), fillvalue=""):
        top = {it: _role(it[:GLANCE]) for it in column[:MAX_TITLE_ROWS]}
        if not any("".join(words_of(it[:GLANCE])) in CLASSES or top[it] == "class" for it in top):
            continue  # A gradebook has a million cells.
        cells = [it.lower() for it in column if it and not top.get(it)]
        ids = {it: CLASSES.get("".join(words_of(it[:GLANCE])), "") for it in {*cells} - {*classes}}
        if "class" in top.values() or mostly(it in classes or ids[it] for it in cells):
            found |= {cell: it for cell, it in ids.items() if it in classes}
    return found


def by_content(rows: list[Row], classes: Collection[str]) -> Layout:
    """With no headings, the names are the words that differ from row to row."""
    used = sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})
    columns: dict[str, int] = {}
    for column in used if used[1:] else []:
        if holds_classes(rows, column, classes):
            columns.setdefault("class", column)
        elif any(_is_uid(row.cell(column)) for row in rows):
            columns.setdefault("badge", column)
    rest = [column for column in used if column not in columns.values()]
    if len(rest) == 1:
        return Layout({"name": rest[0], **columns})
    if not columns and _is_typed(rows):
        return Layout({"name": 0}, whole_lines=True)
    wordy = [column for column in rest if _holds_names(rows, column)]
    whole = [it for it in wordy if mostly(" " in row.cell(it) for row in rows)]
    if len(wordy) == 1 or (whole and whole == wordy[:1]):
        columns["name"] = wordy[0]
    elif len(wordy) == 2 and wordy[1] == wordy[0] + 1 and whole != wordy:
        columns["first name"], columns["last name"] = wordy
    return Layout(columns)


def _is_typed(rows: list[Row]) -> bool:
    """Names such as "Lee, Sam", one to a line."""
    return mostly(_LISTED_NAME.fullmatch(row.line) for row in rows)


def _holds_names(rows: list[Row], column: int) -> bool:
    cells = [row.cell(column) for row in rows]
    names = {it for it in cells if is_wordy(it) and not (it.isascii() and len(it) == 1)}
    return len(names) * 2 > len(cells)


def _heading_by_shape(rows: list[Row]) -> Row | None:
    """Words, above a column of numbers, dates or addresses."""
    table = [row for row in rows if len(row.filled) > 1]
    if table[1:] and all(map(is_wordy, table[0].filled)) and not _is_typed(rows):
        for column, cell in enumerate(table[0].cells):
            if cell and mostly(re.search(r"[\d@]", it.cell(column)) for it in table[1:]):
                return table[0]
    return None


def _is_form_field(row: Row) -> bool:
    """As "Class:" is, with 7B beside it."""
    label, *values = row.filled
    return label.endswith(":") and any(not it.endswith(":") for it in values)


def _heads_its_columns(row: Row, roles: dict[str, int], rows: list[Row]) -> bool:
    """Not "Class, 7B", nor "Ida, Student" among other students."""
    if "person" not in roles:
        return not any(map(has_digit, row.filled))
    column = roles["person"]
    return not any(it.cell(column) == row.cell(column) and it.cells != row.cells for it in rows)


def _known(row: Row) -> int:
    return sum(bool(_role(it[:GLANCE]) or _hints(it[:GLANCE])) for it in row.filled)


def _roles(row: Row) -> dict[str, int]:
    roles: dict[str, int] = {}
    for column, cell in enumerate(row.cells):
        if role := _role(cell[:GLANCE]):
            roles.setdefault(role, column)
    return roles


@lru_cache(maxsize=1000)
def _role(heading: str) -> str | None:
    words = words_of(re.sub(r"[(\uff08].*[)\uff09]|^\d+[.)] ", "", heading))
    telling = [word for word in words if word not in FILLER]
    joined = re.sub(r"^(player|student|full)(?=name$)", "", "".join(telling))
    if role := HEADINGS.get(joined) or HEADINGS.get("".join(words)):
        return role
    # "Surname, Forename" heads whole names.
    return "name" if telling and all(HEADINGS.get(it) in NAMING for it in telling) else None


@lru_cache(maxsize=1000)
def _hints(heading: str) -> frozenset[str]:
    words = words_of(heading.replace("#", " number") if heading != "#" else "")
    return frozenset(HINTS[word] for word in words if word in HINTS)


def _is_uid(cell: str) -> bool:
    """Digits alone are more likely a student's number or a date."""
    with suppress(ValueError):
        return not re.fullmatch(r"[\d-]*", cell) and bool(parse_uid(cell))
    return False
