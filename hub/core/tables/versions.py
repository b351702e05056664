"""What a table says that it runs, against what came with this hub."""

from typing import Literal

from hub.view import View
from table_node.messages import Tick
from table_node.versions import FIRMWARE, SOFTWARE, differs

Mismatch = Literal["older", "software", "firmware"]


class TableVersions(View):
    """`mismatch` is `older` for a node that names no version, or else the part that differs."""

    software: str | None
    firmware: str | None
    mismatch: Mismatch | None


OURS = TableVersions(software=SOFTWARE, firmware=FIRMWARE, mismatch=None)


def versions_in(tick: Tick) -> TableVersions:
    return TableVersions(software=tick.software, firmware=tick.firmware, mismatch=_mismatch(tick))


def _mismatch(tick: Tick) -> Mismatch | None:
    if not tick.software:
        return "older"
    if differs(tick.software, SOFTWARE):
        return "software"
    return "firmware" if tick.firmware and differs(tick.firmware, FIRMWARE) else None
