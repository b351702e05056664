"""A roster file as a list of people. It knows how people save lists, and nothing of the game."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from hub.core.people.class_list_columns import Layout, by_content, by_headings
from hub.core.spreadsheets.numbers import whole_number
from hub.core.spreadsheets.reading import Row, read_sheets
from hub.errors import Invalid
from hub.words import _, ngettext
from table_node.messages import parse_uid

MAX_PRINTED = 999
MAX_PEOPLE = 1000
# The published rules call the fighter by both names.
CLASS_ALIASES = {"warrior": "fighter"}
NOTHING = {"-", "\N{EN DASH}", "\N{EM DASH}", "?", "n/a", "na", "none", "null", "tbd"}
_RULED_LINE = re.compile(r"[-=_*`~:+ ]+")


@dataclass(frozen=True)
class Listed:
    """A row. ``badge`` is a UID or a badge's printed number; ``fault`` is why it cannot load."""

    row: int
    name: str
    klass: str = ""
    badge: str | int | None = None
    fault: str | None = None


@dataclass(frozen=True)
class Roster:
    """``sheet`` counts from 1, and ``sheets`` lists those with anything on them."""

    people: list[Listed]
    layout: Layout
    sheet: int
    sheets: list[int]


def read_roster(
    raw: bytes,
    classes: Collection[str],
    encoding: str | None = None,
    sheet: int | None = None,
    ignore: Collection[str] = (),
) -> Roster:
    """``ignore`` names roles whose columns mean something else, as "class" does in a school."""
    sheets = {n: rows for n, rows in enumerate(read_sheets(raw, encoding), start=1) if rows}
    if not sheets:
        raise Invalid("empty_file", _("That file is empty; choose one with a name on each row."))
    if sheet is None:
        sheet = max(sheets, key=lambda it: _promise(sheets[it]))
    elif sheet not in sheets:
        raise Invalid(
            "no_such_sheet",
            _("Sheet %(number)s is empty or missing; choose another.", number=sheet),
        )
    rows = sheets[sheet]
    aliases = {alias: name for alias, name in CLASS_ALIASES.items() if alias not in classes}
    layout = by_headings(rows) or by_content(rows, [*classes, *aliases])
    if layout is None or not layout.has_names:
        top = layout.heading if layout and layout.heading else rows[0]
        raise Invalid(
            "no_name_column",
            _(
                "No column of row %(number)s (%(row)s) is headed 'name'; put that heading above "
                "the players' names, and 'class' or 'badge' above such columns.",
                number=top.number,
                row=_quoted(top),
            ),
        )
    if heading := layout.heading:  # Two lists pasted together repeat it.
        rows = [it for it in rows if it.number > heading.number and it.cells != heading.cells]
    rows = [it for it in rows if not _RULED_LINE.fullmatch("".join(it.cells))]
    if not 1 <= len(rows) <= MAX_PEOPLE:
        raise Invalid(
            "wrong_list_length",
            ngettext(
                "That list has %(num)s row of names; give 1 to %(most)s.",
                "That list has %(num)s rows of names; give 1 to %(most)s.",
                len(rows),
                most=MAX_PEOPLE,
            ),
        )
    return Roster([_listed(row, layout, aliases, ignore) for row in rows], layout, sheet, [*sheets])


def _promise(rows: list[Row]) -> int:
    layout = by_headings(rows)
    return len(layout.columns) if layout and layout.has_names else 0


def _quoted(row: Row) -> str:
    return repr((row.line or ", ".join(filter(None, row.cells)))[:80])


def _listed(row: Row, layout: Layout, aliases: dict[str, str], ignore: Collection[str]) -> Listed:
    def optional(role: str) -> str:
        cell = "" if role in ignore else row.cell(layout.columns.get(role))
        return "" if cell.lower() in NOTHING else cell

    name, klass = _name(row, layout), optional("class")
    try:
        _check(row, layout, name)
        return Listed(
            row.number, name, aliases.get(klass.lower(), klass), _badge(optional("badge"))
        )
    except Invalid as error:
        return Listed(row.number, name, klass, fault=str(error))


def _is_one_column(layout: Layout) -> bool:
    return layout.columns == {"name": 0} and (not layout.heading or len(layout.heading.cells) == 1)


def _name(row: Row, layout: Layout) -> str:
    """Beside "Vorname" or "Apellidos", the column called "name" holds the other half."""
    if _is_one_column(layout) and any(row.cells[1:]):
        return row.line
    first, name, last = (
        _as_typed(row, layout.columns.get(role)) for role in ("first name", "name", "last name")
    )
    halves = [it for it in (first, last) if it]
    if name and all(f" {it} " in f" {name.replace(',', ' ')} " for it in halves):
        return name
    return " ".join(filter(None, (first, name, last)))


def _as_typed(row: Row, column: int | None) -> str:
    cell = row.cell(column)
    if column in row.numeric:
        return cell.removesuffix(".0")
    return re.sub(r"^'(?=[-=+@])", "", cell)  # As an export keeps a name from being a formula.


def _check(row: Row, layout: Layout, name: str) -> None:
    if not name:
        raise Invalid(
            "row_without_name",
            _("There is no name in %(row)s; add one, or delete the row.", row=_quoted(row)),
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
    if heading and not _is_one_column(layout) and any(row.cells[len(heading.cells) :]):
        raise Invalid(
            "too_many_cells",
            _(
                "%(row)s has more cells than there are headings; "
                "put quotation marks round a name with a comma, or head the last column.",
                row=_quoted(row),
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
