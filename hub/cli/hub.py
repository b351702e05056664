"""``rulecraft hub``."""

import os
import sys
from contextlib import ExitStack
from pathlib import Path

import click

from hub import ports
from hub.cli.browser import browser_at, is_at_desktop
from hub.cli.common import default_data, hub_options, until_interrupted, wait_for_ever
from hub.cli.server_options import cautions, server_options, trusting
from hub.core.log.folder import MODERATOR_PASSWORD, NODE_PASSWORD
from hub.plugged.pages import add_plugged_tables
from hub.server import Options, RunningHub, running_hub
from hub.sim.virtual_table import add_virtual_table
from hub.web.front import Front
from table_node.connection import BrokerAddress


@click.command()
@hub_options(ports.EVERY_INTERFACE, "Where the game is kept.  [default: your data folder]")
@click.option("--no-browser", is_flag=True, help="At a terminal, only print the link.")
@server_options
def hub(
    no_browser: bool,
    data: Path | None,
    host: str,
    port: int,
    mqtt_port: int,
    broker: BrokerAddress | None,
    room_name: str | None,
    public_url: str | None,
    trusted_proxy: tuple[str, ...],
    table_broker: BrokerAddress | None,
    broker_ca: str | None,
) -> None:
    """Run the hub for a real event."""
    broker, table_broker = trusting(broker_ca, broker, table_broker)
    options = Options(
        data or default_data(),
        host,
        port,
        mqtt_port,
        broker,
        room=room_name,
        front=Front(public_url, trusted_proxy),
        table_broker=table_broker,
    )
    with (
        until_interrupted(),
        running_hub(options, [add_virtual_table, add_plugged_tables]) as running,
        ExitStack() as stack,
    ):
        # Anything but a terminal may be a log file, and the link is a secret. Behind a proxy,
        # only the public address can hold a sign-in.
        if sys.stdout.isatty() and not public_url:
            click.echo(f"{'Open signed in':<20}{running.sign_in_link()}")
            if is_at_desktop() and not no_browser:
                stack.enter_context(browser_at(running.sign_in_link()))
        announce(running, options)
        wait_for_ever()


def announce(running: RunningHub, options: Options) -> None:
    addresses = ports.room_addresses(options.host)
    folder, passwords = running.folder, running.folder.passwords

    def shown(password: str, variable: str) -> str:
        if os.getenv(variable):
            return f"from {variable}"
        # Anything but a terminal may be a log file.
        return password if sys.stdout.isatty() else f"in {folder.passwords_file}"

    listening = "  ".join(ports.url(address, running.port) for address in addresses)
    lines = {
        "Hub page": options.front.url or listening,
        **({"For the proxy": listening} if options.front.url else {}),
        "Moderator password": shown(passwords.moderator, MODERATOR_PASSWORD),
    }
    if options.broker:
        lines["Broker"] = str(options.broker)
    elif running.context.room.kit.uses("tables"):
        lines["Broker"] = f"port {running.broker.port}, user node"
        lines["Node password"] = shown(passwords.node, NODE_PASSWORD)
    if options.table_broker:
        lines["Tables call"] = str(options.table_broker)
    if options.room:
        lines["Room"] = options.room
    lines["Data"] = str(folder.path)
    for label, text in lines.items():
        click.echo(f"{label:<20}{text}")
    for caution in cautions(options.front, passwords.moderator):
        click.echo(caution)
    click.echo("Press Ctrl-C to stop.")
