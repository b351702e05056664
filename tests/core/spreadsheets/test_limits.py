"""A small file that asks for gigabytes is refused, by a process that has none to give."""

import io
import json
import subprocess
import sys
import zipfile

import pytest

from hub.core.spreadsheets import workbooks
from hub.core.spreadsheets.reading import read_sheets
from hub.errors import Invalid
from tests.support.sheets import ods, xls, xlsx

CAPPED = """
import json, pathlib, resource, sys
resource.setrlimit(resource.RLIMIT_AS, (600_000_000, 600_000_000))
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
from hub.core.kit import kit_file
from hub.core.people.class_lists import read_roster
from hub.errors import Invalid
codes = {}
for file in pathlib.Path(sys.argv[1]).iterdir():
    try:
        (kit_file.read if file.name.startswith("kit") else read_roster)(file.read_bytes(), [])
    except Invalid as error:
        codes[file.name] = error.code
print(json.dumps(codes))
"""


def rewritten(raw, *changes, shared=None):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(raw)) as old, zipfile.ZipFile(file, "w", 8) as new:
        for name in old.namelist():
            text = old.read(name).decode()
            for before, after in changes:
                text = text.replace(before, after)
            new.writestr(name, text)
        if shared:
            new.writestr("xl/sharedStrings.xml", f"<sst><si><t>{shared}</t></si></sst>")
    return file.getvalue()


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux caps a process's memory.")
def test_a_long_text_in_many_cells_is_refused_under_a_cap(tmp_path):
    long_text = ("LONG", "x" * 1_000_000)
    as_shared = ('t="inlineStr"><is><t>LONG</t></is>', 't="s"><v>0</v>')
    across = ('value-type="string"', 'value-type="string" table:number-columns-repeated="2000"')
    files = {
        "xlsx": rewritten(xlsx([["LONG"] * 40] * 50), as_shared, shared=long_text[1]),
        "ods": rewritten(ods([["LONG"]]), long_text, across),
        "xls": xls([["x" * 30_000] * 200] * 200),
        "xls with a stray cell": xls([["name"]], oops=(65535, 255)),
        "xlsx with a stray cell": xlsx([["name"]], XFD1048576="oops"),
        "kit": rewritten(ods([["LONG"]]), long_text, across),
    }
    for name, raw in files.items():
        (tmp_path / name).write_bytes(raw)
    command = [sys.executable, "-c", CAPPED, tmp_path]
    codes = json.loads(subprocess.check_output(command, timeout=60))
    assert codes == dict.fromkeys(files, "file_too_large")


@pytest.mark.parametrize(
    ("cause", "raw"),
    [
        ("over 2,000,000 characters", xls([["x" * 30_000] * 70])),
        ("over 500,000 cells, out to row 6000 and column 95", xlsx([["name"]], CQ6000="oops")),
        ("over 150 MB", ods([["name"], ["a", "b", "c"]], last="filled down " * 20)),
        ("over 500,000 cells", b"<table>" + b'<tr><td ss:index="256">a' * 2000),
    ],
    ids=["text", "cells", "memory", "markup"],
)
def test_the_refusal_names_the_limit(cause, raw):
    with pytest.raises(Invalid, match=cause):
        read_sheets(raw)


def test_a_reader_that_lingers_is_ended(monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_SECONDS", 0)
    with pytest.raises(Invalid, match="0 seconds to open"):
        read_sheets(xls([["name"]]))
