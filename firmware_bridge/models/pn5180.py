"""A PN5180 as its host sees it: commands, registers, the BUSY line and the transceive cycle."""

import math
import random

from firmware_bridge.models import iso15693 as iso
from firmware_bridge.models.clock import VirtualClock
from firmware_bridge.models.field import Field
from firmware_bridge.models.pn5180_air import Air, Reception

WRITE, WRITE_OR, WRITE_AND, WRITE_MULTIPLE, READ, READ_MULTIPLE = range(6)
SEND_DATA, READ_DATA, LOAD_RF_CONFIG, RF_ON, RF_OFF = 0x09, 0x0A, 0x11, 0x16, 0x17

SYSTEM_CONFIG, IRQ_STATUS, IRQ_CLEAR, CRC_RX_CONFIG, RX_STATUS = 0x00, 0x02, 0x03, 0x12, 0x13
TX_CONFIG, CRC_TX_CONFIG, RF_STATUS, REGISTERS = 0x18, 0x19, 0x1D, 0x2A

RX_IRQ, TX_IRQ, IDLE_IRQ, RFOFF_IRQ, RFON_IRQ = 1, 1 << 1, 1 << 2, 1 << 8, 1 << 9
SOF_IRQ, SUBCARRIER_IRQ, TEMPSENS_IRQ, GENERAL_ERROR_IRQ = 1 << 14, 1 << 15, 1 << 16, 1 << 17
INTEGRITY_ERROR, PROTOCOL_ERROR, COLLISION = 1 << 16, 1 << 17, 1 << 18
START_SYMBOL, STOP_SYMBOL, DATA_ENABLE = 0xC0, 0x300, 0x400
IDLE, WAIT_TRANSMIT, TRANSMITTING, WAIT_FOR_DATA, RECEIVING = 0, 1, 2, 4, 5

# Estimates, in microseconds, with the bus at 1 MHz.
PIN_US, SPI_BYTE_US, BOOT_US, BUSY_US = 5, 8, 2500, 15
HOST_US = 142  # For each frame, beside its bytes: what an emulated Pico takes.
SLOW_COMMANDS_US = {LOAD_RF_CONFIG: 1000, RF_ON: 500}


class HostError(AssertionError):
    """The driver broke a rule that a real chip or tag would punish silently."""


class Pn5180Model:
    """A ``Pn5180Bus``. Time passes only in the host's calls, so the chip catches up in each.

    ``noise`` is the share of radio frames corrupted, each way. With ``capture``, the strongest
    tag wins a shared slot. Without ``sees_collisions``, one shows only as a bad CRC. With
    ``sticks``, an answer that is cut short never ends. ``floats_high`` is how MISO and BUSY read
    with no chip there, and ``transfer_us`` is the host's own cost for an SPI frame.
    """

    def __init__(
        self,
        field: Field,
        clock: VirtualClock,
        *,
        noise: float = 0.0,
        seed: int = 0,
        capture: bool = False,
        sees_collisions: bool = True,
        sticks: bool = False,
        floats_high: bool = False,
        transfer_us: float = HOST_US,
    ) -> None:
        self.air = Air(iso.Tags(field), noise, capture, random.Random(seed))
        self.transfers = 0
        self.unplugged = False
        self.hot = False
        self.hears_another_field = False
        self._clock = clock
        self._sees_collisions, self._sticks = sees_collisions, sticks
        self._floats_high, self._transfer_us = floats_high, transfer_us
        self._hung = False
        self._reset_since_us: float | None = None
        self._busy_until_us = 0.0
        self.brown_out()

    def hang(self) -> None:
        """BUSY stays high until a hard reset."""
        self._hung = True

    def brown_out(self) -> None:
        """The chip restarts unasked, with its field off and its settings gone."""
        self._registers = [0] * REGISTERS
        self._registers[IRQ_STATUS] = IDLE_IRQ
        self._state = IDLE
        self._protocols = (0x00, 0x80)
        self._response: bytes | None = None
        self._received = b""
        self._reception: Reception | None = None
        self._sent_us = self._air_free_us = 0.0
        self.air.tags.power(False, self._clock.now_us)

    def set_reset(self, high: bool) -> None:
        self._clock.sleep_us(PIN_US)
        now = self._clock.now_us
        if not high:
            self._reset_since_us = now
            self.brown_out()
        elif self._reset_since_us is not None:
            if now - self._reset_since_us < 10:
                raise HostError("RESET must be low for 10 us.")
            self._reset_since_us, self._hung = None, False
            self._busy_until_us = now + BOOT_US

    def busy(self) -> bool:
        self._clock.sleep_us(PIN_US)
        if self.unplugged:
            self.brown_out()
            return self._floats_high
        return self._hung or self._clock.now_us < self._busy_until_us

    def transfer(self, data: bytes | bytearray) -> bytes:
        self.transfers += 1
        early = self._clock.now_us < self._busy_until_us or self._reset_since_us is not None
        self._clock.sleep_us(self._transfer_us + len(data) * SPI_BYTE_US)
        if self.unplugged:
            self.brown_out()
            return (b"\xff" if self._floats_high else b"\x00") * len(data)
        if self._hung:
            return b"\xff" * len(data)
        if early:
            raise HostError("An SPI frame began while the chip was busy or in reset.")
        self._catch_up()
        response, self._response = self._response, None
        busy_us = BUSY_US
        if response is None:
            registers = {WRITE_MULTIPLE: len(data) // 6, READ_MULTIPLE: len(data) - 1}
            busy_us = SLOW_COMMANDS_US.get(data[0], BUSY_US * registers.get(data[0], 1))
            if not self._obey(bytes(data)):
                self._registers[IRQ_STATUS] |= GENERAL_ERROR_IRQ
        self._busy_until_us = self._clock.now_us + busy_us
        return (response or b"").ljust(len(data), b"\xff")[: len(data)]

    def _obey(self, frame: bytes) -> bool:
        command, size = frame[0], len(frame)
        if command in (WRITE, WRITE_OR, WRITE_AND) and size == 6:
            return self._change(frame[1], command, frame[2:])
        if command == WRITE_MULTIPLE and size % 6 == 1 and 1 <= size // 6 <= 42:
            changes = (frame[at : at + 6] for at in range(1, size, 6))
            return all(self._change(each[0], each[1] - 1, each[2:]) for each in changes)
        is_read = (command == READ and size == 2) or (command == READ_MULTIPLE and 2 <= size <= 19)
        if is_read and max(frame[1:]) < REGISTERS:
            self._registers[RF_STATUS] = self._state << 24 | self.air.tags.powered << 17
            self._response = b"".join(self._registers[at].to_bytes(4, "little") for at in frame[1:])
        elif command == SEND_DATA and 2 <= size <= 262 and self._state == WAIT_TRANSMIT:
            self._send(frame[2:], whole_bytes=frame[1] == 0)
        elif command == READ_DATA and size == 2:
            self._response = self._received
        elif command == LOAD_RF_CONFIG and size == 3:
            self._protocols = (frame[1], frame[2])
            self._registers[TX_CONFIG] = DATA_ENABLE | 0x100 | 0x40
            self._registers[CRC_RX_CONFIG] = self._registers[CRC_TX_CONFIG] = 0x1B
        elif command == RF_ON and size == 2 and self.hears_another_field and not frame[1] & 1:
            pass  # Collision avoidance keeps our field off.
        elif command in (RF_ON, RF_OFF) and size == 2:
            self.air.tags.power(command == RF_ON, self._clock.now_us)
            self._registers[IRQ_STATUS] |= RFON_IRQ if command == RF_ON else RFOFF_IRQ
        else:
            return False
        return True

    def _change(self, register: int, how: int, content: bytes) -> bool:
        if register >= REGISTERS or how not in (WRITE, WRITE_OR, WRITE_AND):
            return False
        old, value = self._registers[register], int.from_bytes(content, "little")
        self._write(register, (value, old | value, old & value)[how])
        return True

    def _write(self, register: int, value: int) -> None:
        if register == IRQ_CLEAR:
            self._registers[IRQ_STATUS] &= ~value
        elif register not in (IRQ_STATUS, RX_STATUS, RF_STATUS):
            self._registers[register] = value
        if register == SYSTEM_CONFIG and value & 7 == 0:
            self._state, self._reception = IDLE, None
            self._registers[IRQ_STATUS] |= IDLE_IRQ
        elif register == SYSTEM_CONFIG and value & 7 == 3 and self._state == IDLE:
            self._state = WAIT_TRANSMIT

    def _send(self, data: bytes, whole_bytes: bool) -> None:
        now, config = self._clock.now_us, self._registers[TX_CONFIG]
        if now < self._air_free_us:
            raise HostError("A frame was sent before the tags could listen (t2 or t3).")
        if not config & DATA_ENABLE:
            data = b""
        elif self._registers[CRC_TX_CONFIG] & 1:
            data = iso.with_crc(data)
        has_sof = bool(config & START_SYMBOL)
        self._state = TRANSMITTING
        self._sent_us = now + has_sof * iso.READER_SOF_US + len(data) * iso.BYTE_US
        self._sent_us += iso.READER_EOF_US
        self._air_free_us = self._sent_us + iso.T3_US
        well_formed = whole_bytes and config & STOP_SYMBOL and has_sof == bool(data)
        if well_formed and self._protocols in ((0x0D, 0x8D), (0x0E, 0x8D)):
            self._reception = self.air.carry(data, now, self._sent_us)
        if self._reception:
            self._air_free_us = self._reception.ends_us + iso.T2_US
            if self._sticks and self._reception.cut_short:
                self._reception.ends_us = math.inf

    def _catch_up(self) -> None:
        now, reception = self._clock.now_us, self._reception
        if self.hot and self.air.tags.powered:
            self.air.tags.power(False, now)
            self._registers[IRQ_STATUS] |= TEMPSENS_IRQ
        if self._state == TRANSMITTING and now >= self._sent_us:
            self._state = WAIT_FOR_DATA  # With no answer, it stays so until the host stops it.
            self._registers[IRQ_STATUS] |= TX_IRQ
            self._registers[RX_STATUS] = 0
        if reception and self._state == WAIT_FOR_DATA and now >= reception.sof_us:
            self._state = RECEIVING
            self._registers[IRQ_STATUS] |= SOF_IRQ | SUBCARRIER_IRQ
        if reception and self._state == RECEIVING and now >= reception.ends_us:
            checked = self._registers[CRC_RX_CONFIG] & 1
            self._state, self._reception = WAIT_TRANSMIT, None
            self._received = reception.frame[:-2] if checked else reception.frame
            self._registers[IRQ_STATUS] |= RX_IRQ
            self._registers[RX_STATUS] = (
                len(self._received)
                | (INTEGRITY_ERROR if checked and not iso.crc_holds(reception.frame) else 0)
                | (PROTOCOL_ERROR if reception.cut_short else 0)
                | (COLLISION if reception.collided and self._sees_collisions else 0)
            )
