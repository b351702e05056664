"""A program that reads a workbook on standard input, and answers in JSON. See ``workbooks``.

It imports nothing of the hub, so that it starts at once.
"""

import io
import json
import sys

from python_calamine import CalamineWorkbook, SheetVisibleEnum


def answer(raw: bytes, most_cells: int, most_characters: int) -> dict[str, object]:
    """Each visible sheet's rows that are not blank, or else the limit that was passed."""
    book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
    sheets = []
    cells = characters = 0
    for about in book.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible:
            continue
        sheet = book.get_sheet_by_name(about.name)
        height, width = (it + 1 for it in sheet.end or (0, 0))
        cells += height * width
        if cells > most_cells:
            return {"extent": (height, width)}
        rows = []
        for number, values in enumerate(sheet.to_python(skip_empty_area=False), start=1):
            texts = [str(value).strip() for value in values]
            characters += sum(map(len, texts))
            if characters > most_characters:
                return {"characters": characters}
            if any(texts):
                numeric = [n for n, value in enumerate(values) if type(value) in (int, float)]
                rows.append((number, texts, numeric))
        sheets.append(rows)
    return {"sheets": sheets}


if __name__ == "__main__":
    sys.stdout.write(json.dumps(answer(sys.stdin.buffer.read(), *map(int, sys.argv[1:]))))
