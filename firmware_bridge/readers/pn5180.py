"""The PN5180 as an ISO 15693 radio: a frame out, and silence, a frame or a garble back."""

from firmware_bridge.readers.buffers import Buffers
from firmware_bridge.readers.fault import Overheated, ReaderFault

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware_bridge.ports import Clock, Frame, Pn5180Bus

# What ``Pn5180.exchange`` gives for a collision or a failed CRC. No real answer is empty.
GARBLED = b""

# Host commands.
_WRITE_MANY, _READ, _READ_MANY, _SEND_DATA = b"\x03", 0x04, 0x05, 0x09
_SET, _OR, _AND = 1, 2, 3  # What _WRITE_MANY does with each value.
_READ_DATA = b"\x0a\x00"
_LOAD_ISO15693 = b"\x11\x0d\x8d"  # 100% ASK out, and 26 kbit/s both ways.
_RF_ON = b"\x16\x01"  # Without collision avoidance, or the next tray's field could keep ours off.
_RF_OFF = b"\x17\x00"

# Registers, each followed by its bits.
_SYSTEM_CONFIG, _COMMAND, _TRANSCEIVE = 0x00, 0x07, 0x03
_IRQ_STATUS, _IRQ_CLEAR, _ALL_IRQS = 0x02, 0x03, 0xFFFFF
_RX_DONE, _TX_DONE, _IDLE, _RX_STARTED = 1, 1 << 1, 1 << 2, 1 << 14
_TOO_HOT, _GENERAL_ERROR = 1 << 16, 1 << 17
_CRC_RX_CONFIG, _CRC_ON = 0x12, 1
_RX_STATUS, _RX_LENGTH, _RX_ERRORS = 0x13, 0x1FF, 7 << 16
_TX_CONFIG, _DATA_AND_SOF = 0x18, 0x4C0
_RF_STATUS, _FIELD_ON = 0x1D, 1 << 17

# Times on the air, from ISO 15693.
_BYTE_US = 302
_SOF_AND_EOF_US, _EOF_US = 114, 38
_ANSWER_STARTS_US = 520  # t1 is at most 324, and the tag's SOF takes 151 more.
_ANSWER_ENDS_US = 110  # The tag's EOF, less what _ANSWER_STARTS_US has to spare.
_TURNAROUND_US = 310  # t2: a tag is deaf for this long after it answers.
_POWER_DOWN_US, _POWER_UP_US = 5000, 2000

_BOOT_US = 3000
_PAUSE_US = 100
_PATIENCE_US = 20000  # Counted in pauses, so that a stall of the host is no fault of the chip.


def _change(register: int, action: int, value: int) -> bytes:
    return bytes((register, action)) + value.to_bytes(4, "little")


# Stopping first also ends the last slot's wait for an answer that never came.
_REARM = (
    _WRITE_MANY
    + _change(_SYSTEM_CONFIG, _AND, 0xFFFFFFFF ^ _COMMAND)
    + _change(_IRQ_CLEAR, _SET, _ALL_IRQS ^ _TOO_HOT)
    + _change(_SYSTEM_CONFIG, _OR, _TRANSCEIVE)
)
_READ_IRQ = bytes((_READ, _IRQ_STATUS))
_READ_OUTCOME = bytes((_READ_MANY, _IRQ_STATUS, _RX_STATUS))
_READ_FIELD = bytes((_READ_MANY, _IRQ_STATUS, _RF_STATUS))
_READ_CRC_CONFIG = bytes((_READ_MANY, _IRQ_STATUS, _CRC_RX_CONFIG))
_READ_TX_CONFIG = bytes((_READ, _TX_CONFIG))


def _low_bits(answer: "Frame", at: int) -> int:
    """A register without its top byte, which we never need, and a Pico would allocate for."""
    return answer[at] | answer[at + 1] << 8 | answer[at + 2] << 16


class Pn5180:
    def __init__(self, bus: "Pn5180Bus", clock: "Clock") -> None:
        self.requests = Buffers()  # For callers to build their requests in.
        self._bus = bus
        self._clock = clock
        self._sent, self._blanks = Buffers(), Buffers(0xFF)
        self._second = 0  # What the last ``_status`` read beside IRQ_STATUS.
        self._crc_config = 0
        self._rearm_for_frames = self._rearm_for_eofs = _REARM
        self._eof_only = False

    def reset(self) -> None:
        self._bus.set_reset(False)
        self._clock.sleep_us(_POWER_DOWN_US)  # The chip needs 10 us, but the tags need this.
        self._bus.set_reset(True)
        self._clock.sleep_us(_BOOT_US)
        if not self._wait(_READ_IRQ, _IDLE):
            raise ReaderFault("The PN5180 does not answer.")
        self._transfer(_LOAD_ISO15693)
        self._status(_READ_CRC_CONFIG)
        self._crc_config = self._second | _CRC_ON
        frames = int.from_bytes(self._read(_READ_TX_CONFIG), "little")
        self._rearm_for_frames = _REARM + _change(_TX_CONFIG, _SET, frames)
        self._rearm_for_eofs = _REARM + _change(_TX_CONFIG, _SET, frames & ~_DATA_AND_SOF)
        self._eof_only = False
        self._switch_on()
        self.check()

    def check(self) -> None:
        self._status(_READ_FIELD)
        if not self._second & _FIELD_ON:
            raise ReaderFault("The PN5180's field is off.")
        self._status(_READ_CRC_CONFIG)
        if self._second != self._crc_config:
            raise ReaderFault("The PN5180 has lost its settings.")

    def restart_tags(self) -> None:
        """Cut the field for a moment, so that every tag starts afresh."""
        self._transfer(_RF_OFF)
        self._clock.sleep_us(_POWER_DOWN_US)
        self._switch_on()

    def exchange(self, request: "Frame", answer_bytes: int) -> "Frame | None":
        """Send ``request``, or a bare EOF if it is empty. The chip adds and checks the CRCs.

        Return GARBLED, or None, or the answer, which should take about ``answer_bytes``. The next
        call of any method may overwrite it.
        """
        self._clock.sleep_us(self._send(request) + _ANSWER_STARTS_US)
        irqs = self._status(_READ_IRQ)
        if not irqs & _TX_DONE:
            if not self._wait(_READ_IRQ, _TX_DONE):
                raise ReaderFault("The PN5180 does not transmit.")
            self._clock.sleep_us(_ANSWER_STARTS_US)
            irqs = self._status(_READ_IRQ)
        if not irqs & (_RX_STARTED | _RX_DONE):
            return None
        self._clock.sleep_us((answer_bytes + 2) * _BYTE_US + _ANSWER_ENDS_US)
        if not self._wait(_READ_OUTCOME, _RX_DONE):
            return GARBLED  # A tag that leaves as it answers can leave the receiver waiting.
        length = self._second & _RX_LENGTH
        answer: Frame = GARBLED
        if length and not self._second & _RX_ERRORS:
            self._transfer(_READ_DATA)
            answer = self._transfer(self._blanks.of(length))
        self._clock.sleep_us(_TURNAROUND_US)
        return answer

    def _send(self, request: "Frame") -> int:
        """Return the microseconds for which it will be on the air."""
        eof_only = not request
        if eof_only == self._eof_only:
            self._transfer(_REARM)
        else:
            self._transfer(self._rearm_for_eofs if eof_only else self._rearm_for_frames)
            self._eof_only = eof_only
        frame = self._sent.of(len(request) + 2)
        frame[0] = _SEND_DATA  # The next byte stays 0: the request's last byte is whole.
        for index in range(len(request)):
            frame[index + 2] = request[index]
        self._transfer(frame)
        self._await_ready()  # The command ends once the transmission has begun.
        return _EOF_US if eof_only else (len(request) + 2) * _BYTE_US + _SOF_AND_EOF_US

    def _switch_on(self) -> None:
        self._transfer(_RF_ON)
        if not self._wait(_READ_FIELD, 0, _FIELD_ON):
            raise ReaderFault("The PN5180's field does not come on.")
        self._clock.sleep_us(_POWER_UP_US)

    def _wait(self, command: bytes, irq: int, second_bit: int = 0) -> bool:
        waited_us, pause_us = 0, _PAUSE_US
        while not (self._status(command) & irq or self._second & second_bit):
            if waited_us >= _PATIENCE_US:
                return False
            pause_us = min(pause_us, _PATIENCE_US - waited_us)
            self._clock.sleep_us(pause_us)
            waited_us += pause_us
            pause_us *= 2  # Ever longer, so that a dead chip costs few transfers.
        return True

    def _status(self, command: bytes) -> int:
        """Read IRQ_STATUS and act on its alarms. A second register is left in ``_second``."""
        answer = self._read(command)
        irqs = _low_bits(answer, 0)
        if irqs == 0xFFFFFF:
            raise ReaderFault("The PN5180 does not answer.")
        if irqs & _TOO_HOT:
            raise Overheated("The PN5180 has overheated.")
        if irqs & _GENERAL_ERROR:
            raise ReaderFault("The PN5180 refused a command.")
        if len(answer) > 4:
            self._second = _low_bits(answer, 4)
        return irqs

    def _read(self, command: bytes) -> "Frame":
        self._transfer(command)
        return self._transfer(self._blanks.of(4 * (len(command) - 1)))

    def _transfer(self, frame: "Frame") -> "Frame":
        self._await_ready()
        return self._bus.transfer(frame)

    def _await_ready(self) -> None:
        # BUSY rises during a frame, and may have fallen again before we could look. So we
        # never wait for it to rise, only for it to be low before the next frame.
        waited_us = 0
        while self._bus.busy():
            if waited_us >= _PATIENCE_US:
                raise ReaderFault("The PN5180's BUSY line is stuck high.")
            pause_us = min(10 + waited_us, _PAUSE_US)
            self._clock.sleep_us(pause_us)
            waited_us += pause_us
