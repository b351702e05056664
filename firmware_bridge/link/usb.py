"""Finds and opens the board's serial port, and says what is wrong when it cannot."""

import errno
from typing import NamedTuple

import serial
from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

AUTO = "auto"
BY_SERIAL_NUMBER = "id="  # Before a serial number, this names a board on whichever port it is.
MICROPYTHON_ON_A_PICO = (0x2E8A, 0x0005)  # USB vendor and product, the same for every model.


class BridgeError(Exception):
    """The text gives the cause and the remedy. ``code`` names the cause, for a page to word."""

    def __init__(self, text: str, code: str = "failed") -> None:
        super().__init__(text)
        self.code = code


class Board(NamedTuple):
    device: str
    serial_number: str


def _listed() -> list[ListPortInfo]:
    return [each for each in list_ports.comports() if (each.vid, each.pid) == MICROPYTHON_ON_A_PICO]


def boards() -> list[Board]:
    """The Picos with MicroPython, as the system lists them. No port is opened."""
    return sorted(Board(each.device, (each.serial_number or "").upper()) for each in _listed())


def find(port: str) -> str:
    if port.startswith(BY_SERIAL_NUMBER):
        return _find_by_serial_number(port.removeprefix(BY_SERIAL_NUMBER).upper())
    if port != AUTO:
        return port
    found = sorted(each.device for each in _listed())
    if not found:
        raise BridgeError(
            "No Pico with MicroPython is plugged in; connect it by a USB cable that carries "
            "data, and if it is new, hold BOOTSEL as you do and copy MicroPython onto it."
        )
    if len(found) > 1:
        raise BridgeError(
            f"{len(found)} Picos are plugged in ({', '.join(found)}); "
            "leave only this table's, or name its port in place of auto."
        )
    return found[0]


def _find_by_serial_number(wanted: str) -> str:
    found = [board.device for board in boards() if wanted and board.serial_number == wanted]
    if not found:
        raise BridgeError(f"The Pico {wanted} is not plugged in; check its USB cable.", "unplugged")
    if len(found) > 1:  # Some clones share one, and either might be another table's.
        raise BridgeError(
            f"The Picos on {' and '.join(found)} have the same serial number; unplug one.", "twins"
        )
    return found[0]


def open_port(device: str) -> serial.Serial:
    try:
        # USB ignores the speed, except that 1200 would send a Pico to its boot loader.
        return serial.Serial(device, 115200, timeout=0.05, write_timeout=1, exclusive=True)
    except (OSError, ValueError) as error:
        raise _explained(device, getattr(error, "errno", None)) from None


def _explained(device: str, code: int | None) -> BridgeError:
    if code == errno.ENOENT:
        return BridgeError(
            f"There is no port {device}; plug the Pico in, or write auto to have it found.",
            "unplugged",
        )
    if code in (errno.EACCES, errno.EPERM):
        return BridgeError(
            f"This user may not open {device}; "
            "run 'sudo usermod -aG dialout $USER', then log in again.",
            "denied",
        )
    if code in (errno.EAGAIN, errno.EBUSY):
        return BridgeError(
            f"Another program is using {device}; "
            "stop it first (it may be this table's own rulecraft-node).",
            "busy",
        )
    return BridgeError(
        f"{device} does not open as a serial port; check its name, and that nothing is using it.",
        "does_not_open",
    )
