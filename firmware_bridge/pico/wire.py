"""Frames over the USB serial port, a few bytes a turn, without ever waiting for it."""

import select

from firmware_bridge.link import frames

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO

BYTES_A_TURN = 48
_CTRL_C, _RETURN = 3, 13


def _is_ready(poller: "Any") -> bool:
    for _ in poller.ipoll(0):  # Unlike poll, MicroPython's ipoll makes no list.
        return True
    return False


class Wire:
    """Give it the binary streams: the text ones translate line ends."""

    def __init__(self, incoming: "BinaryIO", outgoing: "BinaryIO") -> None:
        self.is_busy = False  # The last turn ended with more to do.
        self._incoming, self._outgoing = incoming, outgoing
        self._readable, self._writable = select.poll(), select.poll()
        self._readable.register(incoming, select.POLLIN)
        self._writable.register(outgoing, select.POLLOUT)
        self._decoder = frames.Decoder()
        self._last_byte = 0
        self._frame = b""
        self._written = 0
        self._byte = bytearray(1)

    @property
    def is_free(self) -> bool:
        return self._written == len(self._frame)

    def receive(self) -> "list[str] | None":
        """Raises ``KeyboardInterrupt`` at mpremote's Return and Ctrl-C, or at Ctrl-C twice."""
        self.is_busy = True
        for _ in range(BYTES_A_TURN):
            if not _is_ready(self._readable):
                self.is_busy = False
                break
            byte = self._incoming.read(1)[0]
            if byte == _CTRL_C and self._last_byte in (_RETURN, _CTRL_C):
                raise KeyboardInterrupt
            self._last_byte = byte
            if words := self._decoder.take(byte):
                return words
        return None

    def send(self, frame: bytes) -> None:
        """Only when it is free."""
        self._frame, self._written = frame, 0

    def flush(self) -> None:
        # A poll promises room for one byte only; a longer write could wait half a second.
        for _ in range(BYTES_A_TURN):
            if self.is_free or not _is_ready(self._writable):
                return
            self._byte[0] = self._frame[self._written]
            self._outgoing.write(self._byte)
            self._written += 1
            self.is_busy = True
