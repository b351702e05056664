"""The software and firmware that a table has if it was installed from this copy of Rulecraft."""

from pathlib import Path

from firmware_bridge.pico import VERSION as FIRMWARE
from firmware_bridge.versions import ROOT, differs, stamped

__all__ = ["FIRMWARE", "SOFTWARE", "differs"]


def software_in(root: Path) -> str:
    """It leaves out the hub's code, so that a change there asks nothing of the tables."""
    packages = ("table_node", "firmware_bridge")
    files = [file for package in packages for file in (root / package).rglob("[!.]*.py")]
    return stamped(FIRMWARE.partition("+")[0], files, root)


# Read at the start, so that a node whose files are replaced goes on naming the code that it runs.
SOFTWARE = software_in(ROOT)
