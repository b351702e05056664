"""A row of a sheet, whatever kind of file it came from."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Row:
    """``number`` is the one that a spreadsheet shows beside it.

    ``line`` is a row of text before it was split. ``numeric`` is the columns in which a workbook
    holds a number, written like ``12.0``.
    """

    number: int
    cells: list[str]
    line: str = field(default="", compare=False)
    numeric: frozenset[int] = field(default=frozenset(), compare=False)

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        """Its beginning, to quote."""
        return self.line[:80] or self.summary

    @property
    def summary(self) -> str:
        """Its first cells, without the empty ones or a file's punctuation."""
        return ", ".join(self.filled)[:80]
