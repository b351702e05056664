"""One tray's SPI bus, and whichever kind of reader turns out to be on it."""

from machine import SPI, Pin

from firmware_bridge.link.frames import NOTHING
from firmware_bridge.pins import PICO, PICO_SPI
from firmware_bridge.readers.buffers import Buffers
from firmware_bridge.readers.fault import Overheated, ReaderFault
from firmware_bridge.readers.flat import FlatTray
from firmware_bridge.readers.rc522 import DEFAULT_GAIN, SpiRegisters
from firmware_bridge.readers.slot import SlotTray

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware_bridge.ports import Clock, Frame, TrayReader

SPI_HZ = 2_000_000  # Slow enough for jumper wires. Python, not the bus, sets the pace.
POWER_UP_US = 50_000
_RC522_VERSION = 0x37


class Bus:
    def __init__(self, name: str) -> None:
        pins = PICO[name]
        self._spi = SPI(
            PICO_SPI[name],
            baudrate=SPI_HZ,
            sck=Pin(pins["sck"]),
            mosi=Pin(pins["mosi"]),
            miso=Pin(pins["miso"]),
        )
        self._select = Pin(pins["select"], Pin.OUT, value=1)
        self._reset = Pin(pins["reset"], Pin.OUT, value=1)
        self._busy = Pin(pins["busy"], Pin.IN, Pin.PULL_DOWN)
        self._answers = Buffers()

    def transfer(self, data: "Frame") -> "Frame":
        answer = self._answers.of(len(data))
        self._select.value(0)
        self._spi.write_readinto(data, answer)
        self._select.value(1)
        return answer

    def busy(self) -> bool:
        return bool(self._busy.value())

    def set_reset(self, high: bool) -> None:
        self._reset.value(high)


class Tray:
    """A ``TrayReader``. Its kind is settled by the first reader that works, until a reboot."""

    def __init__(self, name: str, clock: "Clock") -> None:
        self.kind = NOTHING
        self.flat = False
        self.rest_ms = 0
        self.gain = DEFAULT_GAIN  # A PN5180 sets its own.
        self._bus = Bus(name)
        self._registers = SpiRegisters(self._bus.transfer, self._bus.set_reset)
        self._clock = clock
        self._reader: TrayReader = FlatTray(self._bus, clock)
        clock.sleep_us(POWER_UP_US)

    def reset(self) -> None:
        if self.kind == NOTHING and self._start_rc522():
            self.kind = "rc522"
            return
        self._reader.reset()
        if self.kind == NOTHING:
            self.kind, self.flat = "pn5180", True

    def check(self) -> None:
        self._reader.check()

    def poll(self) -> list[bytes] | None:
        if isinstance(self._reader, SlotTray):
            self._reader.gain = self.gain
        uids = self._reader.poll()
        self.rest_ms = self._reader.rest_ms
        return uids

    def _start_rc522(self) -> bool:
        # Only read until an RC522 has answered: a PN5180 would take its writes for commands.
        if self._bus.busy() or self._registers.read(_RC522_VERSION) in (0x00, 0xFF):
            return False
        slot = SlotTray(self._registers, self._clock, self.gain)
        try:
            slot.reset()
            # A tag that is here already has not just passed: the last boot reported it.
            slot.skip_resting_tags()
        except Overheated:
            raise
        except ReaderFault:
            return False
        self._reader = slot
        return True
