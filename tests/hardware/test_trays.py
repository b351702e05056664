"""OpenSCAD leaves room for a chip and the reader, and refuses sizes that cannot work."""

import subprocess
from pathlib import Path

import pytest

from tests.support.programs import system_program

TRAYS = Path(__file__).parents[2] / "hardware" / "trays"


def openscad(source, output, *settings):
    options = [word for setting in settings for word in ("-D", setting)]
    command = [system_program("openscad"), "-o", output, *options, source]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_a_chip_and_the_reader_touch_nothing_on_their_way_in(tmp_path):
    # A witness cube stands for "nothing else", since OpenSCAD will not export an empty solid.
    probe = tmp_path / "probe.scad"
    probe.write_text(f"""
        include <{TRAYS / "slot.scad"}>
        module at(x, z) translate([x, 0, z + 0.1]) rotate([90, 0, 0]) chip(0);
        start = wall + chip_d / 2 + 0.1;
        end = ramp_end + wall + chip_d / 2;
        !union() {{
            cube(1);
            intersection() {{
                tray();
                union() {{
                    hull() {{ at(start, 200); at(start, axle_z(start)); }}
                    hull() {{ at(start, axle_z(start)); at(end, axle_z(end)); }}
                    translate([board_x + 0.1, -side - 7.1, board_z + 0.1]) cube([60, 7, 200]);
                }}
            }}
        }}
    """)
    run = openscad(probe, tmp_path / "probe.stl")
    assert run.returncode == 0, run.stderr
    assert (tmp_path / "probe.stl").read_text().count("endfacet") == 12


@pytest.mark.parametrize(
    ("tray", "setting", "message"),
    [
        ("slot", "slope=2", "slope must be"),
        ("slot", "play=3.3", "play must be"),
        ("slot", "run_out=20", "out of the field"),
        ("slot", "chip_d=3.9", "chip_d must be"),
        ("slot", "bed=180", "needs a bed of 21"),
        ("slot", 'part="lid"', "part must be"),
        ("flat", "chips=30", "needs a bed of 267 mm"),
        ("flat", "hood_h=30", "hood_h must be"),
    ],
)
def test_a_bad_parameter_is_refused_by_name(tray, setting, message, tmp_path):
    run = openscad(TRAYS / f"{tray}.scad", tmp_path / "part.stl", setting)
    assert run.returncode != 0
    assert message in run.stderr
