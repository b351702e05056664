"""The ports that the hub listens on, the addresses that reach them, and room for their callers."""

import errno
import socket
import sys
from contextlib import suppress
from typing import Any

import ifaddr

from hub.errors import CannotStart

EVERY_INTERFACE = "0.0.0.0"
# Enough for the hub and for its broker, which inherits it. macOS refuses more than 10,240.
OPEN_FILES = 4096


def raise_open_files() -> int:
    """How many files and sockets this process may now hold. macOS starts it with 256."""
    if sys.platform == "win32":  # It has no such limit.
        return OPEN_FILES
    import resource

    def limits() -> list[int]:
        found = resource.getrlimit(resource.RLIMIT_NOFILE)
        return [OPEN_FILES if it == resource.RLIM_INFINITY else min(it, OPEN_FILES) for it in found]

    soft, most = limits()
    if soft < most:
        hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
    return limits()[0]


class _Listener(socket.socket):
    def accept(self) -> tuple[socket.socket, Any]:
        """asyncio passes over a caller who has gone, but not under Windows' names for that."""
        try:
            return super().accept()
        except OSError as error:
            if error.errno in (errno.ECONNRESET, errno.ENOTCONN):
                raise ConnectionAbortedError from error
            raise


def listen(host: str, port: int, flag: str) -> socket.socket:
    """Open a listening socket, or say which command-line ``flag`` would mend it."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        # Resolved first, since create_server hides why a name failed.
        socket.getaddrinfo(host, port, family)
        made = socket.create_server((host, port), family=family, backlog=1024)
        return _Listener(family, fileno=made.detach())
    except (OSError, UnicodeError) as error:
        raise _why_not(getattr(error, "errno", None), host, port, flag) from None


def _why_not(number: int | None, host: str, port: int, flag: str) -> CannotStart:
    if number == errno.EADDRINUSE:
        return CannotStart(
            "port_taken", f"Port {port} is taken; stop the program that holds it, or use {flag}."
        )
    if number == errno.EACCES:
        return CannotStart(
            "port_forbidden",
            f"This user may not open port {port}; choose one above 1023 with {flag}.",
        )
    return CannotStart(
        "bad_host", f"{host} is not an address of this machine; correct --host, or leave it out."
    )


def reachable(host: str) -> str:
    """The address by which this machine reaches a listener bound to ``host``."""
    return {EVERY_INTERFACE: "127.0.0.1", "::": "::1"}.get(host, host)


def room_addresses(host: str) -> list[str]:
    """The addresses by which phones and nodes may reach a listener bound to ``host``."""
    if reachable(host) == host:
        return [host]
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    usable = [ip for ip in found if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))]
    return usable or [reachable(host)]


def url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
