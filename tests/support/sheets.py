"""Spreadsheet files, made in memory."""

import csv
import io
import struct
import zipfile

import openpyxl
from odf import opendocument, table
from odf.text import P


def delimited(rows, **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue()


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def xlsx(*sheets, hidden=None, **cells):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets, start=1):
        sheet = book.create_sheet()
        sheet.sheet_state = "hidden" if number == hidden else "visible"
        for row in rows:
            sheet.append(row)
        for place, value in cells.items():
            sheet[place] = value
    return saved(book)


def ods(rows, last=None):
    """As LibreOffice saves a formatted sheet, with a million empty rows after the list."""
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="List")
    for texts, repeats in [*((row, 1) for row in rows), ([last], 1_000_000)]:
        row = table.TableRow(numberrowsrepeated=repeats)
        for text in texts:
            cell = table.TableCell(valuetype="string") if text else table.TableCell()
            if text:
                cell.addElement(P(text=text))
            row.addElement(cell)
        row.addElement(table.TableCell(numbercolumnsrepeated=1000))
        sheet.addElement(row)
    book.spreadsheet.addElement(sheet)
    return saved(book)


def zipped(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr(name, content)
    return file.getvalue()


def xls(rows, **placed):
    """Excel 97's format, for rows of text. ``placed`` gives further texts their (row, column)."""

    def record(kind, body=b""):
        return struct.pack("<HH", kind, len(body)) + body

    def begin(kind):
        return record(0x809, struct.pack("<HH12x", 0x600, kind))

    cells = [(y, x, text) for y, row in enumerate(rows) for x, text in enumerate(row) if text]
    cells += [(*place, text) for text, place in placed.items()]
    texts = {text: n for n, text in enumerate(dict.fromkeys(text for *_, text in cells))}
    strings = b"".join(struct.pack("<HB", len(it), 1) + it.encode("utf-16-le") for it in texts)
    head = begin(5) + record(0xFC, struct.pack("<II", len(cells), len(texts)) + strings)
    stream = head + record(0x85, struct.pack("<IHBB", len(head) + 17, 0, 1, 0) + b"A") + record(10)
    stream += begin(0x10)
    stream += b"".join(record(0xFD, struct.pack("<3HI", y, x, 0, texts[it])) for y, x, it in cells)
    return _compound_file(stream + record(10))


def _compound_file(stream):
    """Sectors of 512 bytes: the stream's, then the directory, then the table that chains them."""
    end, size = -2, max(8, len(stream) // 512 + 1)
    tables = size // 127 + 2

    def entry(name, kind, child, start, length):
        named = f"{name}\0".encode("utf-16-le")
        return struct.pack("<64sHBx3i36xiQ", named, len(named), kind, -1, -1, child, start, length)

    def numbers(values, length):
        return struct.pack(f"<{len(values)}i", *values).ljust(length, b"\xff")

    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16x5H10x8i", 62, 3, 0xFFFE, 9, 6, tables, size, 0, 4096, end, 0, end, 0
    )
    directory = entry("Root Entry", 5, 1, end, 0) + entry("Workbook", 2, -1, 0, size * 512)
    return (
        header
        + numbers(range(size + 1, size + 1 + tables), 436)
        + stream.ljust(size * 512, b"\0")
        + directory.ljust(512, b"\0")
        + numbers([*range(1, size), end, end, *[-3] * tables], tables * 512)
    )
