"""The doctor, the readers and the LEDs agree on a Pi's GPIO chip, and the readers get their
gain.
"""

import os
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from gpiozero.pins.mock import MockFactory, MockPWMPin

from firmware_bridge.models.clock import VirtualClock
from firmware_bridge.models.field import Field
from firmware_bridge.models.rc522 import Rc522Model
from table_node import gpio_chip
from table_node.devices import Devices, open_leds
from table_node.doctor.gpio import check_gpio_chip
from table_node.doctor.report import Report
from table_node.errors import NodeError
from table_node.polling import PolledReaders
from table_node.spi import open_tray
from tests.benchmarks.slot_tray import STAND_INS
from tests.node.configs import load_config
from tests.support.programs import python_package

RP1, SOC = "raspberrypi,rp1-gpio", "brcm,brcmstb-gpio"
PIS = {
    "Pi 5, early kernel": ({0: SOC, 1: SOC, 4: RP1}, 4),
    "Pi 5, from 6.6.45": ({0: RP1, 10: SOC, 11: SOC}, 0),
    "Pi 5, with a USB chip as the fourth": ({0: RP1, 4: None, 10: SOC}, 0),
    "Pi 5, numbered last": ({11: SOC, 12: SOC, 15: RP1}, 15),
    "Pi 4": ({0: "brcm,bcm2711-gpio", 1: "raspberrypi,firmware-gpio"}, 0),
}


@pytest.fixture
def pi(tmp_path, monkeypatch):
    """Give it the chips' drivers, and it returns a table's config."""
    monkeypatch.setattr(gpio_chip, "DEVICES", tmp_path)
    monkeypatch.setenv(gpio_chip.OVERRIDE, "")
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)

    def make(chips, settings=""):
        for number, driver in chips.items():
            node = tmp_path / f"gpiochip{number}" / "of_node"
            node.mkdir(parents=True)
            if driver:
                (node / "compatible").write_text(f"{driver}\0")
        file = tmp_path / "t1.toml"
        file.write_text(f'table = "t1"\nbroker = "mqtt://127.0.0.1:1"\n{settings}')
        return load_config(file)

    return make


@pytest.fixture
def rc522(monkeypatch):
    """A model on SPI 0.0, under the real mfrc522 package."""
    python_package("mfrc522")
    monkeypatch.syspath_prepend(STAND_INS)
    import spidev

    clock = VirtualClock()
    model = Rc522Model(Field(clock), clock)
    monkeypatch.setitem(spidev.DEVICES, (0, 0), model)
    return model, clock


@pytest.mark.parametrize(("chips", "header"), PIS.values(), ids=PIS)
def test_all_use_the_headers_chip(pi, rc522, monkeypatch, capsys, chips, header):
    config, opened = pi(chips), []

    def factory(chip):
        opened.append(chip)
        return MockFactory(pin_class=MockPWMPin)

    monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", SimpleNamespace(LGPIOFactory=factory))
    check_gpio_chip(config, Report())
    with ExitStack() as stack:
        open_leds(config, stack)
        open_tray(config.readers["a"], rc522[1], stack)
    assert (
        f"ok  GPIO      The header's pins are on /dev/gpiochip{header}." in capsys.readouterr().out
    )
    assert (opened, os.environ["RPI_LGPIO_CHIP"]) == ([header], str(header))


def test_an_unknown_board_is_left_to_the_libraries_or_to_its_owner(pi, monkeypatch, capsys):
    check_gpio_chip(pi({0: SOC}), Report())
    assert "set RPI_LGPIO_CHIP" in capsys.readouterr().out
    assert gpio_chip.header_pin_factory() is None
    monkeypatch.setenv("RPI_LGPIO_CHIP", "7")
    assert gpio_chip.header_chip() == 7
    monkeypatch.setenv("RPI_LGPIO_CHIP", "gpiochip7")
    with pytest.raises(NodeError, match="give a chip's number"):
        gpio_chip.header_chip()


def test_a_bridge_needs_no_gpio_chip(pi, capsys):
    check_gpio_chip(pi({}, 'trays.a.reader = "serial:auto"'), Report())
    assert capsys.readouterr().out == ""


def test_the_files_gain_and_then_the_doctors_reach_the_chip(pi, rc522):
    config, (model, clock) = pi({}, "trays.a.gain = 48"), rc522
    with ExitStack() as stack:
        tray = open_tray(config.readers["a"], clock, stack)
        tray.reset()
        assert model.gain_db == 48
        assert Devices([PolledReaders({"a": tray}, clock)]).set_gain("a", 23)
        tray.poll()
    assert model.gain_db == 23
