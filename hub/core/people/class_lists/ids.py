"""The columns by which a gradebook knows its students, which are kept to hand back to it."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from hub.core.people.class_lists.cells import Entry, Listed, cell_text
from hub.core.people.class_lists.columns import NAMING, Layout
from hub.core.people.class_lists.words import ADDRESS, GLANCE, HINTS, IDS, mostly, words_of
from hub.core.people.events import ListedAs

# A gradebook's own columns of marks: "Number theory (101)", "Quiz: Email (Real)".
_OF_MARKS = re.compile(r"\(\d+\)$|\w: \w|\[Total Pts")
_WORDS_RUN_TOGETHER = re.compile(r"(?<=[a-z])(?=[A-Z])")


def id_columns(entries: Sequence[Entry], layout: Layout) -> list[int]:
    """Those headed like an id, and any that holds addresses. Counted from 0."""
    rows = [it.row for it in entries if it.layout is layout]
    if layout.whole_lines:
        return []
    return [
        column
        for column in range(max((len(it.cells) for it in (*rows, layout.heading) if it), default=0))
        if column not in layout.columns.values()
        and (
            _heads_ids(_heading(layout, column))
            or mostly(ADDRESS.fullmatch(it.cell(column)[:GLANCE]) for it in rows)
        )
    ]


def with_ids(
    people: Sequence[Listed], entries: Sequence[Entry], layout: Layout, columns: Collection[int]
) -> list[Listed]:
    given = [_listed_as(it, layout, columns) for it in entries]
    personal = _personal(given)
    return [
        replace(person, given=it, keys=frozenset(key for key in it.keys if key[0] in personal))
        for person, it in zip(people, given, strict=True)
    ]


def _heads_ids(heading: str) -> bool:
    words = words_of(_WORDS_RUN_TOGETHER.sub(" ", heading[:GLANCE]).replace("#", " number"))
    kinds = {IDS.get(it) or HINTS.get(it) for it in words}
    if _OF_MARKS.search(heading[:GLANCE]) or "private" in kinds or heading == "#":
        return False
    return bool(kinds & {"id", "email"}) or IDS.get("".join(words)) == "beside"


def _heading(layout: Layout, column: int) -> str:
    return layout.heading.cell(column) if layout.heading else ""


def _listed_as(entry: Entry, first: Layout, columns: Collection[int]) -> ListedAs:
    """A further section may have the first one's columns in another order."""
    row, layout = entry.row, entry.layout
    if layout.whole_lines or not (layout.heading or columns):
        name, address = _heading(layout, 0) or "name", ADDRESS.search(row.line[:GLANCE])
        return ListedAs({name: entry.name} | ({"email": address[0]} if address else {}), (name,))
    naming = {column: role for role, column in layout.columns.items() if role in NAMING}
    if layout is not first and layout.heading:
        wanted = {_heading(first, it) for it in columns} - {""}
        columns = [n for n, it in enumerate(layout.heading.cells) if it in wanted]
    cells: dict[str, str] = {}
    names = []
    for column in sorted({*naming, *columns}):
        text = re.sub(r'^="(.*)"$', r"\1", cell_text(row, column))  # How systems keep zeros.
        heading = _heading(layout, column) or naming.get(column) or f"column {column + 1}"
        heading = f"{heading} {column + 1}" if heading in cells else heading
        cells[heading] = text
        names += [heading] if column in naming else []
    return ListedAs(cells, (*names,))


def _personal(given: Sequence[ListedAs]) -> set[str]:
    """Not a section or a course, which people share, nor a column that counts the rows."""
    held: dict[str, list[str]] = {}
    for heading, value in (key for it in given for key in it.keys):
        held.setdefault(heading, []).append(value)
    return {
        heading
        for heading, values in held.items()
        if len({*values}) == len(values)
        and "1" not in values
        and not any(IDS.get(it) == "shared" for it in words_of(heading[:GLANCE]))
        and IDS.get("".join(words_of(heading[:GLANCE]))) != "beside"
    }
