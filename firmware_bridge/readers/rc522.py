"""The MFRC522 reader chip and its clones: set one up, check it, and exchange a radio frame."""

from firmware_bridge.readers.buffers import Buffers
from firmware_bridge.readers.fault import Overheated, ReaderFault

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware_bridge.ports import Clock, Frame, Rc522Bus

# The receiver's gains in dB, and RxGain's bits for each.
GAINS = {18: 0x00, 23: 0x10, 33: 0x40, 38: 0x50, 43: 0x60, 48: 0x70}
DEFAULT_GAIN = 33  # The chip's own.

_COMMAND, _IRQ, _ERROR, _FIFO, _FIFO_LEVEL = 0x01, 0x04, 0x06, 0x09, 0x0A
_CONTROL, _BIT_FRAMING, _COLLISION, _VERSION = 0x0C, 0x0D, 0x0E, 0x37
_RF_CONFIG, _RF_CONFIG_RESERVED = 0x26, 0x08

_IDLE, _TRANSCEIVE, _SOFT_RESET, _POWER_DOWN = 0x00, 0x0C, 0x0F, 0x10
_RX_IRQ, _TIMER_IRQ, _EVERY_IRQ = 0x20, 0x01, 0x7F
_COLLISION_ERROR, _FRAME_ERRORS = 0x08, 0x13  # Overflow, parity and protocol.
_TOO_HOT = 0x40
_FLUSH, _START_SEND, _STOP_TIMER, _NO_POSITION = 0x80, 0x80, 0x80, 0x20

_SETTINGS = (
    (0x12, 0x00),  # TxMode and RxMode: 106 kbit/s, and the CRC is left to us.
    (0x13, 0x00),
    (0x1D, 0x00),  # MfRx: parity on.
    (0x24, 0x26),  # ModWidth: the pause that type A tags expect.
    (0x15, 0x40),  # TxASK: 100% modulation.
    (0x2A, 0x80),  # TMode: the timer starts as each frame ends,
    (0x2B, 0xA9),  # ticks every 25 us,
    (0x2C, 0x00),
    (0x2D, 16),  # and gives up after 425 us. Answers to our frames are due at 91 us.
    (0x14, 0x83),  # TxControl: last of all, the field goes on.
)

_TIMEOUT_US = 450
_BYTE_US = 85  # Eight bits and their parity on the air.
_TURN_US = 120  # From a frame's end to its answer's first bit.
_LOOK_US, _LOOKS = 250, 15  # A command that takes 30 ms too long will never finish.
_TAG_POWER_UP_US = _FIELD_OFF_US = 5100
_FIRST_WAKE_MS, _WAKE_MS = 50, 10


def _reading(*registers: int) -> bytes:
    """A frame that reads these. Each value comes a byte after its address, so the first at 1."""
    return bytes([0x80 | register << 1 for register in registers] + [0])


_STOP, _FLUSH_FIFO = bytes((_COMMAND << 1, _IDLE)), bytes((_FIFO_LEVEL << 1, _FLUSH))
_CLEAR_IRQS = bytes((_IRQ << 1, _EVERY_IRQ))
_START_TRANSCEIVE = bytes((_COMMAND << 1, _TRANSCEIVE))
_READ_IRQ = _reading(_IRQ)
_READ_OUTCOME = _reading(_ERROR, _FIFO_LEVEL)
_READ_SET_UP = _reading(*[register for register, _ in _SETTINGS] + [_RF_CONFIG, _VERSION])
# No answer that we ask for has more than five bytes; a sixth shows that it is too long.
_READ_FIFO = [_reading(*[_FIFO] * count) for count in range(7)]


class SpiRegisters:
    """An ``Rc522Bus`` over raw SPI frames."""

    def __init__(self, transfer: "Callable[[Frame], Frame]", set_reset: "Callable[[bool], None]"):
        self.transfer = transfer
        self._set_reset = set_reset
        self._frame = bytearray(2)

    def read(self, register: int) -> int:
        frame = self._frame
        frame[0], frame[1] = 0x80 | register << 1, 0
        return self.transfer(frame)[1]

    def write(self, register: int, value: int) -> None:
        frame = self._frame
        frame[0], frame[1] = register << 1, value
        self.transfer(frame)

    def set_reset(self, high: bool) -> None:
        self._set_reset(high)


class Answer:
    """What came back. ``collision`` is None, 0 if its place is unknown, or CollPos from 1 to 32."""

    def __init__(self, data: "Frame", whole: bool, collision: int | None) -> None:
        self.data = data
        self.whole = whole
        self.collision = collision


class Rc522:
    def __init__(self, bus: "Rc522Bus", clock: "Clock") -> None:
        self.gain = DEFAULT_GAIN
        self._bus = bus
        self._clock = clock
        self._wake_ms = _FIRST_WAKE_MS
        self._waking = False
        self._transceiving = False
        self._healthy = b""
        self._sent, self._received = Buffers(), Buffers()
        self._last_answer = Answer(b"", False, None)

    def reset(self) -> None:
        bus = self._bus
        # The other tray waits while we do, so only the first wait is long. A crystal that needs
        # longer has started by the next try, and must not be stopped again.
        if not (self._waking and self._awake()):
            wake_ms, self._wake_ms = self._wake_ms, _WAKE_MS
            self._waking = True
            bus.set_reset(False)
            self._clock.sleep_us(200)
            bus.set_reset(True)
            self._wait_awake(wake_ms)
        self._waking = self._transceiving = False
        bus.write(_COMMAND, _SOFT_RESET)  # The reset line may not be wired.
        self._wait_awake(_FIRST_WAKE_MS)

        self._clock.sleep_us(_FIELD_OFF_US)  # So that a tag which we halted forgets it.
        bus.write(_COLLISION, 0x00)  # Clear ValuesAfterColl, as bit anticollision requires.
        for register, value in _SETTINGS:
            bus.write(register, value)
        self._write_gain()
        for index, (_, value) in enumerate(_SETTINGS, 1):
            if self._healthy[index] & value != value:
                raise ReaderFault("The RC522 does not keep its settings. Check its MOSI wire.")
        self._clock.sleep_us(_TAG_POWER_UP_US)
        # A chip can hold its settings and yet run no command. Tags ignore this frame.
        self.exchange(b"\x00")
        self.check()

    def set_gain(self, gain: int) -> None:
        """One of ``GAINS``. It outlasts a reset."""
        self.check()  # Or settings that it had lost would now pass for healthy.
        self.gain = gain
        self._write_gain()

    def check(self) -> None:
        errors = self._bus.read(_ERROR)
        if errors & _TOO_HOT and self._awake():
            raise Overheated("The RC522 has overheated.")
        set_up, healthy = self._bus.transfer(_READ_SET_UP), self._healthy
        for index in range(1, len(_READ_SET_UP)):
            if not healthy or set_up[index] != healthy[index]:
                raise ReaderFault("The RC522 has lost its settings. Check its power and wires.")
        # Flags that are stuck on would pass for an answer, or for an empty field, for ever.
        self._transceiving = False
        self._bus.write(_COMMAND, _IDLE)
        self._bus.write(_IRQ, _EVERY_IRQ)
        if self._bus.read(_IRQ) & (_RX_IRQ | _TIMER_IRQ):
            raise ReaderFault("The RC522 has frozen. Check its power and wires.")

    def exchange(
        self, frame: "Frame", expect: int = 0, last_bits: int = 0, align: int = 0
    ) -> Answer | None:
        """Send a frame, and return None for silence, or the answer, which the next overwrites.

        ``expect`` is the likely answer's length in bytes, and only sets how long we first sleep.
        The last byte sent has ``last_bits`` bits, and the answer starts at bit ``align``.
        """
        bus, transfer = self._bus, self._bus.transfer
        framing = align << 4 | last_bits
        # After a sound answer, Transceive waits for the next StartSend with its FIFO empty.
        goes_on, self._transceiving = self._transceiving, False
        if not goes_on:
            transfer(_STOP)
            transfer(_FLUSH_FIFO)
        transfer(_CLEAR_IRQS)
        bus.write(_BIT_FRAMING, framing)
        filling = self._sent.of(len(frame) + 1)
        filling[0] = _FIFO << 1
        for index in range(len(frame)):
            filling[index + 1] = frame[index]
        transfer(filling)
        if not goes_on:
            transfer(_START_TRANSCEIVE)
        bus.write(_BIT_FRAMING, _START_SEND | framing)
        answer_us = _TURN_US + expect * _BYTE_US if expect else _TIMEOUT_US
        self._clock.sleep_us(len(frame) * _BYTE_US + answer_us)

        # Counted in looks, not by the clock, so that a stalled host never blames the chip.
        pause_us = _LOOK_US
        for _ in range(_LOOKS):
            irq = transfer(_READ_IRQ)[1]
            if irq == 0xFF:
                break
            if irq & _RX_IRQ:
                return self._answer(align)
            if irq & _TIMER_IRQ:
                return None
            self._clock.sleep_us(pause_us)
            pause_us += _LOOK_US  # Ever longer, so that a dead chip costs few transfers.
        raise ReaderFault("The RC522 has stopped answering. Check its power and wires.")

    def _answer(self, align: int) -> Answer:
        bus, answer = self._bus, self._last_answer
        outcome = bus.transfer(_READ_OUTCOME)
        errors, count = outcome[1], min(outcome[2] & 0x7F, len(_READ_FIFO) - 1)
        answer.whole = not errors & (_COLLISION_ERROR | _FRAME_ERRORS)
        answer.collision = None
        if errors & _COLLISION_ERROR:
            place = bus.read(_COLLISION)
            answer.collision = 0 if place & _NO_POSITION else (place & 0x1F or 32)
        answer.data = data = self._received.of(count)
        if count:
            fifo = bus.transfer(_READ_FIFO[count])
            for index in range(count):
                data[index] = fifo[index + 1]
        # A scrap of under five bits leaves the timer running, to go off in the next exchange.
        if count < 2 or align:
            bus.write(_CONTROL, _STOP_TIMER)
        self._transceiving = answer.whole and 2 <= count < len(_READ_FIFO) - 1
        return answer

    def _write_gain(self) -> None:
        self._bus.write(_RF_CONFIG, GAINS[self.gain] | _RF_CONFIG_RESERVED)
        # Clones differ in their reserved bits, so later checks compare with what this one shows.
        self._healthy = bytes(self._bus.transfer(_READ_SET_UP))

    def _awake(self) -> bool:
        # Clones give many versions. Only a line that is stuck or floating is wrong.
        read = self._bus.read
        version = read(_VERSION)
        return (
            0x00 < version < 0xFF and not read(_COMMAND) & _POWER_DOWN and read(_VERSION) == version
        )

    def _wait_awake(self, limit_ms: int) -> None:
        for _ in range(limit_ms):
            self._clock.sleep_us(1000)
            if self._awake():
                return
        raise ReaderFault("No RC522 answers. Check its power and wires.")
