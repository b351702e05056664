"""The board's half of the serial protocol."""

from binascii import hexlify

from firmware_bridge.link import frames
from firmware_bridge.pico import VERSION
from firmware_bridge.pico.backlog import Backlog
from firmware_bridge.readers.rc522 import DEFAULT_GAIN, GAINS
from firmware_bridge.readers.watch import DEAD, OK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware_bridge.pico.ring import Ring
    from firmware_bridge.pico.tray import Tray
    from firmware_bridge.pico.wire import Wire
    from firmware_bridge.ports import Clock

HOST_LOST_AFTER_MS = 2000
# A host plays a pass as if it had just happened, so an old one would land in the wrong duel.
KEEP_MS = 30_000
KEEP_FOR_A_NEW_HOST_MS = 10_000


class Bridge:
    def __init__(
        self,
        boot: str,
        wire: "Wire",
        trays: "dict[str, Tray]",
        rings: "dict[str, Ring]",
        clock: "Clock",
    ) -> None:
        self._boot = boot
        self._wire = wire
        self._trays = trays
        self._rings = rings
        self._clock = clock
        self._backlog = Backlog()
        self._health = dict.fromkeys(trays, DEAD)
        self._revs = dict.fromkeys(trays, 0)
        self._lying: dict[str, str] = {}
        self._host = self._token = ""
        self._lost_ms = 0
        self._dropped = 0
        self._owes_status = self._owes_gains = False

    def tags(self, tray: str, flat: bool, uids: list[bytes]) -> None:
        listed = frames.join([hexlify(uid).decode() for uid in uids])
        if flat:
            self._lying[tray] = listed
        self._backlog.add(self._clock.now_ms(), "present" if flat else "passed", tray, listed)

    def health(self, tray: str, status: str) -> None:
        self._health[tray] = status
        self._owes_status = bool(self._token)

    def step(self) -> None:
        now = self._clock.now_ms()
        self._backlog.drop_older_than(now - KEEP_MS)
        if words := self._wire.receive():
            try:
                self._hear(now, words[0], words[1:])
            except (ValueError, IndexError, KeyError):
                return  # Sound, but not of this protocol.
        has_host = now < self._lost_ms
        if self._wire.is_free:
            self._speak(now, has_host)
        self._wire.flush()
        for tray in self._rings:  # items() would allocate.
            ring = self._rings[tray]
            if has_host:
                ring.draw(now)
            else:
                ring.draw_lost(now, self._health[tray] == OK)

    def _hear(self, now: int, kind: str, words: list[str]) -> None:
        if kind == "hello":
            if words[0] == frames.PROTOCOL:
                self._greet(now, words[1], words[2])
            else:
                self._lost_ms = 0
            # Whatever its version, a host gets an answer, so that it can say what is wrong.
            self._token, self._owes_status = words[1], True
        elif kind == "ack" and words[0] == self._boot:
            self._backlog.acknowledge(int(words[1]))
        elif kind == "light":
            tray, rev, color, motion, pixels = words
            self._rings[tray].show(now, color, motion, frames.split(pixels))
            self._revs[tray], self._owes_status = int(rev), True
        elif kind == "gain":
            if int(words[1]) in GAINS:
                self._trays[words[0]].gain = int(words[1])
            self._owes_gains = True

    def _greet(self, now: int, token: str, host: str) -> None:
        if host != self._host:
            self._host = host
            self._backlog.drop_older_than(now - KEEP_FOR_A_NEW_HOST_MS)
            for tray, ring in self._rings.items():
                self._revs[tray] = 0
                self._trays[tray].gain = DEFAULT_GAIN
                ring.show(now, "000000", "solid", [])
        if token != self._token or self._backlog.dropped != self._dropped:
            # What lies on a flat tray is still true, however long ago it was laid.
            for tray, listed in self._lying.items():
                self._backlog.add(now, "present", tray, listed)
            self._dropped = self._backlog.dropped
        self._lost_ms = now + HOST_LOST_AFTER_MS

    def _speak(self, now: int, has_host: bool) -> None:
        backlog = self._backlog
        if self._owes_status:
            self._owes_status = False
            self._wire.send(self._status())
        elif self._owes_gains:
            self._owes_gains = False
            a, b = self._trays["a"].gain, self._trays["b"].gain
            self._wire.send(frames.encode("gains", self._token, a, b))
        elif has_host and (due := backlog.due(now)):
            seq, kind, tray, uids = due
            self._wire.send(frames.encode(kind, self._boot, seq, backlog.oldest, tray, uids))

    def _status(self) -> bytes:
        a, b = [
            frames.join([self._trays[tray].kind, self._health[tray], str(self._revs[tray])])
            for tray in "ab"
        ]
        oldest, dropped = self._backlog.oldest, self._backlog.dropped
        return frames.encode(
            "board", frames.PROTOCOL, self._token, VERSION, self._boot, oldest, dropped, a, b
        )
