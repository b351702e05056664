"""``rulecraft-node picos``."""

import click

from table_node.errors import NodeError
from table_node.plugged.pico import Picos


@click.command()
def picos() -> None:
    """List the Picos that are plugged in, as the last lines of a config file. Opens no port."""
    if not (found := Picos().candidates(taken=())):
        raise NodeError(
            "No Pico with MicroPython is plugged in; connect one by a USB cable that carries data."
        )
    click.echo("[picos]")
    for number, pico in enumerate(found, start=1):
        click.echo(f't{number} = "{pico.identity}"')
