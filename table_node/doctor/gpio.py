"""Says which GPIO chip the table's pins are on."""

from table_node.config import Config
from table_node.doctor.report import Report
from table_node.gpio_chip import OVERRIDE, header_chip


def check_gpio_chip(config: Config, report: Report) -> None:
    if not config.wiring and not any(spec.pins for spec in config.readers.values()):
        return
    if (chip := header_chip()) is None:
        report.unchecked(
            "GPIO",
            "Found no Raspberry Pi header. If the pins do not work, "
            f"set {OVERRIDE} to the number that gpiodetect gives the pinctrl chip.",
        )
    else:
        report.ok("GPIO", f"The header's pins are on /dev/gpiochip{chip}.")
