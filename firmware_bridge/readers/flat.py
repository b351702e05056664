"""A flat tray: which chips lie on a PN5180 now.

Tags that we know are kept quiet and called by name, so only newcomers need anticollision, and a
strong tag cannot go on drowning a weak one that shares its slot.
"""

from firmware_bridge.readers import iso15693
from firmware_bridge.readers.pn5180 import Pn5180

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware_bridge.ports import Clock, Pn5180Bus

REST_MS = 50
EMPTY_REST_MS = 20  # With no roll to call, a poll is cheap.
MISSES_TO_LEAVE = 4
SEARCH_MS = 300  # A longer search goes on in the next poll, after the other tray's turn.
FIRST_POLL_MS = 1000
SETTLE_MS = 300  # While chips are landing, finding them comes before the roll call.


class FlatTray:
    flat = True

    def __init__(self, bus: "Pn5180Bus", clock: "Clock") -> None:
        self.rest_ms = REST_MS
        self._radio = Pn5180(bus, clock)
        self._clock = clock
        self._misses: dict[bytes, int] = {}  # Each tag on the tray, and its unanswered calls.
        self._awake: list[bytes] = []
        self._search: iso15693.Search | None = None
        self._settled_ms = 0
        self._reported: list[bytes] | None = None
        self._may_differ = True  # From what was reported.

    def reset(self) -> None:
        self._radio.reset()
        self._search = None
        self._awake = sorted(self._misses)
        for uid in self._awake:
            self._misses[uid] = 0  # That silence may have been the reader's.

    def check(self) -> None:
        self._radio.check()

    def poll(self) -> list[bytes] | None:
        known = len(self._misses)
        if self._reported is None:
            self._find_all()
        else:
            self._find(self._clock.now_ms() + SEARCH_MS)
        arrived = len(self._misses) > known
        if arrived:
            self._settled_ms = self._clock.now_ms() + SETTLE_MS
        elif self._clock.now_ms() >= self._settled_ms:
            self._call_roll()
        self.rest_ms = 0 if arrived else REST_MS if self._misses else EMPTY_REST_MS
        return self._news() if self._may_differ else None

    def _news(self) -> list[bytes] | None:
        present = sorted(self._misses)
        if present == self._reported:
            self._may_differ = False
            return None
        self._radio.check()
        self._reported, self._may_differ = present, False
        return list(present)

    def _find_all(self) -> None:
        """Search until two searches hear nobody: after a restart, a part would be a removal."""
        until_ms = self._clock.now_ms() + FIRST_POLL_MS
        silences = 0
        while silences < 2 and self._clock.now_ms() < until_ms:
            self._find(until_ms)
            silences = 0 if self._awake else silences + 1

    def _find(self, until_ms: int) -> None:
        if self._search is None:
            while self._awake:
                iso15693.quiet(self._radio, self._awake.pop())
            heard = iso15693.anyone(self._radio)
            if heard is None:
                return
            self._search = iso15693.Search(self._radio, heard)
        while True:
            for uid in self._search.step():
                self._misses[uid] = 0
                self._may_differ = True
                if uid not in self._awake:
                    self._awake.append(uid)
            if self._search.done():
                self._search = None
                return
            if self._clock.now_ms() >= until_ms:
                return

    def _call_roll(self) -> None:
        any_silent = False
        for uid in self._misses:
            answer = iso15693.call(self._radio, uid)
            if answer is None:
                self._misses[uid] += 1
            elif answer:  # A garbled answer proves nothing either way.
                self._misses[uid] = 0
            any_silent = any_silent or self._misses[uid] >= MISSES_TO_LEAVE
        if any_silent:
            self._give_up_on_the_silent()

    def _give_up_on_the_silent(self) -> None:
        silent = sorted(uid for uid in self._misses if self._misses[uid] >= MISSES_TO_LEAVE)
        self._radio.check()  # A reader whose field has died hears the same silence.
        # A tag that was only out of earshot would stay quiet, and never be found again.
        self._radio.restart_tags()
        # Reading a block is optional in ISO 15693, so an inventory has the last word.
        gone = [uid for uid in silent if iso15693.absent(self._radio, uid)]
        self._radio.check()
        for uid in silent:
            self._misses[uid] = 0
        for uid in gone:
            del self._misses[uid]
            self._may_differ = True
        self._awake = sorted(self._misses)
