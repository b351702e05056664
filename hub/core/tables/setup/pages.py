"""The form, its checks, and the download."""

import ipaddress
import re
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from flask import Response, render_template, request
from flask.typing import ResponseReturnValue

from hub.core.tables.setup.config_file import BUILDS, config_text
from hub.core.tables.setup.names import checked_name, next_name
from hub.errors import Invalid
from hub.web.api.routes import Pages
from hub.web.context import hub
from hub.web.network import best_addresses
from hub.words import _, listed

HOST_NAME = re.compile(r"([a-z0-9_-]{1,63}\.)*[a-z][a-z0-9_-]{0,62}\.?")

blueprint = Pages("table_setup", __name__)


@dataclass(frozen=True)
class Choice:
    name: str
    build: str
    address: str


@blueprint.get("/add-table")
def form() -> ResponseReturnValue:
    """With a name, the steps for that table. ``after`` is the last one, which is not yet on."""
    with hub().room.looking():
        taken = set(hub().room.stations)
    addresses = _addresses()
    choice = Choice(
        name=request.args.get("name", next_name(taken, request.args.get("after", ""))),
        build=request.args.get("build", "rc522"),
        address=request.args.get("address", addresses[0]),
    )
    error, ready = None, False
    if "name" in request.args:
        try:
            choice, ready = _checked(choice), True
        except Invalid as refusal:
            error = str(refusal)
    page = render_template(
        "setup/page.html",
        choice=choice,
        builds=BUILDS,
        addresses=addresses,
        error=error,
        ready=ready,
        is_taken=choice.name in taken,
        is_local=_is_this_machine(choice.address),
        is_in_clear=bool(hub().front.url) and not hub().node_broker.tls,
        shares_account=hub().nodes_share_account,
    )
    return page, 422 if error else 200


@blueprint.get("/add-table/file")
def download() -> Response:
    choice = _checked(Choice(*(request.args.get(it, "") for it in ("name", "build", "address"))))
    broker = replace(hub().node_broker, host=choice.address)
    return Response(
        config_text(choice.name, BUILDS[choice.build], broker),
        mimetype="application/toml",
        headers={"Content-Disposition": f'attachment; filename="{choice.name}.toml"'},
    )


def _checked(choice: Choice) -> Choice:
    name = checked_name(choice.name)
    if choice.build not in BUILDS:
        raise Invalid(
            "no_such_build",
            _("There is no such build; choose one of %(builds)s.", builds=listed(BUILDS, "unit")),
        )
    return Choice(name, choice.build, _host(choice.address))


def _host(typed: str) -> str:
    """The machine in an address, which may have been pasted from the browser's bar."""
    text = typed.strip().lower()
    if _ip(text) and "%" not in text:
        return text
    try:
        parts = urlsplit(text if "//" in text else f"//{text}")
        host, port = parts.hostname or "", parts.port
    except ValueError:
        host, port = "", None
    if "%" in host or not (_ip(host) or HOST_NAME.fullmatch(host)):
        raise Invalid(
            "bad_address", _("That is not an address; write it like 192.168.8.2 or hub.local.")
        )
    if port not in (None, hub().node_broker.port, urlsplit(request.host_url).port):
        raise Invalid(
            "wrong_port",
            _("Tables use port %(port)s; leave the port out.", port=hub().node_broker.port),
        )
    return host


def _addresses() -> list[str]:
    """Where a table may find the broker, best first. Asked each time, as networks change."""
    broker = hub().node_broker
    if broker.tls or not _is_this_machine(broker.host):  # A certificate is for one name.
        return [broker.host]
    found = best_addresses(hub().broker_binds)
    # An address that brought the moderator here is known to work from the room.
    used = urlsplit(request.host_url).hostname or ""
    if _ip(used) and not _is_this_machine(used) and not hub().front.url:
        found.insert(0, used)
    return list(dict.fromkeys(found))


def _ip(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def _is_this_machine(host: str) -> bool:
    ip = _ip(host)
    return ip.is_loopback or ip.is_unspecified if ip else host == "localhost"
