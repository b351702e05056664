"""The "xls" that many school systems export: a web page's table, or Excel 2003's XML."""

from html.parser import HTMLParser

from hub.core.spreadsheets.numbers import whole_number
from hub.core.spreadsheets.rows import Row
from hub.core.spreadsheets.workbooks import MAX_CELLS, too_many_cells

MAX_COLUMNS = 256  # As in a real xls.

Pieces = list[str]


def read(text: str) -> list[list[Row]]:
    """A sheet for each table. There are none if the text is not markup."""
    if not text.lstrip().startswith("<") or "<table" not in text.lower():
        return []
    parser = _Tables()
    try:
        parser.feed(text)
    except AssertionError:  # How html.parser refuses a broken declaration.
        return []
    return [
        [
            Row(number, [" ".join("".join(cell).split()) for cell in cells])
            for number, cells in enumerate(table, start=1)
            if any(piece.strip() for cell in cells for piece in cell)
        ]
        for table in parser.tables
    ]


class _Tables(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tables: list[list[list[Pieces]]] = []
        self.cells: list[Pieces] = []
        self.next_column = self.count = 0
        self.in_cell = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: whole_number(value or "") for name, value in attrs}
        if tag == "table":
            self.tables.append([])
        elif tag in ("tr", "row") and self.tables:
            self.cells, self.next_column, self.in_cell = [], 0, False
            self.tables[-1].append(self.cells)
        elif tag in ("td", "th", "cell"):
            column = max(self.next_column, (given.get("ss:index") or 0) - 1)
            span = given.get("colspan") or (given.get("ss:mergeacross") or 0) + 1
            self.next_column, self.in_cell = column + span, column < MAX_COLUMNS
            if self.in_cell:
                self._add_cells(column + 1 - len(self.cells))
        elif tag == "br":
            self.handle_data(" ")

    def _add_cells(self, number: int) -> None:
        self.count += number
        if self.count > MAX_CELLS:
            raise too_many_cells(
                len(self.tables[-1]) if self.tables else 1, len(self.cells) + number
            )
        self.cells += [[] for _cell in range(number)]

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "cell", "table"):
            self.in_cell = False

    def handle_data(self, data: str) -> None:
        if self.in_cell:
            self.cells[-1].append(data)
