"""One connection to the embedded broker, which is cut at the header of a packet too long."""

import asyncio
import socket
import time
from typing import Self, cast

from amqtt.adapters import ReaderAdapter

# Well above a message's limit, so that one which is too long can still be acknowledged in its turn.
MAX_PACKET_BYTES = 262_144
MAX_CONNECT_BYTES = 8192
MAX_HEADER_BYTES = 5


class _Guard(asyncio.StreamReaderProtocol):
    transport: asyncio.Transport

    def __init__(self, stream: asyncio.StreamReader) -> None:
        super().__init__(stream)
        self.heard_at = time.monotonic()
        self._most = MAX_CONNECT_BYTES
        self._header = bytearray()
        self._body_left = 0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        super().connection_made(transport)

    def data_received(self, data: bytes) -> None:
        self.heard_at = time.monotonic()
        if self._fits(data):
            super().data_received(data)
        else:
            self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        # amqtt takes a socket's TimeoutError for its own, and would read again without pause.
        super().connection_lost(None)

    def _fits(self, data: bytes) -> bool:
        """Follow MQTT's framing: a type, a length in 7-bit digits, and then that many bytes."""
        at = self._body_left
        while at < len(data):
            self._header.append(data[at])
            at += 1
            length = sum((it & 0x7F) << 7 * place for place, it in enumerate(self._header[1:]))
            if length > self._most or len(self._header) > MAX_HEADER_BYTES:
                return False
            if len(self._header) > 1 and self._header[-1] < 0x80:
                at += length
                self._header.clear()
                self._most = MAX_PACKET_BYTES
        self._body_left = at - len(data)
        return True


class Line(ReaderAdapter):
    """What is read before ``rewind`` is read again after it, so amqtt sees the CONNECT too."""

    def __init__(self, address: str, stream: asyncio.StreamReader, guard: _Guard) -> None:
        self.address = address
        self.user: str | None = None
        loop = asyncio.get_running_loop()
        self.writer = asyncio.StreamWriter(guard.transport, guard, stream, loop)
        self._stream = stream
        self._guard = guard
        self._greeting = bytearray()
        self._rewound = False

    @classmethod
    async def open(cls, sock: socket.socket, address: str) -> Self:
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        stream = asyncio.StreamReader(limit=MAX_CONNECT_BYTES)
        guard = _Guard(stream)
        await asyncio.get_running_loop().connect_accepted_socket(lambda: guard, sock)
        return cls(address, stream, guard)

    @property
    def heard_at(self) -> float:
        return self._guard.heard_at

    @property
    def is_own_machine(self) -> bool:
        own = self.writer.get_extra_info("sockname")[0]
        return self.address in ("127.0.0.1", "::1", own)

    def rewind(self) -> None:
        self._rewound = True

    def cut(self) -> None:
        self._guard.transport.abort()

    async def read(self, n: int = -1) -> bytes:
        # A field may claim to be longer than its packet.
        if not 0 <= n <= (MAX_PACKET_BYTES if self._rewound else MAX_CONNECT_BYTES):
            self.cut()
            raise ConnectionResetError
        if self._rewound and self._greeting:  # The same parser asks for the same pieces.
            data = bytes(self._greeting[:n])
            del self._greeting[:n]
            return data
        data = await self._stream.readexactly(n)
        if not self._rewound:
            self._greeting += data
        return data

    def feed_eof(self) -> None:
        self._stream.feed_eof()
