"""Readers on a Pi's SPI bus. Pi-only packages are imported late, so others need none."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from firmware_bridge.ports import Clock, Frame, TrayReader
from firmware_bridge.readers.flat import FlatTray
from firmware_bridge.readers.slot import SlotTray
from table_node.errors import NodeError
from table_node.gpio_chip import point_rpi_gpio_at_header
from table_node.readers import ReaderSpec

BCM = 11
# Slow enough for a metre of loose jumper wire.
SPI_HZ = 1_000_000


class Rc522OnAPi:
    """The mfrc522 package, for its register access alone: its own reads cannot tell tags apart."""

    def __init__(self, spec: ReaderSpec, stack: ExitStack) -> None:
        from mfrc522 import MFRC522
        from RPi import GPIO

        self._gpio, self._reset_pin = GPIO, spec.pins["reset"]
        chip = MFRC522(*spec.spi_device, spd=SPI_HZ, pin_mode=BCM, pin_rst=self._reset_pin)
        # Not Close_MFRC522, which would release the other reader's pins too.
        stack.callback(chip.spi.close)
        self._spi = chip.spi
        self.read: Callable[[int], int] = chip.Read_MFRC522
        self.write: Callable[[int, int], None] = chip.Write_MFRC522

    def transfer(self, data: Frame) -> bytes:
        """On the package's own device, since its calls move one byte each, which misses chips."""
        return bytes(self._spi.xfer2(list(data)))

    def set_reset(self, high: bool) -> None:
        self._gpio.output(self._reset_pin, int(high))


class _Pn5180Bus:
    def __init__(self, spec: ReaderSpec, stack: ExitStack) -> None:
        import spidev
        from RPi import GPIO

        self._gpio, self._pins = GPIO, spec.pins
        self._spi = spidev.SpiDev()
        self._spi.open(*spec.spi_device)
        stack.callback(self._spi.close)
        self._spi.max_speed_hz = SPI_HZ
        GPIO.setmode(BCM)
        GPIO.setup(self._pins["reset"], GPIO.OUT)
        GPIO.setup(self._pins["busy"], GPIO.IN)

    def transfer(self, data: Frame) -> bytes:
        return bytes(self._spi.xfer2(list(data)))

    def busy(self) -> bool:
        return bool(self._gpio.input(self._pins["busy"]))

    def set_reset(self, high: bool) -> None:
        self._gpio.output(self._pins["reset"], int(high))


def open_tray(spec: ReaderSpec, clock: Clock, stack: ExitStack) -> TrayReader:
    point_rpi_gpio_at_header()
    with _explained(spec):
        if spec.is_flat:
            return FlatTray(_Pn5180Bus(spec, stack), clock)
        return SlotTray(Rc522OnAPi(spec, stack), clock, spec.gain)


def wiring_advice(spec: ReaderSpec) -> str:
    lines = ", ".join(f"{name} on GPIO {pin}" for name, pin in spec.pins.items())
    power = "3.3 V, 5 V" if spec.is_flat else "3.3 V"
    return f"check its {power}, ground and four SPI wires, and {lines}"


@contextmanager
def _explained(spec: ReaderSpec) -> Iterator[None]:
    device = "/dev/spidev{}.{}".format(*spec.spi_device)
    try:
        yield
    except ImportError as error:
        raise NodeError(
            f"The reader {spec} needs the module {error.name}; on a Raspberry Pi run "
            "hardware/pi/install.sh, and elsewhere use a Pico bridge or 'run --simulate'."
        ) from None
    except FileNotFoundError:
        raise NodeError(
            f"There is no {device} for the reader {spec}; "
            "turn SPI on with 'sudo raspi-config nonint do_spi 0', and reboot."
        ) from None
    except PermissionError:
        raise NodeError(
            f"This user may not open {device}; use sudo, or join the groups spi and gpio."
        ) from None
    except Exception as error:  # RPi.GPIO and lgpio have no exception root in common.
        raise NodeError(
            f"Cannot open the reader {spec} ({error}); check that this is a Raspberry Pi with "
            "rpi-lgpio installed, and that no other program holds its pins."
        ) from None
