"""Whether the room can reach the hub. Only a request from another device proves that."""

from dataclasses import dataclass
from ipaddress import ip_address

from flask import Response, current_app, request

from hub import ports
from hub.web.context import hub

SEEN = "reached_at"  # The address at which another device last reached the hub.


@dataclass(frozen=True)
class Network:
    """``is_local`` means that the hub listens only to its own machine."""

    broker_is_up: bool
    phone_was_seen: bool
    is_local: bool
    public_url: str | None = None


def notice_phone(response: Response) -> Response:
    """Runs after every request, so that one which was refused counts too."""
    if hub().front.url:  # The whole internet calls, so an address proves nothing.
        return response
    own = request.environ["SERVER_NAME"]
    if current_app.extensions.get(SEEN) != own and _is_another_device(request.remote_addr or ""):
        current_app.extensions[SEEN] = own
    return response


def notice_admitted() -> None:
    """At a public address, the proof is that somebody has come in by a code."""
    current_app.extensions[SEEN] = hub().front.url


def best_addresses(binds: str) -> list[str]:
    """Best first. A laptop's own order often begins with a VPN's, which no phone can reach."""
    proven = current_app.extensions.get(SEEN)
    return sorted(ports.room_addresses(binds), key=lambda address: address != proven)


def as_it_stands() -> Network:
    context = hub()
    return Network(
        context.broker_is_up(),
        SEEN in current_app.extensions,
        _is_loopback(context.web_binds),
        context.front.url,
    )


def _is_another_device(address: str) -> bool:
    if not address or _is_loopback(address):
        return False
    # A browser on this machine calls from the very address that it calls, IPv6 ones included.
    return address not in (request.environ["SERVER_NAME"], *ports.room_addresses(hub().web_binds))


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
