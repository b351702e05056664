"""The options of a hub on a server (docs/running/server.md)."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from hub.cli.common import Command
from hub.web.front import Front, parse_proxy, parse_url
from table_node.connection import BrokerAddress, parse_ca

SHORTEST_PASSWORD = 12
LARGEST_CA_BYTES = 1_000_000


def server_options(command: Command) -> Command:
    options = [
        click.option(
            "--public-url",
            metavar="URL",
            callback=_checked(parse_url),
            help="Where players reach the hub, behind a proxy or tunnel. Turns on the join code.",
        ),
        click.option(
            "--trusted-proxy",
            metavar="ADDRESS",
            multiple=True,
            callback=_checked(parse_proxy),
            help="Believe forwarded addresses from this address or network. May be repeated.",
        ),
        click.option(
            "--table-broker",
            metavar="URL",
            callback=_checked(_table_broker),
            help="Where tables call the broker, for their files: mqtts://host:port.",
        ),
        click.option(
            "--broker-ca",
            metavar="FILE",
            callback=_checked(_read_ca),
            help="The certificate authority to trust for mqtts://, here and in tables' files.",
        ),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def trusting(ca: str | None, *brokers: BrokerAddress | None) -> list[BrokerAddress | None]:
    if ca and not any(it and it.tls for it in brokers):
        raise click.ClickException(
            "--broker-ca is for a broker with TLS; give --table-broker or --broker an mqtts:// URL."
        )
    return [replace(it, ca=ca) if it and it.tls else it for it in brokers]


def cautions(front: Front, password: str) -> Iterator[str]:
    """What works, but not as safely as it might."""
    if not front.url:
        return
    if not front.is_https:
        yield "The public address is not https://, so passwords and codes travel in the clear."
    if not front.proxies:
        yield "With no --trusted-proxy, all who come through a proxy share one address's limits."
    if len(password.strip()) < SHORTEST_PASSWORD:
        yield f"Anyone can try the moderator password; use {SHORTEST_PASSWORD} characters or more."


def _checked(parse: Callable[[str], object]) -> Callable[..., object]:
    def check(_: click.Context, option: click.Parameter, given: Any) -> object:
        try:
            if isinstance(given, tuple):
                return tuple(map(parse, given))
            return None if given is None else parse(given)
        except ValueError as error:
            raise click.ClickException(f"{option.opts[0]} is wrong: {error}.") from None

    return check


def _table_broker(url: str) -> BrokerAddress:
    try:
        broker = BrokerAddress.parse(url)
    except ValueError:
        raise ValueError("write it like mqtts://game.example.edu:8883") from None
    if broker.username or broker.password:
        raise ValueError("leave out the account, since tables get the node password")
    return broker


def _read_ca(name: str) -> str:
    try:
        with Path(name).open(encoding="latin-1") as file:
            return parse_ca(file.read(LARGEST_CA_BYTES))
    except OSError as error:
        raise ValueError(f"cannot read {name} ({error.strerror})") from None
