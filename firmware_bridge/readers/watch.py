"""Polls a table's readers in turn, and resets one that dies, hangs or has overheated."""

from firmware_bridge.readers.fault import Overheated, ReaderFault

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware_bridge.ports import Clock, Listener, TrayReader

OK, RESETTING, DEAD, OVERHEATED = "ok", "resetting", "dead", "overheated"
CHECK_EVERY_MS = 500
RETRY_EVERY_MS = 1000
COOL_FOR_MS = 10_000  # With its field off. That is also long enough for people to see why.


class _Watched:
    def __init__(self, tray: str, reader: "TrayReader") -> None:
        self.tray = tray
        self.reader = reader
        self.status = ""
        self.due_ms = 0
        self.check_ms = 0


class Watch:
    def __init__(self, readers: "dict[str, TrayReader]", clock: "Clock", listener: "Listener"):
        self._watched = [_Watched(tray, readers[tray]) for tray in sorted(readers)]
        self._clock = clock
        self._listener = listener

    def step(self) -> int:
        """Serve each reader that is due. Return the milliseconds until the next one is."""
        for each in self._watched:
            if self._clock.now_ms() >= each.due_ms:
                self._serve(each)
        due_ms = self._watched[0].due_ms
        for each in self._watched:
            due_ms = min(due_ms, each.due_ms)
        return max(0, due_ms - self._clock.now_ms())

    def _serve(self, each: _Watched) -> None:
        try:
            if each.status == OK:
                self._poll(each)
            else:
                each.reader.reset()
                self._report(each, OK)
            rest_ms = each.reader.rest_ms
        except Overheated:
            rest_ms = COOL_FOR_MS
            self._report(each, OVERHEATED)
        except ReaderFault:
            # A working reader gets its first reset at once; after that, leave time for the other.
            rest_ms = 0 if each.status == OK else RETRY_EVERY_MS
            self._report(each, RESETTING if each.status == OK else DEAD)
        each.due_ms = self._clock.now_ms() + rest_ms

    def _poll(self, each: _Watched) -> None:
        now = self._clock.now_ms()
        if now >= each.check_ms:
            each.reader.check()
            each.check_ms = now + CHECK_EVERY_MS
        uids = each.reader.poll()
        if uids is not None:
            self._listener.tags(each.tray, each.reader.flat, uids)

    def _report(self, each: _Watched, status: str) -> None:
        if status != each.status:
            each.status = status
            self._listener.health(each.tray, status)
