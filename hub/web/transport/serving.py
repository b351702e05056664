"""Runs the site under uvicorn, on a thread of its own."""

import asyncio
import socket
import threading

import uvicorn
from flask import Flask
from uvicorn.protocols.http.h11_impl import H11Protocol

from hub.web.transport.connections import Connections
from hub.web.transport.stream import Site

# Each holds a file descriptor for a few turns of the loop before it is counted.
ACCEPTED_AT_ONCE = 16
BACKLOG = 1024
# At a stop, how long a caller has to finish its request or to take its reply.
GRACE_S = 0.5


def _counted_in(connections: Connections) -> type[asyncio.Protocol]:
    class Counted(H11Protocol):
        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            if self.client:
                connections.opened(self.client, transport)
            else:  # It has gone already.
                transport.abort()

        def connection_lost(self, exc: Exception | None) -> None:
            super().connection_lost(exc)
            if self.client:
                connections.closed(self.client, self.transport)

    return Counted


class WebServer(uvicorn.Server):
    def __init__(self, app: Flask, listener: socket.socket, open_files: int) -> None:
        self._reads = app.extensions["hub"].reads
        self._site = Site(app, Connections(open_files))
        # asyncio turns Nagle off only on sockets that it made; accepted ones inherit this.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        config = uvicorn.Config(
            self._site,
            interface="asgi3",
            http=_counted_in(self._site.connections),
            backlog=ACCEPTED_AT_ONCE,
            lifespan="off",
            ws="none",
            log_config=None,
            log_level="error",
            access_log=False,
            proxy_headers=False,  # Site applies it, once it has noted the socket.
        )
        super().__init__(config)
        self._thread = threading.Thread(
            target=self.run, args=([listener],), name="web", daemon=True
        )

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        # Windows' default loop closes the listener for good when one caller resets its connection.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self.serve(sockets))

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Reads are dropped, and changes finish. No request is running once this returns."""
        self._reads.stop()
        self.should_exit = True
        self._thread.join()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        for listener in sockets or ():  # asyncio has one number for its batch and for the queue.
            listener.listen(BACKLOG)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._site.end_streams()
        asyncio.get_running_loop().call_later(GRACE_S, self._site.connections.hang_up_on_all)
        await asyncio.sleep(0)
        await super().shutdown(sockets)
