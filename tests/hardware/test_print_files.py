"""The committed files are fit to print, and are what their sources make."""

import math
import os
import subprocess
import sys
from pathlib import Path

import pytest
from pypdf import PdfReader

from tests.hardware import solids
from tests.support.programs import ROOT, system_program

HARDWARE = ROOT / "hardware"
PRINT = HARDWARE / "print"
MM = 72 / 25.4
SIZES = {
    "slot-tray": (210, 116, 90),
    "flat-stand": (210, 210, 12),
    "flat-dish": (190, 190, 9),
    "flat-hood": (196, 196, 80),
}


def same_shape_as(faces):
    return pytest.approx(solids.shape(faces), abs=0.5)


def outlines(page):
    """Each line or polygon, in millimetres on the paper."""
    found = []

    def visit(operator, operands, matrix, _):
        if operator == b"m":
            found.append([])
        if operator in (b"m", b"l"):
            (x, y), (a, b, c, d, e, f) = operands, matrix
            point = a * x + c * y + e, b * x + d * y + f
            found[-1].append(tuple(round(it / MM, 2) for it in point))

    page.extract_text(visitor_operand_before=visit)
    return found


def drawing(pdf):
    return [(outlines(page), page.extract_text()) for page in PdfReader(pdf).pages]


def from_its_corner(outline):
    left, bottom = outline[0]
    return [(round(x - left, 1), round(y - bottom, 1)) for x, y in outline]


@pytest.mark.parametrize("part", SIZES)
def test_a_part_is_one_watertight_solid_that_needs_no_supports(part):
    faces = solids.triangles(PRINT / f"{part}.stl")
    assert solids.is_watertight(faces)
    assert solids.pieces(faces) == 1
    assert solids.shape(faces)["volume"] > 0  # Or it would be inside out.
    bounds = solids.bounds(faces)
    assert [high - low for low, high in bounds] == pytest.approx(SIZES[part], abs=1)
    assert bounds[2][0] == pytest.approx(0, abs=0.001)
    assert solids.overhang(faces) < 100  # Only the tap pad's shallow grooves have a roof.


def test_the_checks_notice_a_hole_or_a_dent_but_not_other_triangles():
    faces = solids.triangles(PRINT / "flat-hood.stl")
    assert not solids.is_watertight(faces[1:])
    (a, b, c), rest = faces[0], faces[1:]
    dented = [[(*a[:2], a[2] + 0.1) if it == a else it for it in face] for face in faces]
    assert solids.shape(dented) != same_shape_as(faces)
    middle = tuple(sum(it) / 3 for it in zip(a, b, c, strict=True))
    recut = [*reversed(rest), (a, b, middle), (b, c, middle), (c, a, middle)]
    assert solids.shape(recut) == same_shape_as(faces)


def test_the_template_is_full_size_and_fits_both_a4_and_letter():
    for page in PdfReader(PRINT / "cardboard.pdf").pages:
        width, height = page.mediabox.width / MM, page.mediabox.height / MM
        assert (round(width), round(height)) == (210, 279)
        drawn = outlines(page)
        assert [(0, 0), (100, 0), (100, 3), (0, 3)] in map(from_its_corner, drawn)
        assert all(10 < x < width - 10 and 10 < y < height - 10 for it in drawn for x, y in it)


def test_on_the_template_a_chip_rolls_down_ten_degrees_and_past_the_cross():
    first, second, _ = (it for it, _ in drawing(PRINT / "cardboard.pdf"))
    (ramp,) = (from_its_corner(it) for it in first if len(it) == 6)
    (end, low), (start, high) = ramp[2:4]
    slope = math.atan2(high - low, end - start)
    assert math.degrees(slope) == pytest.approx(10, abs=0.2)
    _bar, wall, _board, across, *_ = second
    _, (x, y), _ = from_its_corner([wall[0], *across])
    axle = low + (end - x - 5) * math.tan(slope) + 39 / 2 / math.cos(slope)
    assert y == pytest.approx(axle, abs=0.5)


@pytest.mark.long
def test_the_files_are_what_the_documented_command_makes(tmp_path):
    system_program("openscad")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    settings = os.environ | {"PATH": path, "PRINT_TO": str(tmp_path)}
    run = subprocess.run([HARDWARE / "build.sh", "print"], env=settings, capture_output=True)
    assert (run.returncode, run.stderr) == (0, b"")
    assert {it.name for it in tmp_path.iterdir()} == {it.name for it in PRINT.glob("[!.]*")}
    stale = "is stale; run hardware/build.sh print"
    for made in tmp_path.glob("*.stl"):
        committed = solids.shape(solids.triangles(PRINT / made.name))
        assert committed == same_shape_as(solids.triangles(made)), f"{made.name} {stale}"
    pdf = "cardboard.pdf"
    assert drawing(PRINT / pdf) == drawing(tmp_path / pdf), f"{pdf} {stale}"
