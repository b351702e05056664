"""The name, class and badge on one row."""

import re
from dataclasses import dataclass, field

from hub.core.people.class_lists.columns import Layout
from hub.core.people.events import ListedAs
from hub.core.spreadsheets.lookalikes import as_typed
from hub.core.spreadsheets.numbers import whole_number
from hub.core.spreadsheets.rows import Row
from hub.errors import Invalid
from hub.words import _, has_han
from table_node.messages import parse_uid

MAX_PRINTED = 999
NOTHING = {"-", "\N{EN DASH}", "\N{EM DASH}", "?", "n/a", "na", "none", "null", "tbd"}


@dataclass(frozen=True)
class Listed:
    """A row. ``badge`` is a UID or a badge's printed number; ``fault`` is why it cannot load.

    ``keys`` are those of ``given`` that nobody else on the list has.
    """

    row: int
    name: str
    klass: str = ""
    badge: str | int | None = None
    fault: str | None = None
    given: ListedAs | None = field(default=None, compare=False)
    keys: frozenset[tuple[str, str]] = field(default=frozenset(), compare=False)


@dataclass(frozen=True)
class Entry:
    """A row under its section's headings. ``marked`` says that its name had a number or bullet."""

    row: Row
    layout: Layout
    name: str
    marked: bool = False

    def optional(self, role: str) -> str:
        cell = self.row.cell(self.layout.columns.get(role))
        return "" if cell.lower() in NOTHING else cell


def listed(entry: Entry, aliases: dict[str, str]) -> Listed:
    row, name, klass = entry.row, entry.name, entry.optional("class")
    try:
        _check(row, entry.layout, name)
        badge = _badge(entry.optional("badge"))
        return Listed(row.number, name, aliases.get(klass.lower(), klass), badge)
    except Invalid as error:
        return Listed(row.number, name, klass, fault=str(error))


def name_on(row: Row, layout: Layout) -> str:
    """Beside "Vorname" or "Apellidos", the column called "name" holds the other half."""
    if layout.whole_lines and any(row.cells[1:]):
        return _without_address(row.line.rstrip(",;"))
    first, name, last = (
        cell_text(row, layout.columns.get(role)) for role in ("first name", "name", "last name")
    )
    halves = [it for it in (first, last) if it]
    if name and all(f" {it} " in f" {name.replace(',', ' ')} " for it in halves):
        return _without_address(name)
    if not name and all(map(has_han, first + last)):
        return last + first  # In Chinese the family name leads, and no space follows it.
    return " ".join(filter(None, (first, name, last)))


def _without_address(name: str) -> str:
    if "@" not in name:
        return name
    return re.sub(r"[ <(][^\s<(@]+@[^\s<(@]+\.\w+[>)]?$", "", name).strip(" ,-") or name


def cell_text(row: Row, column: int | None) -> str:
    cell = row.cell(column)
    return cell.removesuffix(".0") if column in row.numeric else as_typed(cell)


def _check(row: Row, layout: Layout, name: str) -> None:
    if not name:
        raise Invalid(
            "row_without_name",
            _("There is no name in %(row)s; add one, or delete the row.", row=repr(row.text)),
        )
    if re.fullmatch(r"#(N/A|[A-Z/0]+[!?])", name):
        raise Invalid(
            "formula_error",
            _(
                "The name %(name)s is a formula's error; type the name in its place.",
                name=repr(name),
            ),
        )
    heading = layout.heading
    if heading and not layout.whole_lines and any(row.cells[len(heading.cells) :]):
        raise Invalid(
            "too_many_cells",
            _(
                "%(row)s has more cells than there are headings; "
                "put quotation marks round a name with a comma, or head the last column.",
                row=repr(row.text),
            ),
        )


def _badge(cell: str) -> str | int | None:
    text = cell.lstrip("'=#").strip('"')  # People's ways of keeping a cell as text.
    if not text:
        return None
    printed = whole_number(text)
    # A UID may be all digits, with zeros in front.
    if printed is not None and printed <= MAX_PRINTED and not (text.isdigit() and text[3:]):
        return printed
    try:
        return parse_uid(text)
    except ValueError:
        if re.fullmatch(r"[\d.,]+(E[+-]\d+)?", text, re.IGNORECASE):
            number = text.removesuffix(".0")[:40]
            raise Invalid(
                "badge_became_number",
                _(
                    "A spreadsheet has turned the badge into a number, %(number)s, "
                    "which loses digits; type it again with colons, like 04:A1:B2:C3.",
                    number=repr(number),
                ),
            ) from None
        raise Invalid(
            "bad_uid",
            _(
                "The badge %(text)s is not a tag UID; "
                "write 4, 7, 8 or 10 bytes in hex, like 04:A1:B2:C3.",
                text=repr(text[:40]),
            ),
        ) from None
