"""The firmware's loop allocates nothing, so no collection stops it while a chip rolls by."""

import shutil

import pytest

from table_node.messages import TrayLight
from tests.bridge.pico import POWER_ON
from tests.support.programs import PATIENCE_S, wait_for

RESTING = {
    "rc522": ["04:11:22:33:44:55:66", "DE:AD:BE:EF"],
    "pn5180": ["E0:04:01:50:00:00:00:01", "E0:04:01:50:00:00:00:11"],
}


@pytest.mark.parametrize("kind", RESTING)
def test_polling_an_empty_tray_and_a_loaded_one_under_moving_lights(
    kind, new_pico, new_table, monkeypatch
):
    monkeypatch.setattr("firmware_bridge.link.session.SILENT_AFTER_S", PATIENCE_S)
    pico = new_pico(kind, kind, on=False)
    shutil.copy(POWER_ON.with_name("locked_main.py"), pico.flash / "main.py")
    pico.power_on()
    table = new_table(pico.port).when("ok", "ok")
    table.bridge.show("a", TrayLight(cue="bid", color="#008000", motion="pulse"))
    table.bridge.show(
        "b", TrayLight(cue="bid", color="#008000", motion="chase", pixels=["#ff0000"])
    )
    pico.lay("a", RESTING[kind])
    wait_for(lambda: RESTING[kind] in [sorted(table.passes["a"]), *table.lying["a"]], "the tags")
    wait_for(lambda: pico.rings["b"][0] == (63, 0, 0), "the lights")
    table.bridge.stop()  # A frame from the host is news, and so is a tag: both may allocate.
    pico.wait(300)

    (pico.flash / "lock").touch()
    turns = pico.flash / "turns"
    wait_for(lambda: turns.exists() or pico.errors.read_text(), "the window to end")
    assert pico.errors.read_text() == ""
    assert int(turns.read_text()) > 100
