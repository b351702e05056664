"""The host's half of the serial protocol. It is handed its time and its bytes."""

import logging
import secrets
from collections.abc import Callable, Sequence
from typing import NamedTuple

from firmware_bridge.link import frames
from firmware_bridge.ports import Listener
from firmware_bridge.readers.rc522 import DEFAULT_GAIN

log = logging.getLogger(__name__)

TRAYS = ("a", "b")
UNPLUGGED = "unplugged"
HELLO_EVERY_S = 0.4
SILENT_AFTER_S = 3.0
RESTART_EVERY_S = 5.0
# At a MicroPython prompt, these clear the line and run main.py again.
RESTART = b"\x03\x04"

NO_FIRMWARE = (
    "The board does not answer as a Rulecraft bridge; "
    "run 'rulecraft-node install-firmware', or replug it if you have."
)


class Light(NamedTuple):
    """Colours are six hex digits."""

    color: str
    motion: str
    pixels: Sequence[str]


class Session:
    """Outlives any one opening of the port, so that it knows a pass that it has already had."""

    def __init__(self, listener: Listener, now: Callable[[], float]) -> None:
        self.trouble: str | None = None
        self.cause = UNPLUGGED  # The code of the trouble, while there is one.
        self.firmware: str | None = None
        self.kinds: dict[str, str] = {}
        self.lights: dict[str, Light] = {}  # Another thread may set these.
        self.gains = dict.fromkeys(TRAYS, DEFAULT_GAIN)  # And these.
        self.board_gains: dict[
            str, int
        ] = {}  # As it has confirmed them. Older firmware never does.
        self.listening = True
        self._listener = listener
        self._now = now
        self._host = secrets.token_hex(4)
        self._boot = ""
        self._next = self._oldest = 1
        self._dropped = 0
        self._health: dict[str, str] = {}
        self._lying: dict[str, list[bytes]] = {}
        self._has_tuned = False
        self._rev = 0
        self._sent: dict[str, tuple[int, Light]] = {}
        self._shown: dict[str, int] = {}
        self._out = bytearray()
        self.opened()

    @property
    def is_settled(self) -> bool:
        """The board would offer the next host nothing that this one has had."""
        return self.firmware is None or self._oldest >= self._next

    def opened(self) -> None:
        # The board quotes the token, which tells its answers from old bytes in a buffer.
        self._token = secrets.token_hex(2)
        self._decoder = frames.Decoder()
        self._heard_at = self._hello_at = self._restart_at = self._now()
        self._out.clear()

    def lost(self, trouble: str | None, cause: str = UNPLUGGED) -> None:
        self.cause = cause
        self.trouble, self.firmware, self.kinds = trouble, None, {}
        self.board_gains = {}
        for tray in TRAYS:
            self._report(tray, UNPLUGGED)

    def exchange(self, data: bytes) -> bytes:
        """Take what has come from the board, and return what to send it."""
        for kind, *words in self._decoder.feed(data):
            try:
                self._hear(kind, words)
            except (ValueError, IndexError):
                log.debug("Ignored a malformed %s frame: %s", kind, words)
        now = self._now()
        if now - self._heard_at > SILENT_AFTER_S:
            self.lost(NO_FIRMWARE, "no_firmware")
            self.opened()
        is_due = now >= self._hello_at
        if self.firmware:
            self._send_lights(again=is_due)
        if is_due:
            self._hello_at = now + HELLO_EVERY_S
            self._out += frames.encode("hello", frames.PROTOCOL, self._token, self._host)
            self._send_gains()
        out, self._out = self._out, bytearray()
        return bytes(out)

    def leave(self) -> None:
        """Take no more passes, and ask at once whether the last acknowledgement arrived."""
        self.listening = False
        self._acknowledge()
        self._hello_at = self._now()

    def _hear(self, kind: str, words: list[str]) -> None:
        if kind == "board" and words[1] == self._token:
            self._heard_at = self._now()
            if words[0] == frames.PROTOCOL:
                self._hear_board(words[2:])
            else:
                self.lost(
                    f"The board speaks version {words[0][:8]} of the bridge protocol and this "
                    f"node version {frames.PROTOCOL}; run 'rulecraft-node install-firmware'.",
                    "other_protocol",
                )
        elif kind in ("passed", "present") and self.firmware:
            self._hear_tags(kind == "present", words)
        elif kind == "gains" and words[0] == self._token:
            self.board_gains = dict(zip(TRAYS, map(int, words[1:]), strict=True))
        elif kind == "hello" and self._now() >= self._restart_at:
            # Only a prompt echoes us: the firmware was stopped, or has just been installed.
            self._restart_at = self._now() + RESTART_EVERY_S
            self._out += RESTART

    def _hear_board(self, words: list[str]) -> None:
        firmware, boot, oldest, dropped, *states = words
        trays = {tray: frames.split(state) for tray, state in zip(TRAYS, states, strict=True)}
        self._shown = {tray: int(rev) for tray, (_, _, rev) in trays.items()}
        if boot != self._boot:
            if self._boot:
                log.warning(
                    "The bridge has restarted; chips rolled while it was off were not read."
                )
            self._boot, self._next, self._dropped = boot, int(oldest), int(dropped)
            self.board_gains = {}
        if int(dropped) > self._dropped:
            log.warning(
                "The bridge was cut off and dropped %d reading(s); check the last duel.",
                int(dropped) - self._dropped,
            )
        self._oldest, self._dropped = int(oldest), int(dropped)
        if self.firmware is None:
            self._sent.clear()
        self.kinds = {tray: kind for tray, (kind, _, _) in trays.items() if kind != frames.NOTHING}
        self.trouble, self.firmware = None, firmware
        for tray, (_, status, _) in trays.items():
            self._report(tray, status)

    def _hear_tags(self, flat: bool, words: list[str]) -> None:
        boot, seq, oldest, tray, listed = words
        uids = [bytes.fromhex(uid) for uid in frames.split(listed)]
        if boot != self._boot or tray not in TRAYS:
            return
        self._next = max(self._next, int(oldest))
        if int(seq) == self._next and self.listening:
            self._next += 1
            # The board says what lies on a flat tray at each new link, changed or not.
            if not flat or self._lying.get(tray) != sorted(uids):
                self._lying[tray] = sorted(uids)
                self._listener.tags(tray, flat, uids)
        self._acknowledge()

    def _acknowledge(self) -> None:
        if self.firmware:
            self._out += frames.encode("ack", self._boot, self._next - 1)

    def _send_lights(self, again: bool) -> None:
        for tray, light in self.lights.copy().items():
            rev, sent = self._sent.get(tray, (0, None))
            if light != sent:
                rev = self._rev = self._rev + 1
                self._sent[tray] = rev, light
            elif not again or self._shown[tray] == rev:
                continue
            pixels = frames.join(list(light.pixels))
            self._out += frames.encode("light", tray, rev, light.color, light.motion, pixels)

    def _send_gains(self) -> None:
        # A host that has never changed a gain has no need to mention one.
        self._has_tuned |= set(self.gains.values()) != {DEFAULT_GAIN}
        for tray, gain in self.gains.items():
            if self.firmware and self._has_tuned and self.board_gains.get(tray) != gain:
                self._out += frames.encode("gain", tray, gain)

    def _report(self, tray: str, status: str) -> None:
        if self._health.get(tray) != status:
            self._health[tray] = status
            self._listener.health(tray, status)
