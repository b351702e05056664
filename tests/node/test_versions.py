"""A version changes whenever the code that it names does."""

import shutil
import tomllib

import pytest

from firmware_bridge.install import MAIN, firmware_files
from firmware_bridge.versions import ROOT, stamped
from table_node.outbox import Outbox
from table_node.protocol import NodeProtocol
from table_node.recorder import Recorder
from table_node.versions import FIRMWARE, SOFTWARE, software_in


def test_the_firmwares_version_names_the_release_and_its_files():
    release = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    home = MAIN.with_name("__init__.py")
    files = {MAIN, *(file for folder in firmware_files().values() for file in folder)} - {home}
    wanted = stamped(release, files)
    assert wanted == FIRMWARE, f'The firmware has changed; in {home}, set VERSION = "{wanted}"'


def test_the_softwares_version_follows_the_code_but_not_its_place_or_line_endings(tmp_path):
    for package in ("table_node", "firmware_bridge"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("*.pyc"))
    for file in tmp_path.rglob("*.py"):
        file.write_text(file.read_text("utf-8"), "utf-8", newline="\r\n")
    (tmp_path / "table_node/._node.py").write_text("What a Mac leaves on a memory stick.")
    assert software_in(tmp_path) == SOFTWARE
    seen = {SOFTWARE}
    for name in ("table_node/pcsc/taps.py", "firmware_bridge/readers/slot.py"):
        (tmp_path / name).write_text("")
        seen.add(software_in(tmp_path))
    assert len(seen) == 3


@pytest.mark.parametrize(
    ("said", "sent"), [(None, None), ("0.1.0", "0.1.0"), ("x" * 999, "x" * 128)]
)
def test_a_tick_carries_both(said, sent, tmp_path):
    outbox, messages = Outbox(tmp_path), {}
    recorder = Recorder(None, lambda: None, lambda: 0)
    NodeProtocol(
        recorder, outbox, messages.__setitem__, lambda *_: None, lambda: 0, lambda: said
    ).step()
    outbox.close()
    assert (messages["tick"].software, messages["tick"].firmware) == (SOFTWARE, sent)
