"""A slot tray: chips roll past one RC522, and each pass is reported once.

A tag that has been read is halted, which leaves the air free for the next. It is remembered until
it has been called in vain for long enough to have really gone.
"""

from firmware_bridge.readers.fault import ReaderFault
from firmware_bridge.readers.iso14443a import Inventory
from firmware_bridge.readers.rc522 import DEFAULT_GAIN, Rc522

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware_bridge.ports import Clock, Rc522Bus

GONE_MS = 300  # Longer than a flicker at the field's edge, and less than a hand takes to return.
_GONE_MISSES = 3
_GONE_UNCALLED_MS = 1000  # An unbroken run of fast chips leaves too little time for calls.
_CALL_AFTER_MS = 40
# A call by name takes 10 ms from both trays. So while chips are rolling it waits, and by then a gap
# between two chips has mostly shown that the tag has left.
_ROLLING_MS, _NAME_WHILE_ROLLING_AFTER_MS = 150, 200
_LONGEST_LOOK_MS = 60
_FAINT_MS = 120
_FIRST_INVENTORIES = 3


class _Known:
    def __init__(self, uid: bytes) -> None:
        self.uid = uid
        self.unheard_ms = 0
        self.misses = 0
        self.silences = 0  # Those of its misses at which no tag at all answered.

    def heard(self) -> None:
        self.unheard_ms = self.misses = self.silences = 0

    def is_due(self, after_ms: int, is_rolling: bool) -> bool:
        return self.unheard_ms >= after_ms and not (is_rolling and self.silences >= _GONE_MISSES)

    def gone(self) -> bool:
        return self.unheard_ms >= (GONE_MS if self.misses >= _GONE_MISSES else _GONE_UNCALLED_MS)


class SlotTray:
    flat = False
    rest_ms = 10

    def __init__(self, bus: "Rc522Bus", clock: "Clock", gain: int = DEFAULT_GAIN) -> None:
        self.gain = gain  # Another thread may set it, for the next poll.
        self._chip = Rc522(bus, clock)
        self._chip.gain = gain
        self._inventory = Inventory(self._chip)
        self._clock = clock
        self._known: list[_Known] = []  # The next to be called is first.
        self._polled_ms = self._faint_until_ms = self._rolling_until_ms = clock.now_ms()

    def reset(self) -> None:
        self._chip.reset()
        for tag in self._known:  # The silence before a fault proves nothing.
            tag.heard()

    def check(self) -> None:
        self._chip.check()

    def skip_resting_tags(self) -> None:
        """Take the tags that are here now as already reported."""
        for _ in range(_FIRST_INVENTORIES):
            for uid in self._inventory.awake():
                self._is_new(uid)

    def poll(self) -> list[bytes] | None:
        if self.gain != self._chip.gain:
            self._chip.set_gain(self.gain)
        now = self._clock.now_ms()
        # While the host stalled or the reader was down, nobody saw a tag to be absent.
        looked_ms = min(now - self._polled_ms, _LONGEST_LOOK_MS)
        self._polled_ms = now
        # An answer too faint to read is likely a known tag at the field's edge. It may be
        # interference too, so it only slows forgetting.
        if self._inventory.unclear:
            self._faint_until_ms = now + _FAINT_MS
        if now < self._faint_until_ms:
            looked_ms //= 4
        for tag in self._known:
            tag.unheard_ms += looked_ms

        if self._inventory.stirs() and (uid := self._read_new()):
            self._rolling_until_ms = now + _ROLLING_MS
            return [uid]
        self._call_next()
        for tag in self._known:
            if tag.gone():
                self._forget()
                break
        return None

    def _read_new(self) -> bytes | None:
        """One tag a poll, since a chip may be rolling by the other tray."""
        for uid in self._inventory.awake(stirred=True):
            if self._is_new(uid):
                try:  # noqa: SIM105 MicroPython has no contextlib.
                    self._inventory.dismiss()
                except ReaderFault:
                    pass  # The chip will have rolled on, so report it. The fault will show again.
                return uid
        return None

    def _forget(self) -> None:
        self._chip.check()  # A reader whose field has failed hears nothing either.
        self._known = [tag for tag in self._known if not tag.gone()]

    def _is_new(self, uid: bytes) -> bool:
        for tag in self._known:
            if tag.uid == uid:
                tag.heard()
                return False
        self._known.append(_Known(uid))
        return True

    def _next_due(self, after_ms: int, is_rolling: bool) -> _Known | None:
        for tag in self._known:
            if tag.is_due(after_ms, is_rolling):
                return tag
        return None

    def _call_next(self) -> None:
        """One call a poll: each is time in which a chip could roll by either tray unseen."""
        is_rolling = self._polled_ms < self._rolling_until_ms
        if self._next_due(_CALL_AFTER_MS, is_rolling) is None:
            return
        if not self._inventory.wake():
            for each in self._known:
                if each.is_due(_CALL_AFTER_MS, is_rolling):
                    each.misses += 1
                    each.silences += 1
            return
        after_ms = _NAME_WHILE_ROLLING_AFTER_MS if is_rolling else _CALL_AFTER_MS
        tag = self._next_due(after_ms, is_rolling)
        if tag is None:
            self._inventory.dismiss()
            return
        self._known.remove(tag)
        self._known.append(tag)
        if self._inventory.call(tag.uid):
            tag.heard()
        else:
            tag.misses += 1
            if len(self._known) == 1:  # Something woke, and we know of no other.
                self._faint_until_ms = self._polled_ms + _FAINT_MS
