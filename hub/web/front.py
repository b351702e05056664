"""What stands between the room and a hub on a server: a public address, and proxies."""

import ipaddress
import re
from dataclasses import dataclass
from urllib.parse import urlsplit

HOST_NAME = re.compile(r"([a-z0-9_-]{1,63}\.)*[a-z0-9_-]{1,63}")
USUAL_PORTS = {"http": 80, "https": 443}


@dataclass(frozen=True)
class Front:
    """``url`` is an origin, as a browser writes it. ``proxies`` are addresses or networks."""

    url: str | None = None
    proxies: tuple[str, ...] = ()

    @property
    def is_proxied(self) -> bool:
        """Then a call from the hub's own machine may be anybody's."""
        return bool(self.url or self.proxies)

    @property
    def is_https(self) -> bool:
        return (self.url or "").startswith("https:")


def parse_url(text: str) -> str:
    wrong = ValueError("write it like https://game.example.edu")
    try:
        parts = urlsplit(text.strip())
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
        if ":" in host:
            host = f"[{ipaddress.IPv6Address(host)}]"
        elif not HOST_NAME.fullmatch(host):
            raise wrong
    except ValueError:
        raise wrong from None
    if parts.scheme not in USUAL_PORTS or port == 0 or "@" in parts.netloc:
        raise wrong
    if parts.path.strip("/") or parts.query or parts.fragment:
        raise ValueError("the hub needs a host name of its own, so leave out all that follows it")
    origin = f"{parts.scheme}://{host}"
    return origin if port in (None, USUAL_PORTS[parts.scheme]) else f"{origin}:{port}"


def parse_proxy(text: str) -> str:
    """uvicorn would take a slip for a name that nobody has, and ``*`` for everybody."""
    try:
        network = ipaddress.ip_network(text.strip())
    except ValueError:
        raise ValueError(
            "give the proxy's IP address or network, like 127.0.0.1 or 10.1.2.0/24"
        ) from None
    if not network.prefixlen:
        raise ValueError("that is every address, so anyone could claim any; name the proxy alone")
    return str(network)
