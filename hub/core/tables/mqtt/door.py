"""Who gets through to the embedded broker (docs/reference/security.md, "The broker").

amqtt has no deadline, and its own limit on connections queues callers with their sockets open.
It also ends a client's session for anyone who names its id, before it checks their password.
"""

import asyncio
import socket
from collections import Counter
from contextlib import suppress

from amqtt.adapters import StreamWriterAdapter
from amqtt.broker import Broker
from amqtt.mqtt.connack import NOT_AUTHORIZED, SERVER_UNAVAILABLE, ConnackPacket
from amqtt.mqtt.connect import ConnectPacket

from hub.core.tables.mqtt.line import Line
from hub.core.tables.mqtt.sign_ins import SignIns

LISTENER = "default"
SIGN_IN_S = 5.0
REFUSALS = {"wrong": NOT_AUTHORIZED, "busy": SERVER_UNAVAILABLE}


class Door:
    """A quarter of ``most`` connections are for signing in, and the rest for those who have.

    Neither part turns a newcomer away when it is full: that would let idle callers lock tables out.
    """

    def __init__(self, broker: Broker, sign_ins: SignIns, most: int) -> None:
        self._broker = broker
        self._sign_ins = sign_ins
        self._most_waiting = most // 4
        self._most_inside = most - self._most_waiting
        self._waiting: dict[Line, asyncio.Task[None]] = {}  # Oldest first.
        self._inside: dict[Line, asyncio.Task[None]] = {}

    async def keep(self, listener: socket.socket) -> None:
        """Accept one at a time. asyncio's server takes a hundred before any can be dropped."""
        listener.setblocking(False)
        while True:
            try:
                line = await self._accept(listener)
            except OSError:  # The caller has reset already, or the system is short of files.
                await asyncio.sleep(0.001)
                continue
            if len(self._waiting) >= self._most_waiting:
                self._drop_a_waiter()
            self._waiting[line] = asyncio.create_task(self._attend(line))

    async def _accept(self, listener: socket.socket) -> Line:
        sock, (address, *_) = await asyncio.get_running_loop().sock_accept(listener)
        try:
            return await Line.open(sock, address)
        except OSError:
            sock.close()
            raise

    async def _attend(self, line: Line) -> None:
        try:
            with suppress(Exception):  # amqtt raises all sorts on bytes that are not MQTT.
                async with asyncio.timeout(SIGN_IN_S):
                    line.user = await self._sign_in(line)
                if line.user:
                    await self._let_in(line)
        finally:
            self._waiting.pop(line, None)
            self._inside.pop(line, None)
            line.cut()

    async def _sign_in(self, line: Line) -> str | None:
        connect = await ConnectPacket.from_stream(line)
        user, password = connect.username or "", connect.password or ""
        verdict = self._sign_ins.judge(user, password, line.address, line.is_own_machine)
        await asyncio.sleep(verdict.wait_s)
        if verdict.answer == "right":
            return user
        line.writer.write(ConnackPacket.build(0, REFUSALS[verdict.answer]).to_bytes())
        return None

    async def _let_in(self, line: Line) -> None:
        if len(self._inside) >= self._most_inside:
            # amqtt enforces no keep-alive, so this is also how the dead are cleared away.
            quietest = min(self._inside, key=lambda it: (it.user == "hub", it.heard_at))
            del self._inside[quietest]
            quietest.cut()
        self._inside[line] = self._waiting.pop(line)
        line.rewind()
        await self._broker.external_connected(line, StreamWriterAdapter(line.writer), LISTENER)

    def _drop_a_waiter(self) -> None:
        """The oldest, of the address that has the most."""
        held = Counter(line.address for line in self._waiting)
        line = max(self._waiting, key=lambda it: held[it.address])
        self._waiting.pop(line).cancel()
        line.cut()
