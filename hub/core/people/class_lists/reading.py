"""From a file and a moderator's choices to the people on it, and the rows that are left out."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby

from hub.core.people.class_lists import columns, ids, typed
from hub.core.people.class_lists.cells import Entry, Listed, listed, name_on
from hub.core.people.class_lists.columns import Layout
from hub.core.people.class_lists.repeats import repeats
from hub.core.people.class_lists.sifting import Reason, nobodies
from hub.core.spreadsheets.reading import read_sheets
from hub.core.spreadsheets.rows import Row
from hub.errors import Invalid
from hub.words import _, ngettext

MAX_PEOPLE = 1000
MAX_ROWS = 5000
MAX_COLUMNS = 256
# The published rules call the fighter by both names.
CLASS_ALIASES = {"warrior": "fighter"}


@dataclass(frozen=True)
class Choices:
    """What a moderator says in place of a guess. Everything counts from 1, and 0 means none."""

    encoding: str | None = None
    sheet: int | None = None
    heading_row: int | None = None
    columns: Mapping[str, int] = field(default_factory=dict)
    put_back: Collection[int] = ()
    leave_out: Collection[int] = ()
    id_columns: Collection[int] | None = None


@dataclass(frozen=True)
class Omission:
    """``repeats`` is the row on which that person was first listed."""

    row: Row
    reason: Reason
    repeats: int | None = None


@dataclass(frozen=True)
class Roster:
    """``sheets`` lists those with anything on them, and ``rows`` are those of the one read.

    ``school_class`` is a column that is headed like the game's classes, and holds none.
    """

    people: list[Listed]
    left_out: list[Omission]
    layout: Layout
    school_class: int | None
    rows: list[Row]
    sheet: int
    sheets: list[int]
    id_columns: list[int] = field(default_factory=list)

    @property
    def refusal(self) -> Invalid | None:
        """Why it cannot load as it was read. Other choices may mend that."""
        if not self.layout.has_names:
            top = self.layout.heading or self.rows[0]
            return Invalid(
                "no_name_column",
                _(
                    "No column of row %(number)s (%(row)s) is headed 'name'; choose the column "
                    "of names, or put that heading above it.",
                    number=top.number,
                    row=repr(top.text),
                ),
            )
        return None if self.people else _wrong_length(0)


def read_roster(raw: bytes, classes: Collection[str], choices: Choices | None = None) -> Roster:
    choices = choices or Choices()
    aliases = {alias: name for alias, name in CLASS_ALIASES.items() if alias not in classes}
    sheets = {n: it for n, it in enumerate(read_sheets(raw, choices.encoding), start=1) if it}
    sheet = _sheet(sheets, choices.sheet)
    known = {it.lower() for it in (*classes, *aliases)}
    aliases |= columns.translated_classes(_narrowed(sheets[sheet][:MAX_ROWS]), known)
    known |= aliases.keys()
    rows = _rows(sheets[sheet], known)
    found = _layout(rows, known, choices.heading_row)
    layout, school_class = _without_school_class(found, rows, known)
    chosen = _with_columns(layout, choices.columns, rows)
    if not chosen.has_names:
        return Roster([], [], chosen, school_class, rows, sheet, [*sheets])
    entries, omitted = _sift(rows, chosen, known, follow_sections=chosen is layout)
    omitted = {n: it for n, it in omitted.items() if n not in choices.put_back}
    for row in rows:
        if row.number in choices.leave_out:
            omitted.setdefault(row.number, Omission(row, "by_hand"))
    entries = [it for it in entries if it.row.number not in omitted]
    if len(entries) > MAX_PEOPLE:
        raise _wrong_length(len(entries))
    if choices.id_columns is None:
        kept = ids.id_columns(entries, chosen)
    else:
        _require_columns(choices.id_columns, rows)
        kept = sorted({it - 1 for it in choices.id_columns if it} - {*chosen.columns.values()})
    people = ids.with_ids([listed(it, aliases) for it in entries], entries, chosen, kept)
    left_out = [omitted[number] for number in sorted(omitted)]
    return Roster(people, left_out, chosen, school_class, rows, sheet, [*sheets], kept)


def _wrong_length(rows: int) -> Invalid:
    return Invalid(
        "wrong_list_length",
        ngettext(
            "That list has %(num)s row of names; give 1 to %(most)s.",
            "That list has %(num)s rows of names; give 1 to %(most)s.",
            rows,
            most=MAX_PEOPLE,
        ),
    )


def _sheet(sheets: dict[int, list[Row]], chosen: int | None) -> int:
    def promise(number: int) -> int:
        heading = columns.heading_row(_narrowed(sheets[number][: columns.MAX_TITLE_ROWS]))
        layout = columns.under(heading, [], ()) if heading else Layout()
        return len(layout.columns) if layout.has_names else 0

    if not sheets:
        raise Invalid("empty_file", _("That file is empty; choose one with a name on each row."))
    if chosen is not None and chosen not in sheets:
        raise Invalid(
            "no_such_sheet",
            _("Sheet %(number)s is empty or missing; choose another.", number=chosen),
        )
    return chosen or max(sheets, key=promise)


def _narrowed(rows: list[Row]) -> list[Row]:
    """A gradebook may run to any width, but its names are on the left."""
    narrow = (replace(row, cells=row.cells[:MAX_COLUMNS]) for row in rows)
    return [row for row in narrow if row.filled]


def _rows(rows: list[Row], classes: Collection[str]) -> list[Row]:
    if len(rows) <= MAX_ROWS:
        rows = _narrowed(rows)
        heading = columns.heading_row(rows)
        has_classes = any(cell.lower() in classes for row in rows for cell in row.cells[1:])
        if not has_classes and (heading is None or len(heading.filled) == 1):
            rows = typed.one_to_a_row(rows)
        elif heading:
            rows = columns.stacked(rows, heading)
    if not 1 <= len(rows) <= MAX_ROWS:
        raise _wrong_length(len(rows))
    return rows


def _layout(rows: list[Row], classes: Collection[str], heading_row: int | None) -> Layout:
    found = columns.find(rows, classes)
    if heading_row in (None, found.heading.number if found.heading else 0):
        return found
    if heading_row == 0:
        return columns.by_content(rows, classes)
    for place, row in enumerate(rows):
        if row.number == heading_row:
            headed = columns.under(row, rows, classes)
            guessed = columns.by_content(rows[place + 1 :], classes)
            return headed if headed.has_names else replace(guessed, heading=row)
    raise Invalid(
        "no_such_row", _("Row %(number)s is empty or missing; choose another.", number=heading_row)
    )


def _without_school_class(
    layout: Layout, rows: list[Row], classes: Collection[str]
) -> tuple[Layout, int | None]:
    column = layout.columns.get("class")
    if column is None or columns.holds_classes(rows, column, classes):
        return layout, None
    rest = {role: it for role, it in layout.columns.items() if role != "class"}
    is_used = any(row.cell(column) for row in rows if row != layout.heading)
    return replace(layout, columns=rest), column if is_used else None


def _require_columns(numbers: Collection[int], rows: list[Row]) -> None:
    for number in numbers:
        if number and not any(row.cell(number - 1) for row in rows):
            raise Invalid(
                "no_such_column",
                _("Column %(number)s is empty or missing; choose another.", number=number),
            )


def _with_columns(layout: Layout, chosen: Mapping[str, int], rows: list[Row]) -> Layout:
    """Choosing any column of names replaces all the guesses at them."""
    _require_columns(chosen.values(), rows)
    replaced = {*chosen, *(columns.NAMING if columns.NAMING & chosen.keys() else ())}
    roles = {role: it for role, it in layout.columns.items() if role not in replaced}
    roles |= {role: number - 1 for role, number in chosen.items() if number}
    return layout if roles == layout.columns else Layout(roles, layout.heading)


def _sift(
    rows: list[Row], layout: Layout, classes: Collection[str], follow_sections: bool
) -> tuple[list[Entry], dict[int, Omission]]:
    """Every row that could be put back, and by their numbers those that seem to be nobody new."""
    top = layout.heading.number if layout.heading else 0
    reasons: dict[int, Reason] = {}
    entries, section = [], layout
    could_be_somebody = layout.guessed or (layout.whole_lines and top > rows[0].number)
    for row in rows:
        if row.number == top and not could_be_somebody:
            continue
        if row.number < top:
            reasons[row.number] = "above_headings"
        elif row.number == top or columns.starts_a_section(row, layout):
            reasons[row.number] = "heading"
            if follow_sections and (headed := columns.under(row, [], ())).has_names:
                section = _without_school_class(headed, rows, classes)[0]
        name = name_on(row, section)
        entries.append(Entry(row, section, name or (row.filled[0] if row.number < top else "")))
    names = typed.unmarked([it.name for it in entries])
    entries = [
        replace(it, name=name, marked=name != it.name)
        for it, name in zip(entries, names, strict=True)
    ]
    headings = {number for number, reason in reasons.items() if reason == "heading"}
    body = [it for it in entries if it.row.number not in reasons]
    for _layout_id, group in groupby(body, key=lambda it: id(it.layout)):
        reasons.update(nobodies([*group], headings))
    by_number = {row.number: row for row in rows}
    omitted = {n: Omission(by_number[n], reason) for n, reason in reasons.items()}
    for number, first in repeats([it for it in body if it.row.number not in reasons]):
        omitted[number] = Omission(by_number[number], "repeat", first)
    return entries, omitted
