"""The hub's address as the room sees it, and QR codes that lead there."""

from urllib.parse import urlsplit

import segno
from flask import request
from markupsafe import Markup

from hub import ports
from hub.web.context import hub
from hub.web.network import best_addresses


def room_url(path: str) -> str:
    """An address that brought this request from the room is known to work; else the hub's best.

    A live view has no request of its own, so draw this in the page, not in a live part.
    """
    used = urlsplit(request.host_url)
    addresses = best_addresses(hub().web_binds)
    host = used.hostname if used.hostname in addresses else addresses[0]
    return ports.url(host, used.port or 80) + path


def qr_svg(url: str, label: str) -> Markup:
    """An inline picture that takes the width of its parent."""
    svg = segno.make_qr(url).svg_inline(light="white", omitsize=True, border=2)
    return Markup('<span class="qr" role="img" aria-label="{}">{}</span>').format(
        label, Markup(svg)
    )
