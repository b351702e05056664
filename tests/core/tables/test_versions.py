"""The console names each table's versions, and warns only of a mismatch."""

import pytest

from table_node.versions import FIRMWARE, SOFTWARE
from tests.support.screens import words


def console(hub):
    return words(hub.client.get("/console").text)


@pytest.mark.parametrize(
    ("software", "firmware", "mismatch", "warning"),
    [
        (SOFTWARE, None, None, None),
        (SOFTWARE, FIRMWARE, None, None),
        ("my-node-2", "my-board-3", None, None),
        (SOFTWARE, "0.1.0", "firmware", "Firmware differs"),
        ("0.1.0+0badc0de", "0.1.0", "software", "Software differs"),
        (None, None, "older", "Older software"),
    ],
)
def test_a_table_is_compared_with_the_hub(hub, software, firmware, mismatch, warning):
    table, said = hub.table(), {"software": software, "firmware": firmware}
    table.tick(**{part: version for part, version in said.items() if version})
    assert table.health["versions"] == {**said, "mismatch": mismatch}
    page = console(hub)
    assert f"t1 Software {software}" in page if software else "t1 Older software, which" in page
    assert not firmware or f"Software {software} Firmware {firmware}" in page
    assert f"{warning}; see Versions" in page if warning else "see Versions" not in page
    assert ("install.sh update" in page) == bool(warning)


def test_an_older_table_plays_and_its_warning_goes_with_the_update(hub):
    table = hub.table()
    assert table.health["versions"] is None
    assert "see Versions" not in console(hub)
    table.play(hub.player("fighter"), hub.player("thief"), {"red": 3}, {"red": 1})
    table.wait(60)
    assert len(hub.duels) == 1
    assert "Older software; see Versions" in console(hub)
    assert hub.alerts == []

    table.reboot()
    table.tick(readers={})
    drawn = hub.room.version
    table.tick(software=SOFTWARE)
    assert hub.room.version > drawn
    assert "see Versions" not in console(hub)
