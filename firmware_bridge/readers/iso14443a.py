"""ISO 14443-3 type A: find the tags in a field, one at a time, and halt each."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware_bridge.ports import Frame
    from firmware_bridge.readers.rc522 import Answer, Rc522

_REQA, _WUPA, _HLTA = b"\x26", b"\x52", b"\x50\x00\x57\xcd"
_LEVELS = (0x93, 0x95, 0x97)
_CASCADE_TAG, _UID_GOES_ON = 0x88, 0x04
_TRIES = 4
_MOST_TAGS = 16  # In one inventory, so that it always ends. The next one finds the rest.


def _crc(data: "Frame", length: int) -> int:
    """Of the first ``length`` bytes."""
    crc = 0x6363
    for index in range(length):
        byte = (data[index] ^ crc) & 0xFF
        byte = (byte ^ byte << 4) & 0xFF
        crc = crc >> 8 ^ byte << 8 ^ byte << 3 ^ byte >> 4
    return crc


def with_crc(data: bytes) -> bytes:
    return data + _crc(data, len(data)).to_bytes(2, "little")


def _bcc(part: "Frame", at: int = 0) -> int:
    return part[at] ^ part[at + 1] ^ part[at + 2] ^ part[at + 3]


def _collided_bit(known: int, position: int) -> int:
    """The earliest bit of the UID that a collision reported at ``position`` could mean.

    Some count CollPos from the UID's start, and some from the first byte in the FIFO. A guess that
    is too early costs another frame; one that is too late would name a tag that is not there.
    """
    for origin in (0, known - known % 8):
        if position and origin + position > known:
            return origin + position - 1
    return known


class Inventory:
    def __init__(self, chip: "Rc522") -> None:
        self._chip = chip
        self.unclear = False  # In the last inventory something answered, but nothing was read.
        self._selecting = bytearray(9)

    def stirs(self) -> bool:
        """Is any tag there that is not halted? If so, ``awake(stirred=True)`` must follow."""
        self.unclear = False
        return self._request(_REQA)

    def awake(self, stirred: bool = False) -> "Iterator[bytes]":
        """Read and halt each tag that is not halted: those that have just been powered."""
        found: list[bytes] = []
        failures = 0
        other_way = False
        self.unclear = False
        while failures < _TRIES and len(found) < _MOST_TAGS:
            # A tag that we left half selected takes one request to fall idle, and answers the
            # next. HLTA is no short cut: it would silence a tag whose SAK we never heard.
            if not (stirred or self._request(_REQA) or (failures and self._request(_REQA))):
                return
            stirred = False
            uid = self._single_out(other_way)
            if uid is None:
                failures += 1
                self.unclear = not found
                continue
            if uid in found:  # It will not halt, and must not hide its neighbour.
                failures += 1
                other_way = not other_way
            else:
                found.append(uid)
                self.unclear = False
                yield uid
            self.dismiss()

    def wake(self) -> bool:
        """Is any tag there, halted or not? If so, ``call`` or ``dismiss`` must follow."""
        return self._request(_WUPA)

    def dismiss(self) -> None:
        """Halt the tag that is selected. Others that were woken go back to what they were."""
        self._chip.exchange(_HLTA)

    def call(self, uid: bytes) -> bool:
        """Is this one of the tags just woken? It is left halted, and the others as they were."""
        here = self._answers_to(uid)
        self.dismiss()
        return here

    def _request(self, command: bytes) -> bool:
        # Tags of different kinds garble each other's ATQA, so any answer will do.
        return self._chip.exchange(command, last_bits=7) is not None

    def _single_out(self, other_way: bool) -> bytes | None:
        uid = b""
        for level in _LEVELS:
            part = self._anticollision(level, other_way)
            if part is None:
                return None
            sak = self._select(level, part, 0, False)
            if sak is None:
                return None
            sound = sak.whole and len(sak.data) == 3 and with_crc(bytes(sak.data[:1])) == sak.data
            if sound and not sak.data[0] & _UID_GOES_ON:
                return uid + part
            # This SAK may be garbled, by noise or by tags that share this part and differ in their
            # SAKs. Only a tag that took the selection answers at the next level.
            if part[0] != _CASCADE_TAG:
                return None
            uid += part[1:]
        return None

    def _anticollision(self, level: int, other_way: bool) -> bytes | None:
        """The four bytes that one tag has at this cascade level."""
        part = bytearray(5)
        known = 0
        while known <= 32:
            whole, bits = known // 8, known % 8
            frame = bytes((level, (2 + whole) << 4 | bits)) + bytes(part[: (known + 7) // 8])
            answer = self._chip.exchange(frame, 5 - whole, bits, bits)
            if answer is None:
                return None
            ours = (1 << bits) - 1  # The answer's first byte completes our last.
            for index, byte in enumerate(answer.data[: 5 - whole]):
                part[whole + index] = byte if index else part[whole] & ours | byte & ~ours
            if answer.collision is None:
                sound = answer.whole and len(answer.data) == 5 - whole and _bcc(part) == part[4]
                return bytes(part[:4]) if sound else None
            # Keep that bit as it was heard. If it collided, either value names a tag; if the
            # collision was really later, only this value does. The first report is exact.
            bit = _collided_bit(known, answer.collision)
            if other_way and not known:
                part[bit // 8] ^= 1 << bit % 8
            known = bit + 1
        return None

    def _select(self, level: int, uid: bytes, at: int, goes_on: bool) -> "Answer | None":
        """Name the four bytes from ``at``, or the cascade tag and three if the UID goes on."""
        frame = self._selecting
        frame[0], frame[1], frame[2] = level, 0x70, _CASCADE_TAG
        first = 3 if goes_on else 2
        for place in range(first, 6):
            frame[place] = uid[at + place - first]
        frame[6] = _bcc(frame, 2)
        crc = _crc(frame, 7)
        frame[7], frame[8] = crc & 0xFF, crc >> 8
        return self._chip.exchange(frame, 3)

    def _answers_to(self, uid: bytes) -> bool:
        # Only the tag that we name may answer, so even a garbled answer shows that it is there.
        at = 0
        for level in _LEVELS:
            goes_on = len(uid) - at > 4
            if self._select(level, uid, at, goes_on) is None:
                break
            if not goes_on:
                return True
            at += 3
        return False
