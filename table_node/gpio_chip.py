"""Finds the GPIO chip behind a Pi's 40-pin header, for the readers' lines and the LEDs alike.

On a Pi 5 its number depends on the kernel, and gpiozero guesses 4 or 0. So we go by its driver.
"""

import os
from contextlib import suppress
from pathlib import Path

from gpiozero import Factory

from table_node.errors import NodeError

DEVICES = Path("/sys/bus/gpio/devices")
OVERRIDE = "RPI_LGPIO_CHIP"  # rpi-lgpio's own variable.
_HEADER_DRIVERS = {b"raspberrypi,rp1-gpio", b"brcm,bcm2711-gpio", b"brcm,bcm2835-gpio"}


def header_chip() -> int | None:
    """N, of ``/dev/gpiochipN``. None if this is no Pi that we know."""
    if named := os.environ.get(OVERRIDE):
        if not (named.isascii() and named.isdigit()):
            raise NodeError(f"{OVERRIDE} is {named[:40]!r}; give a chip's number, or unset it.")
        return int(named)
    for device in sorted(DEVICES.glob("gpiochip*")):
        with suppress(OSError):  # A chip on USB has no node in the device tree.
            if _HEADER_DRIVERS & set((device / "of_node/compatible").read_bytes().split(b"\0")):
                return int(device.name.removeprefix("gpiochip"))
    return None


def point_rpi_gpio_at_header() -> None:
    """Call it before ``RPi.GPIO.setmode``, which opens the chip."""
    if (chip := header_chip()) is not None:
        os.environ[OVERRIDE] = str(chip)


def header_pin_factory() -> Factory | None:
    """None leaves the choice to gpiozero: off a Pi, without lgpio, or if the user has made one."""
    chip = header_chip()
    if chip is None or os.environ.get("GPIOZERO_PIN_FACTORY", "lgpio") != "lgpio":
        return None
    try:
        from gpiozero.pins.lgpio import LGPIOFactory

        return LGPIOFactory(chip)
    except ImportError:
        return None
    except Exception as error:  # lgpio's errors have no root but this.
        raise NodeError(
            f"Cannot open /dev/gpiochip{chip} ({error}); use sudo, or join the group gpio."
        ) from None
