"""Shares out the web server's connections. All of it runs in the server's loop.

paho cannot use a file descriptor above 1023, so without a limit idle connections could keep the
hub from its broker. Turning newcomers away would hand the site to whoever holds them, so a full
server hangs up on the address that holds the most.
"""

import asyncio
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from hub.web.refusals import Refusal
from hub.words import ngettext

MAX_CONNECTIONS = 880
MAX_STREAMS = 800
# The rest are kept for moderators.
MAX_PUBLIC_STREAMS = 750
RETRY_S = 5

Client = tuple[str, int]


class Connections:
    def __init__(self) -> None:
        self._open: dict[Client, asyncio.Transport] = {}  # The longest unused comes first.
        self._streams: dict[Client, bool] = {}  # Whether it is a moderator's.

    def opened(self, client: Client, transport: asyncio.Transport) -> None:
        self._hang_up(client)  # One port can call two of the hub's addresses.
        if len(self._open) >= MAX_CONNECTIONS:
            self._hang_up(_greediest([it for it in self._open if it not in self._streams])[0])
        self._open[client] = transport

    def used(self, client: Client) -> None:
        if client in self._open:
            self._open[client] = self._open.pop(client)

    def closed(self, client: Client, transport: asyncio.Transport) -> None:
        if self._open.get(client) is transport:
            del self._open[client]

    @contextmanager
    def streaming(self, client: Client, is_moderator: bool) -> Iterator[None]:
        if not self._make_room(client[0], is_moderator):
            sentence = ngettext(
                "The hub serves %(num)s live page already; close some.",
                "The hub serves %(num)s live pages already; close some.",
                len(self._streams),
            )
            raise Refusal(429, "too_many_streams", sentence, retry_after=RETRY_S)
        self._streams[client] = is_moderator
        try:
            yield
        finally:
            self._streams.pop(client, None)

    def _make_room(self, address: str, is_moderator: bool) -> bool:
        if len(self._streams) < (MAX_STREAMS if is_moderator else MAX_PUBLIC_STREAMS):
            return True
        public = [client for client, moderators in self._streams.items() if not moderators]
        if not public:
            return False
        oldest, held = _greediest(public)
        # By a margin, or two pages would take one place from each other for ever.
        if not is_moderator and held <= sum(it == address for it, _ in public) + 1:
            return False
        self._hang_up(oldest)
        return True

    def _hang_up(self, client: Client) -> None:
        self._streams.pop(client, None)
        if transport := self._open.pop(client, None):
            transport.abort()


def _greediest(clients: Collection[Client]) -> tuple[Client, int]:
    """The first client at the address that has the most, and how many that is."""
    ((address, held),) = Counter(address for address, _ in clients).most_common(1)
    return next(it for it in clients if it[0] == address), held
