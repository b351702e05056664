"""The real mpremote, against a stand-in REPL that runs its commands under MicroPython."""

from click.testing import CliRunner

from firmware_bridge.install import MAIN, firmware_files
from firmware_bridge.pico import VERSION
from table_node.cli.firmware import install_firmware


def install(port):
    return CliRunner().invoke(install_firmware, ["--port", port], catch_exceptions=False)


def test_a_new_board_keeps_its_own_main_and_then_takes_the_firmware_again(new_pico):
    pico = new_pico("rc522", "pn5180", installed=False, on=False)
    (pico.flash / "main.py").write_text("blink = 1\n")
    pico.power_on()
    running = f"Firmware {VERSION} is running on {pico.port}.\nTray a: RC522.\nTray b: PN5180.\n"
    kept = "The board's own main.py is kept as main.py.old.\n"
    assert install(pico.port).output == kept + running

    (pico.flash / "firmware_bridge" / "pico" / "left_over.py").touch()
    assert install(pico.port).output == running
    wanted = {"main.py": MAIN.read_bytes(), "main.py.old": b"blink = 1\n"}
    for folder, files in firmware_files().items():
        wanted |= {f"{folder}/{file.name}": file.read_bytes() for file in files}
    on_flash = [file for file in pico.flash.rglob("*") if file.is_file()]
    assert {str(file.relative_to(pico.flash)): file.read_bytes() for file in on_flash} == wanted


def test_another_kind_of_board_is_left_alone(new_pico):
    pico = new_pico(installed=False, platform="esp32")
    result = install(pico.port)
    assert (result.exit_code, list(pico.flash.iterdir())) == (1, [])
    assert "is not a Pico" in result.output


def test_a_board_that_a_node_is_using_is_left_alone(pico, table):
    result = install(pico.port)
    assert result.exit_code == 1
    assert "Another program is using" in result.output
