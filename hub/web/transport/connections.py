"""Shares out the web server's connections and memory. All of it runs in the server's loop.

Without a limit, idle connections could keep the hub from its files and its broker. Turning
newcomers away would hand the site to whoever holds them, so a full server hangs up on the address
that holds the most.
"""

import asyncio
import logging
import sys
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

from hub.web.refusals import Refusal
from hub.words import ngettext

log = logging.getLogger(__name__)

# paho cannot use a file descriptor above 1023, and on Windows a loop watches at most 512 sockets.
MAX_CONNECTIONS = 500 if sys.platform == "win32" else 880
# Kept for the log, backups, forecasts, files being served and callers not yet counted.
OTHER_FILES = 112
MIN_CONNECTIONS = 16
# Of requests that are arriving and of replies that wait for their readers, together.
MAX_HELD_BYTES = 64_000_000
RETRY_S = 5

Client = tuple[str, int]


class Connections:
    def __init__(self, open_files: int = sys.maxsize) -> None:
        self._most = max(MIN_CONNECTIONS, min(MAX_CONNECTIONS, open_files - OTHER_FILES))
        # Of 880, that is 800 and 750. The streams between those are kept for moderators.
        self._most_streams = self._most * 10 // 11
        self._most_public_streams = self._most_streams * 15 // 16
        if self._most < MAX_CONNECTIONS:
            log.warning(
                "This system allows only %d open files, so the hub serves %d live pages; "
                "for more, raise its hard limit (ulimit -Hn).",
                open_files,
                self._most_public_streams,
            )
        self._held: Counter[Client] = Counter()  # In bytes.
        self._open: dict[Client, asyncio.Transport] = {}  # The longest unused comes first.
        self._streams: dict[Client, bool] = {}  # Whether it is a moderator's.
        self._members: dict[Client, str] = {}  # Whose a stream is, where the gate knows.
        self._callers: dict[Client, str] = {}  # For whom a proxy last used its connection.

    def opened(self, client: Client, transport: asyncio.Transport) -> None:
        self._hang_up(client)  # One port can call two of the hub's addresses.
        if len(self._open) >= self._most:
            idle = [it for it in self._open if it not in self._streams]
            self._hang_up(_greediest(idle, self._address)[0])
        self._open[client] = transport

    def used(self, client: Client, caller: str) -> None:
        if client in self._open:
            self._callers[client] = caller
            self._open[client] = self._open.pop(client)

    def closed(self, client: Client, transport: asyncio.Transport) -> None:
        if self._open.get(client) is transport:
            del self._open[client]
            self._callers.pop(client, None)

    def hang_up_on_all(self) -> None:
        for client in [*self._open]:
            self._hang_up(client)

    @contextmanager
    def holding(self, client: Client) -> Iterator[Callable[[int], None]]:
        """Gives a function that counts bytes as kept in memory for this client, until the end."""
        held = 0

        def hold(size: int) -> None:
            nonlocal held
            held += size
            self._held[client] += size
            self._free_memory(client)

        try:
            yield hold
        finally:
            self._held[client] -= held
            if self._held[client] <= 0:
                del self._held[client]

    def _free_memory(self, newcomer: Client) -> None:
        """The newcomer stays, so that an export larger than the bound still gets through."""
        while self._held.total() > MAX_HELD_BYTES:
            others = [it for it in self._open if it in self._held and it != newcomer]
            if not others:
                return
            by_address: Counter[str] = Counter()
            for client, size in self._held.items():
                by_address[self._address(client)] += size
            self._hang_up(max(others, key=lambda it: by_address[self._address(it)]))

    @contextmanager
    def streaming(self, client: Client, is_moderator: bool, member: str = "") -> Iterator[None]:
        if not self._make_room(self._address(client), member, is_moderator):
            sentence = ngettext(
                "The hub serves %(num)s live page already; close some.",
                "The hub serves %(num)s live pages already; close some.",
                len(self._streams),
            )
            raise Refusal(429, "too_many_streams", sentence, retry_after=RETRY_S)
        self._streams[client], self._members[client] = is_moderator, member
        try:
            yield
        finally:
            self._streams.pop(client, None)
            self._members.pop(client, None)

    def _make_room(self, address: str, member: str, is_moderator: bool) -> bool:
        if len(self._streams) < (self._most_streams if is_moderator else self._most_public_streams):
            return True
        public = [client for client, moderators in self._streams.items() if not moderators]
        if not public:
            return False
        # A class may be one address, so a player's pages count as that player's own.
        oldest, held = _greediest(public, self._holder)
        own = sum(self._holder(it) == (member or address) for it in public)
        # By a margin, or two pages would take one place from each other for ever.
        if not is_moderator and held <= own + 1:
            return False
        self._hang_up(oldest)
        return True

    def _address(self, client: Client) -> str:
        return self._callers.get(client, client[0])

    def _holder(self, client: Client) -> str:
        return self._members.get(client) or self._address(client)

    def _hang_up(self, client: Client) -> None:
        self._streams.pop(client, None)
        self._held.pop(client, None)
        self._callers.pop(client, None)
        if transport := self._open.pop(client, None):
            transport.abort()


def _greediest(clients: Collection[Client], whose: Callable[[Client], str]) -> tuple[Client, int]:
    """The first client of whoever has the most, and how many that is."""
    ((holder, held),) = Counter(map(whose, clients)).most_common(1)
    return next(it for it in clients if whose(it) == holder), held
