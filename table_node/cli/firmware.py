"""The ``rulecraft-node install-firmware`` command."""

from pathlib import Path

import click

from firmware_bridge.install import install, update
from firmware_bridge.link.usb import AUTO, BridgeError
from table_node.config import load_tables


@click.command("install-firmware")
@click.option(
    "--port",
    metavar="PORT",
    help="The Pico's serial port, or id=SERIAL_NUMBER. Without it, it is found by its USB id.",
)
@click.option(
    "--config",
    "path",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Do each Pico that this file names, unless it has this firmware already.",
)
def install_firmware(port: str | None, path: Path | None) -> None:
    """Put the bridge's firmware on a Pico that has MicroPython."""
    if path and port:
        raise click.UsageError("The file names its own ports; give --port or --config, not both.")
    if path:
        _update_each(path)
        return
    try:
        click.echo("\n".join(install(AUTO if port is None else port)))
    except BridgeError as error:
        raise click.ClickException(str(error)) from None


def _update_each(path: Path) -> None:
    """One that fails does not keep the firmware from the others."""
    has_failed = False
    for config in load_tables(path):
        reader = config.readers["a"]
        try:
            lines = update(reader.address) if reader.kind == "serial" else ["It has no Pico."]
            click.echo(f"Table {config.table}: {' '.join(lines)}")
        except BridgeError as error:
            click.echo(f"Table {config.table}: {error}", err=True)
            has_failed = True
    if has_failed:
        raise click.exceptions.Exit(1)
