"""Draws the cardboard slot tray's pieces at full size: python cardboard.py OUTPUT.pdf

Millimetres throughout. The pages fit both A4 and Letter paper.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

Outline = list[tuple[float, float]]

PAGE = (210, 279)
MARGIN = 15
LENGTH, HEIGHT = 130, 85
RAMP: Outline = [(0, 0), (LENGTH, 0), (LENGTH, 20), (10, 41), (10, HEIGHT), (0, HEIGHT)]
ANTENNA = (75, 49.5)  # Where a 39 mm chip's centre passes.
BOARD = (60, 40)
CHUTE_WIDTH = 9  # Wall, ramp and wall.
BASE = (100, 225)
DISH = (90, 30)  # Its length and height.
COVER = (8, 10, 44, 10, 8)  # Tab, side, face, side, tab.
COVER_WIDTH = 46

DASHES = {"cut": [], "fold": [3, 1.5], "guide": [0.5, 1]}


def box(x: float, y: float, width: float, height: float) -> Outline:
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


class Template:
    def __init__(self, file: str) -> None:
        self.pdf = Canvas(file, pagesize=(PAGE[0] * mm, PAGE[1] * mm), invariant=True)
        self.pdf.setTitle("Rulecraft: the cardboard slot tray, at full size")
        self.pdf.setViewerPreference("PrintScaling", "None")

    @contextmanager
    def page(self, title: str) -> Iterator[None]:
        self.pdf.scale(mm, mm)
        self.pdf.translate(MARGIN, MARGIN)
        self.write(0, 245, f"Cardboard slot tray, page {self.pdf.getPageNumber()}: {title}", size=5)
        self.write(0, 239, "Cut on solid lines and fold on dashed ones. Dots show where things go.")
        self.draw(box(0, 0, 100, 3))
        self.write(103, 0.5, "Print at 100%: this bar must be 100 mm long.")
        yield
        self.pdf.showPage()

    @contextmanager
    def at(self, x: float, y: float) -> Iterator[None]:
        self.pdf.saveState()
        self.pdf.translate(x, y)
        yield
        self.pdf.restoreState()

    def draw(self, outline: Outline, style: str = "cut") -> None:
        self.pdf.setLineWidth(0.3)
        self.pdf.setDash(DASHES[style])
        path = self.pdf.beginPath()
        path.moveTo(*outline[0])
        for point in outline[1:]:
            path.lineTo(*point)
        if len(outline) > 2:
            path.close()
        self.pdf.drawPath(path)

    def write(self, x: float, y: float, *lines: str, size: float = 3.5) -> None:
        self.pdf.setFont("Helvetica", size)
        for number, line in enumerate(lines):
            self.pdf.drawString(x, y - 1.4 * size * number, line)


def ramp(sheet: Template) -> None:
    sheet.draw(RAMP)
    sheet.write(5, 12, "Ramp: 5 mm foam board.", "Cut the slope in one clean stroke.")


def far_wall(sheet: Template) -> None:
    sheet.draw(box(0, 0, LENGTH, HEIGHT))
    sheet.draw(RAMP[2:4], "guide")
    sheet.draw(RAMP[3:5], "guide")
    sheet.write(5, 12, "Far wall: stiff card.", "Glue the ramp here, below the dots.")
    sheet.write(14, 78, "Chips go in here. Leave no glue above the dots.")


def near_wall(sheet: Template) -> None:
    (x, y), (length, width) = ANTENNA, BOARD
    sheet.draw(box(0, 0, LENGTH, HEIGHT))
    sheet.draw(box(x + width / 2 - length, y - width / 2, length, width), "guide")
    sheet.draw([(x - 5, y), (x + 5, y)], "guide")
    sheet.draw([(x, y - 5), (x, y + 5)], "guide")
    sheet.write(x - 18, y + 13, "RC522, with its antenna", "centred on the cross")
    sheet.write(x - 38, y - 1, "Header")
    sheet.write(5, 12, "Near wall: stiff card.", "This side faces the player.")


def cover(sheet: Template) -> None:
    sheet.draw(box(0, 0, COVER_WIDTH, sum(COVER)))
    for folds in range(1, len(COVER)):
        y = sum(COVER[:folds])
        sheet.draw([(0, y), (COVER_WIDTH, y)], "fold")
    sheet.write(12, 37, "Tap", size=13)
    for y in (3, sum(COVER) - 5):
        sheet.write(6, y, "Glue to the near wall")
    sheet.write(
        COVER_WIDTH + 4, 45, "Cover: thin card.", "It bridges the antenna from top to bottom."
    )


def deflector(sheet: Template) -> None:
    sheet.draw(box(0, 0, 110, DISH[1]))
    sheet.write(5, 17, "Skewed wall: stiff card. Trim it to fit the box.", "It knocks chips flat.")


def base(sheet: Template) -> None:
    """From above, with chips rolling up the page and the player on the right."""
    middle, end = BASE[0] / 2, 5 + LENGTH
    sheet.draw(box(0, 0, *BASE))
    sheet.draw(box(middle - CHUTE_WIDTH / 2, 5, CHUTE_WIDTH, LENGTH), "guide")
    sheet.draw([(0, end), (BASE[0], end)], "guide")
    sheet.draw([(0, end + 0.65 * DISH[0]), (BASE[0], end + DISH[0])], "guide")
    sheet.write(
        4, 70, "Base: stiff card.", "", "Glue the walls and", "ramp upright in the", "dotted strip."
    )
    sheet.write(4, 10, "The ramp's high end")
    sheet.write(62, 80, "Reader and cover")
    sheet.write(62, 18, "Light")
    sheet.write(4, end + 25, "Dish: a small box, about 90 mm long and 30 mm high.")
    sheet.write(12, end + 78, "Skewed wall")
    sheet.write(BASE[0] + 5, 80, "The player sits on this side.")


PAGES = {
    "ramp and far wall": [(ramp, 130), (far_wall, 25)],
    "near wall and small parts": [(near_wall, 145), (cover, 55), (deflector, 15)],
    "base": [(base, 9)],
}


def main(file: str) -> None:
    sheet = Template(file)
    for title, pieces in PAGES.items():
        with sheet.page(title):
            for piece, y in pieces:
                with sheet.at(0, y):
                    piece(sheet)
    sheet.pdf.save()


if __name__ == "__main__":
    main(sys.argv[1])
