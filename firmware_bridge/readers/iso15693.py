"""ISO 15693-3: finding tags, quieting them, and calling one by its UID.

UIDs are most significant byte first here, and least significant first on the air.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware_bridge.ports import Frame
    from firmware_bridge.readers.pn5180 import Pn5180

_SIXTEEN_SLOTS, _ONE_SLOT, _ADDRESSED = 0x06, 0x26, 0x22  # Flags, all at the high data rate.
_INVENTORY, _STAY_QUIET, _READ_BLOCK = 0x01, 0x02, 0x20
_INVENTORY_ANSWER_BYTES, _BLOCK_ANSWER_BYTES = 10, 5
_ANYONE = bytes((_ONE_SLOT, _INVENTORY, 0))
_LONGEST_MASK = 60
# A crowded slot mostly holds two tags, and halving it costs less than fourteen empty slots. Tags
# that still share this many bits may share many more, which sixteen slots get through faster.
_HALVE_BELOW_BITS = 12
_MOST_SLOTS_TO_HALVE = 9  # When more are crowded, each holds many tags.
_MOST_SLOTS = 20  # In one round, however many EOFs are missed.
# Interference can garble every slot at every depth, so a search has to give up somewhere.
_MOST_STEPS = 64


def quiet(radio: "Pn5180", uid: bytes) -> None:
    """Keep a tag out of inventories until it loses power. It does not acknowledge this."""
    radio.exchange(_address(radio.requests.of(10), _STAY_QUIET, uid), 0)


def call(radio: "Pn5180", uid: bytes) -> "Frame | None":
    """Ask one tag, quiet or not, for its first block. Even a refusal shows that it is there."""
    request = _address(radio.requests.of(11), _READ_BLOCK, uid)
    request[10] = 0
    return radio.exchange(request, _BLOCK_ANSWER_BYTES)


def _address(request: bytearray, command: int, uid: bytes) -> bytearray:
    request[0], request[1] = _ADDRESSED, command
    for index in range(8):
        request[2 + index] = uid[7 - index]
    return request


def anyone(radio: "Pn5180") -> "Frame | None":
    """One slot for every tag that is not quiet. None means that there is nobody to search for."""
    return radio.exchange(_ANYONE, _INVENTORY_ANSWER_BYTES)


def absent(radio: "Pn5180", uid: bytes) -> bool:
    """An inventory of one whole UID, which a tag of any make answers unless it is quiet."""
    request = _request(_ONE_SLOT, int.from_bytes(uid, "big"), 64)
    return radio.exchange(request, _INVENTORY_ANSWER_BYTES) is None


class Search:
    """One walk down the tree of UIDs, a step at a time, for the tags that are not quiet.

    A branch is the tags whose UIDs end in the same ``bits`` bits, the ``mask``. The walk goes on
    from ``heard``, if that is what ``anyone`` has just returned.
    """

    def __init__(self, radio: "Pn5180", heard: "Frame | None" = None) -> None:
        self._radio = radio
        self._heard = heard
        self._branches = [(0, 0, False)]  # Mask, bits, and whether it was heard to be crowded.
        self._steps = 0
        self._halves = False

    def done(self) -> bool:
        return not self._branches or self._steps >= _MOST_STEPS

    def step(self) -> list[bytes]:
        """Search one branch, and return the UIDs that came with a good CRC."""
        self._steps += 1
        mask, bits, crowded = self._branches.pop()
        if not crowded:
            heard, self._heard = self._heard, None
            return self._take(self._ask(mask, bits) if heard is None else heard, mask, bits)
        if self._halves and 0 < bits < _HALVE_BELOW_BITS:
            return self._halve(mask, bits)
        uids = self._split(mask, bits)
        if not bits:
            self._halves = len(self._branches) <= _MOST_SLOTS_TO_HALVE
        return uids

    def _ask(self, mask: int, bits: int) -> "Frame | None":
        """One slot, which is the cheap way to learn that a branch is empty."""
        return self._radio.exchange(_request(_ONE_SLOT, mask, bits), _INVENTORY_ANSWER_BYTES)

    def _halve(self, mask: int, bits: int) -> list[bytes]:
        uids, is_silent = [], True
        for half in (mask, mask | 1 << bits):
            answer = self._ask(half, bits + 1)
            if answer is None:  # They may have missed the request.
                answer = self._ask(half, bits + 1)
            is_silent = is_silent and answer is None
            uids += self._take(answer, half, bits + 1)
        if is_silent:
            self._add_slot_before(mask, bits)
        return uids

    def _take(self, answer: "Frame | None", mask: int, bits: int) -> list[bytes]:
        if answer is None:
            return []
        uid = _uid_in(answer, mask, bits)
        if uid is None:
            self._add(mask, bits, True)
            return []
        return [uid]

    def _split(self, mask: int, bits: int) -> list[bytes]:
        """Sixteen slots: each tag answers in the one that its next four bits name."""
        uids = []
        garbled: list[int] = []  # The slots since the last good answer.
        request = _request(_SIXTEEN_SLOTS, mask, bits)
        # Tags count EOFs, so after missing one they all answer a slot late. A good answer
        # shows the slot that they have reached, and we listen for one slot more than we should.
        slot = 0
        for _ in range(_MOST_SLOTS):
            answer = self._radio.exchange(request, _INVENTORY_ANSWER_BYTES)
            request = b""
            uid = _uid_in(answer, mask, bits) if answer else None
            if uid:
                uids.append(uid)
                own_slot = int.from_bytes(uid, "big") >> bits & 15
                if own_slot < slot:
                    self._add_slots(mask, bits, garbled + [late - 1 for late in garbled], False)
                else:
                    self._add_slots(mask, bits, garbled, True)
                slot, garbled = own_slot, []
            elif answer is not None:
                garbled.append(slot)
            slot += 1
            if slot > 16:
                break
        self._add_slots(mask, bits, garbled, True)
        if not uids and not garbled:
            # Either they missed the request, or they were a slot late in the round before.
            self._add(mask, bits, False)
            self._add_slot_before(mask, bits)
        return uids

    def _add_slot_before(self, mask: int, bits: int) -> None:
        """A crowd that is not in the slot where we heard it may have answered a slot late."""
        if bits and not bits % 4 and mask >> bits - 4:
            self._add(mask - (1 << bits - 4), bits, False)

    def _add_slots(self, mask: int, bits: int, slots: list[int], crowded: bool) -> None:
        for slot in slots:
            self._add(mask | max(0, min(slot, 15)) << bits, bits + 4, crowded)

    def _add(self, mask: int, bits: int, crowded: bool) -> None:
        if bits > _LONGEST_MASK and crowded:
            return  # All 64 bits are known, so it was noise. The next search will hear the tag.
        if all(branch[:2] != (mask, bits) for branch in self._branches):
            self._branches.append((mask, bits, crowded))


def _request(flags: int, mask: int, bits: int) -> bytes:
    return bytes((flags, _INVENTORY, bits)) + mask.to_bytes(8, "little")[: (bits + 7) // 8]


def _uid_in(answer: "Frame", mask: int, bits: int) -> "bytes | None":
    """An answer is flags, a format byte, and a UID that starts E0 and fits the mask."""
    if len(answer) != _INVENTORY_ANSWER_BYTES or answer[0] & 1 or answer[9] != 0xE0:
        return None
    if int.from_bytes(answer[2:], "little") & (1 << bits) - 1 != mask:
        return None
    return bytes(reversed(answer[2:]))
