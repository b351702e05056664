"""Add a table: a form that writes a node's config file (docs/building/node.md)."""

import ipaddress
import re
from collections.abc import Collection
from dataclasses import asdict, dataclass, replace
from itertools import count
from urllib.parse import quote, urlsplit

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from hub import ports
from hub.errors import Invalid
from hub.web.context import hub
from table_node.connection import BrokerAddress
from table_node.messages import TABLE_NAME

HOST_NAME = re.compile(r"([a-z0-9_-]{1,63}\.)*[a-z][a-z0-9_-]{0,62}\.?")

blueprint = Blueprint("table_setup", __name__)


@dataclass(frozen=True)
class Build:
    label: str
    hint: str
    readers: tuple[str, str]
    leds_on_pi: bool = True


BUILDS = {
    "rc522": Build("RC522 on the Pi", "Slot trays", ("rc522:0.0", "rc522:0.1")),
    "pn5180": Build("PN5180 on the Pi", "Flat trays", ("pn5180:0.0", "pn5180:0.1")),
    "pico": Build("Pico bridge", "Either tray, by USB", ("serial:auto",) * 2, False),
}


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
        "table_setup.html",
        choice=asdict(choice),
        builds=BUILDS,
        addresses=addresses,
        error=error,
        ready=ready,
        is_taken=choice.name in taken,
        is_local=_is_this_machine(choice.address),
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
        headers={
            "Content-Disposition": f'attachment; filename="{choice.name}.toml"',
            "Cache-Control": "no-store",
        },
    )


def config_text(name: str, build: Build, broker: BrokerAddress) -> str:
    # Percent-encoding leaves nothing that a URL or a TOML string would read as its own.
    user, password = (quote(it or "", safe="") for it in (broker.username, broker.password))
    account = f"{user}:{password}@" if user or password else ""
    lines = [
        f"# A Rulecraft table: {build.label}. Keep this file private.",
        f'table = "{name}"',
        f'broker = "{"mqtts" if broker.tls else "mqtt"}://{account}{broker}"',
    ]
    for tray, reader in zip("ab", build.readers, strict=True):
        lines += ["", f"[trays.{tray}]", f'reader = "{reader}"']
        if not build.leds_on_pi:
            lines.append("led = false")
    return "\n".join(lines) + "\n"


def next_name(taken: Collection[str], after: str) -> str:
    last = re.fullmatch(r"([a-z0-9-]{0,26}?)([0-9]{1,5})", after)
    stem, digits = last.groups() if last else ("t", "0")
    names = (f"{stem}{number:0{len(digits)}}" for number in count(int(digits) + 1))
    return next(name for name in names if name not in taken)


def _checked(choice: Choice) -> Choice:
    name = choice.name.strip().lower()
    if not TABLE_NAME.fullmatch(name):
        raise Invalid("That cannot name a table; use 1 to 32 letters (a to z), digits or dashes.")
    if name == "virtual":
        raise Invalid("The virtual table has that name; choose another.")
    if choice.build not in BUILDS:
        raise Invalid(f"There is no such build; choose one of {', '.join(BUILDS)}.")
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
        raise Invalid("That is not an address; write it like 192.168.8.2 or hub.local.")
    if port not in (None, hub().node_broker.port, urlsplit(request.host_url).port):
        raise Invalid(f"Tables use port {hub().node_broker.port}; leave the port out.")
    return host


def _addresses() -> list[str]:
    """Where a table may find the broker, best first. Asked each time, as networks change."""
    broker = hub().node_broker
    if not _is_this_machine(broker.host):
        return [broker.host]
    found = ports.room_addresses(hub().broker_binds)
    # An address that brought the moderator here is known to work from the room.
    used = urlsplit(request.host_url).hostname or ""
    if _ip(used) and not _is_this_machine(used):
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
