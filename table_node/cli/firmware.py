"""The ``rulecraft-node install-firmware`` command."""

import click

from firmware_bridge.install import install
from firmware_bridge.link.usb import AUTO, BridgeError


@click.command("install-firmware")
@click.option(
    "--port",
    default=AUTO,
    metavar="PORT",
    help="The Pico's serial port, or id=SERIAL_NUMBER. Without it, it is found by its USB id.",
)
def install_firmware(port: str) -> None:
    """Put the bridge's firmware on a Pico that has MicroPython."""
    try:
        click.echo("\n".join(install(port)))
    except BridgeError as error:
        raise click.ClickException(str(error)) from None
