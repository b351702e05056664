"""The hub's address as the room sees it, and QR codes that lead there.

A live view has no request of its own, so draw these in the page, not in a live part.
"""

import io
from functools import lru_cache
from urllib.parse import urlsplit

import segno
from flask import Response, g, request
from markupsafe import Markup

from hub import ports
from hub.core.admission import join_code
from hub.web import seals
from hub.web.context import hub, looking
from hub.web.network import best_addresses

JOIN_PATH = "/play"


def room_address(path: str) -> str:
    """For typing or printing: it holds no join code, so it outlasts the game."""
    if public := hub().front.url:
        return public + path
    return _own_addresses()[0] + path


def other_addresses() -> list[str]:
    """What to try when no phone gets through at the first."""
    return [] if hub().front.url else _own_addresses()[1:]


def _own_addresses() -> list[str]:
    """One that brought this request from the room is known to work, so it comes first."""
    used = urlsplit(request.host_url)
    hosts = sorted(best_addresses(hub().web_binds), key=lambda host: host != used.hostname)
    return [ports.url(host, used.port or 80) for host in hosts]


def room_url(path: str) -> str:
    """For a QR code or a link. It carries the join code, if there is one."""
    if code := shown_join_code():
        path += f"{'&' if '?' in path else '?'}join={seals.sealed(code)}"
    return room_address(path)


def shown_join_code() -> str | None:
    """A live page that has asked for it reloads when it changes (base.html)."""
    if not hub().front.url:
        return None
    with looking() as room:
        g.join_edition = join_code.edition(room)
        return join_code.current(room)


def public_detour() -> str | None:
    """The public address, if this browser has gone round it and so may drop our secure cookies."""
    front = hub().front
    is_direct = not request.is_secure and "X-Forwarded-For" not in request.headers
    if front.is_https and is_direct and request.host != urlsplit(front.url or "").netloc:
        return room_address(request.path)
    return None


def as_typed(address: str) -> str:
    """A browser supplies the scheme, but takes an address with a port for plain HTTP."""
    parts = urlsplit(address)
    return address if parts.scheme == "https" and parts.port else address.partition("://")[2]


def qr_image(url: str, border: int = 2) -> Response:
    """A picture with an address of its own, since a live part cannot know the room's."""
    image = io.BytesIO()
    segno.make_qr(url).save(image, kind="svg", light="white", omitsize=True, border=border)
    return Response(image.getvalue(), mimetype="image/svg+xml")


def qr_svg(url: str, label: str) -> Markup:
    """An inline picture that takes the width of its parent."""
    return Markup('<span class="qr" role="img" aria-label="{}">{}</span>').format(label, _qr(url))


@lru_cache(256)
def _qr(url: str) -> Markup:
    """It takes longer than the rest of most pages."""
    return Markup(segno.make_qr(url).svg_inline(light="white", omitsize=True, border=2))
