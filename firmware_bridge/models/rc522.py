"""An MFRC522 as its SPI bus sees it. Registers and bits have their datasheet names."""

import math
from collections.abc import Callable

from firmware_bridge.models.clock import VirtualClock
from firmware_bridge.models.field import Field
from firmware_bridge.models.type_a_air import BIT_US, FRAME_DELAY_US, Air, Reception, air_us
from firmware_bridge.models.type_a_tag import Bits, TypeATag, crc16

COMMAND, COM_IRQ, DIV_IRQ, ERROR, FIFO_DATA, FIFO_LEVEL = 0x01, 0x04, 0x05, 0x06, 0x09, 0x0A
CONTROL, BIT_FRAMING, COLL, MODE, TX_MODE, RX_MODE = 0x0C, 0x0D, 0x0E, 0x11, 0x12, 0x13
TX_CONTROL, TX_ASK, CRC_HIGH, CRC_LOW, VERSION = 0x14, 0x15, 0x21, 0x22, 0x37
RF_CFG = 0x26
T_MODE, T_PRESCALER, T_RELOAD_HIGH, T_RELOAD_LOW = 0x2A, 0x2B, 0x2C, 0x2D

IDLE, CALC_CRC, TRANSMIT, NO_CMD_CHANGE, TRANSCEIVE, SOFT_RESET = 0x0, 0x3, 0x4, 0x7, 0xC, 0xF
RCV_OFF, POWER_DOWN = 0x20, 0x10
TX_IRQ, RX_IRQ, IDLE_IRQ, ERR_IRQ, TIMER_IRQ, CRC_IRQ = 0x40, 0x20, 0x10, 0x02, 0x01, 0x04
TEMP_ERR, BUFFER_OVFL, COLL_ERR, CRC_ERR, PARITY_ERR = 0x40, 0x10, 0x08, 0x04, 0x02

RESET_VALUES = bytes.fromhex(
    "00 20 80 00 14 00 00 21 00 00 00 08 10 00 a0 00"
    "00 3f 00 00 80 00 10 84 84 4d 00 00 62 00 00 eb"
    "00 ff ff 00 26 00 48 88 20 20 00 00 00 00 00 00"
    "00 00 00 80 00 00 40 00 00 00 00 00 00 00 00 00"
)
CRC_PRESETS = (0x0000, 0x6363, 0xA671, 0xFFFF)
RX_GAINS_DB = (18, 23, 18, 23, 33, 38, 43, 48)
FIFO_SIZE = 64
SPI_BYTE_US = 8  # At 1 MHz.
HOST_US = 99  # For each frame. With its two bytes, an access costs an emulated Pico's 115 us.


class Rc522Model:
    """``coll_pos`` says where CollPos counts from: "fifo", "uid", or "invalid" for nowhere.

    Below a receiver gain of ``needs_gain_db`` it hears no tag, like a weak board.
    """

    def __init__(
        self,
        field: Field,
        clock: VirtualClock,
        *,
        noise: float = 0.0,
        seed: int = 0,
        version: int = 0x92,
        coll_pos: str = "fifo",
        start_up_us: float = 1500,
        overhead_us: float = HOST_US,
        needs_gain_db: int = 0,
        make_tag: Callable[[bytes], TypeATag] = TypeATag,
    ) -> None:
        self.transfers = 0
        self.unplugged = False
        self.hot = False
        self.needs_gain_db = needs_gain_db
        self.floating = 0x00  # What MISO reads while the chip does not drive it.
        self.air = Air(field, noise, seed, make_tag)
        self._clock = clock
        self._version = version
        self._coll_pos = coll_pos
        self._start_up_us = start_up_us
        self._overhead_us = overhead_us
        self._running_from_us = 0.0
        self._hung = False
        self.brown_out()

    @property
    def gain_db(self) -> int:
        return RX_GAINS_DB[self._registers[RF_CFG] >> 4 & 7]

    def hang(self) -> None:
        """Its registers still answer, but it runs no command until a hard reset."""
        self._hung = True
        self._stop()

    def brown_out(self) -> None:
        """Every register goes back to its reset value, so the field goes off."""
        self._registers = bytearray(RESET_VALUES)
        self._registers[VERSION] = self._version
        self._fifo = bytearray()
        self._sending = Bits(0, 0)
        self._heard: Reception | None = None
        self._sent_us = self._heard_us = self._timer_us = math.inf
        self.air.switch(False, self._clock.now_us)

    def set_reset(self, high: bool) -> None:
        if not high:
            self._hung = False
            self._running_from_us = math.inf
            self.brown_out()
        elif self._running_from_us == math.inf:
            self._running_from_us = self._clock.now_us + self._start_up_us

    def transfer(self, data: bytes | bytearray) -> bytes:
        self.transfers += 1
        self._clock.sleep_us(self._overhead_us + SPI_BYTE_US * len(data))
        if self.unplugged:
            self.brown_out()
        if self.unplugged or self._clock.now_us < self._running_from_us:
            return bytes([self.floating] * len(data))
        if self.hot:
            self._fail(TEMP_ERR)
            self._drive_antenna()
        self._catch_up(self._clock.now_us)
        if data[0] & 0x80:  # Each byte but the last is an address, answered one byte later.
            return bytes([0] + [self._read(byte >> 1 & 0x3F) for byte in data[:-1]])
        for value in data[1:]:
            self._write(data[0] >> 1, value)
        return bytes(len(data))

    def _read(self, register: int) -> int:
        if register == FIFO_DATA:
            return self._fifo.pop(0) if self._fifo else 0
        return len(self._fifo) if register == FIFO_LEVEL else self._registers[register]

    def _write(self, register: int, value: int) -> None:
        registers = self._registers
        if register == COMMAND:
            self._command(value)
        elif register in (COM_IRQ, DIV_IRQ):  # The top bit says whether to set or clear the rest.
            flags = registers[register]
            registers[register] = flags | value & 0x7F if value & 0x80 else flags & ~value
        elif register == FIFO_DATA:
            self._store(bytes([value]))
            self._calculate()
        elif register == FIFO_LEVEL:
            if value & 0x80:
                self._fifo.clear()
                registers[ERROR] &= ~BUFFER_OVFL
        elif register == CONTROL:
            if value & 0x80:
                self._timer_us = math.inf
            elif value & 0x40 and not self._hung:
                self._start_timer(self._clock.now_us)
        elif register == COLL:
            registers[COLL] = value & 0x80 | registers[COLL] & 0x7F
        elif register not in (ERROR, CRC_HIGH, CRC_LOW, VERSION):
            registers[register] = value
            if register == TX_CONTROL:
                self._drive_antenna()
            elif register == BIT_FRAMING and value & 0x80 and self._runs(TRANSCEIVE):
                self._send()

    def _runs(self, command: int) -> bool:
        return self._registers[COMMAND] & (POWER_DOWN | 0x0F) == command and not self._hung

    def _command(self, value: int) -> None:
        registers = self._registers
        if value & 0x0F == NO_CMD_CHANGE:
            registers[COMMAND] = value & 0x30 | registers[COMMAND] & 0x0F
        else:
            self._stop()
            registers[COMMAND] = value & 0x3F
            if self._runs(SOFT_RESET):
                self.brown_out()
            elif self._runs(CALC_CRC):
                self._calculate(CRC_PRESETS[registers[MODE] & 3])
            elif self._runs(TRANSMIT) or (self._runs(TRANSCEIVE) and registers[BIT_FRAMING] & 0x80):
                self._send()
        self._drive_antenna()

    def _drive_antenna(self) -> None:
        on = self._registers[TX_CONTROL] & 3 and not self._registers[COMMAND] & POWER_DOWN
        self.air.switch(bool(on) and not self._registers[ERROR] & TEMP_ERR, self._clock.now_us)

    def _stop(self) -> None:
        if self._sent_us < math.inf:
            self.air.end_frame(None, self._clock.now_us)
        self._sent_us = self._heard_us = math.inf

    def _calculate(self, preset: int | None = None) -> None:
        if self._runs(CALC_CRC):
            registers = self._registers
            so_far = registers[CRC_HIGH] << 8 | registers[CRC_LOW] if preset is None else preset
            registers[CRC_HIGH], registers[CRC_LOW] = divmod(crc16(bytes(self._fifo), so_far), 256)
            registers[DIV_IRQ] |= CRC_IRQ
            self._fifo.clear()

    def _store(self, data: bytes) -> None:
        self._fifo += data
        if len(self._fifo) > FIFO_SIZE:
            del self._fifo[FIFO_SIZE:]
            self._fail(BUFFER_OVFL)

    def _fail(self, error: int) -> None:
        self._registers[ERROR] |= error
        self._registers[COM_IRQ] |= ERR_IRQ

    def _start_timer(self, now_us: float) -> None:
        registers = self._registers
        prescaler = (registers[T_MODE] & 0x0F) << 8 | registers[T_PRESCALER]
        reload = registers[T_RELOAD_HIGH] << 8 | registers[T_RELOAD_LOW]
        self._timer_us = now_us + (2 * prescaler + 1) * (reload + 1) / 13.56

    def _send(self) -> None:
        if not self._fifo:
            return
        registers, data = self._registers, bytes(self._fifo)
        self._fifo.clear()
        if registers[TX_MODE] & 0x80:
            data += crc16(data).to_bytes(2, "little")
        self._sending = Bits.of(data).first(8 * len(data) - -registers[BIT_FRAMING] % 8)
        self._sent_us = self._clock.now_us + air_us(self._sending.length)
        self.air.begin_frame(self._clock.now_us)

    def _catch_up(self, now_us: float) -> None:
        if self._timer_us <= min(now_us, self._sent_us):
            self._time_out()
        if self._sent_us <= now_us:
            self._finish_sending()
        if self._heard and self._heard_us <= now_us:
            self._heard_us = math.inf
            self._receive(self._heard)
        if self._timer_us <= now_us:
            self._time_out()

    def _time_out(self) -> None:
        self._timer_us = math.inf
        self._registers[COM_IRQ] |= TIMER_IRQ

    def _finish_sending(self) -> None:
        registers = self._registers
        at_us, self._sent_us = self._sent_us, math.inf
        type_a = registers[TX_ASK] & 0x40 and not registers[TX_MODE] & 0x70
        self._heard = self.air.end_frame(self._sending if type_a else None, at_us)
        if self.gain_db < self.needs_gain_db:
            self._heard = None
        registers[COM_IRQ] |= TX_IRQ
        registers[ERROR] &= BUFFER_OVFL | TEMP_ERR
        if registers[T_MODE] & 0x80:
            self._start_timer(at_us)
        if self._runs(TRANSMIT):
            registers[COMMAND] &= 0xF0
            registers[COM_IRQ] |= IDLE_IRQ
        elif self._heard and not registers[COMMAND] & RCV_OFF and not registers[RX_MODE] & 0x70:
            self._heard_us = at_us + FRAME_DELAY_US + air_us(self._heard.bits.length)
            # TAuto stops the timer at the answer's fifth bit, counting its start bit.
            in_time = self._timer_us > at_us + FRAME_DELAY_US + 5 * BIT_US
            if registers[T_MODE] & 0x80 and self._heard.bits.length >= 4 and in_time:
                self._timer_us = math.inf

    def _receive(self, heard: Reception) -> None:
        registers = self._registers
        align = registers[BIT_FRAMING] >> 4 & 7
        value, length = heard.bits
        registers[COLL] = registers[COLL] & 0x80 | 0x20
        if heard.collision is not None:
            self._fail(COLL_ERR)
            if not registers[COLL] & 0x80:
                value = heard.bits.first(heard.collision + 1).value
            before = max(0, self._sending.length - 16) if self._coll_pos == "uid" else align
            position = before + heard.collision + 1
            if position <= 32 and self._coll_pos != "invalid":
                registers[COLL] = registers[COLL] & 0x80 | position % 32
        if heard.bad_parity:
            self._fail(PARITY_ERR)
        data = Bits(value << align, length + align).data()
        if registers[RX_MODE] & 0x80:
            if length % 8 or len(data) < 3 or crc16(data):
                self._fail(CRC_ERR)
            else:
                data = data[:-2]
        self._store(data)
        registers[CONTROL] = registers[CONTROL] & 0xF8 | (length + align) % 8
        registers[COM_IRQ] |= RX_IRQ
