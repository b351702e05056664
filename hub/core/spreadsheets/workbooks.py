"""xlsx and ods files, measured before they are opened.

The reader fills in every cell up to the last one used, so a stray key press at the foot of a
sheet would cost a tiny file gigabytes.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Sequence
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from hub.errors import Invalid
from hub.words import _

MAX_UNPACKED_BYTES = 10_000_000
MAX_CELLS = 500_000

Grid = Sequence[Sequence[object]]

# zipfile raises RuntimeError for a password or an unknown compression.
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    expat.ExpatError,
    CalamineError,
    EOFError,
    LookupError,
    OSError,
    RuntimeError,
    ValueError,
)


def read(raw: bytes) -> list[Grid]:
    try:
        _measure(raw)
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        return [
            book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        ]
    except _DAMAGE:
        raise Invalid(
            "damaged_file",
            _(
                "That file is damaged, or is not xlsx or ods; "
                "save it again as one of them, or as CSV."
            ),
        ) from None


def _measure(raw: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(raw)) as packed:
        if sum(it.file_size for it in packed.infolist()) > MAX_UNPACKED_BYTES:
            most = MAX_UNPACKED_BYTES // 1_000_000
            raise Invalid(
                "file_too_large",
                _("That spreadsheet unpacks to over %(most)s MB; save only the list.", most=most),
            )
        extent = _Extent()
        for name in packed.namelist():
            if re.fullmatch(r"content\.xml|xl/worksheets/[^/]+\.xml", name, re.IGNORECASE):
                parser = expat.ParserCreate(namespace_separator=" ")
                parser.StartElementHandler = extent.meet
                parser.Parse(packed.read(name), True)


class _Extent:
    """Follows the XML of either format, and adds up the rectangles that hold values."""

    def __init__(self) -> None:
        self.earlier_sheets = self.row = self.column = self.height = self.width = 0

    def meet(self, tag: str, attributes: dict[str, str]) -> None:
        given = {name.rpartition(" ")[2]: value for name, value in attributes.items()}
        match tag.rpartition(" ")[2]:
            case "sheetData" | "table":
                self.earlier_sheets += self.height * self.width
                self.row = self.height = self.width = 0
            case "row":
                self.row, self.column = int(given.get("r", self.row + 1)), 0
            case "c":
                self.column += 1
                if place := re.fullmatch(r"([A-Z]{1,3})(\d+)", given.get("r", "")):
                    letters = enumerate(reversed(place[1]))
                    self.column = sum((ord(it) - 64) * 26**power for power, it in letters)
                    self.row = int(place[2])
            case "v" | "is":
                self._use_cell()
            case "table-row":
                self.row, self.column = self.row + int(given.get("number-rows-repeated", 1)), 0
            case "table-cell" | "covered-table-cell":
                self.column += int(given.get("number-columns-repeated", 1))
                if "value-type" in given:
                    self._use_cell()

    def _use_cell(self) -> None:
        self.height, self.width = max(self.height, self.row), max(self.width, self.column)
        if self.earlier_sheets + self.height * self.width > MAX_CELLS:
            raise Invalid(
                "file_too_large",
                _(
                    "That spreadsheet spans over %(most)s cells, out to row %(row)s and "
                    "column %(column)s; copy only the list into a new one.",
                    most=f"{MAX_CELLS:,}",
                    row=self.height,
                    column=self.width,
                ),
            )
