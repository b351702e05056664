"""The ``rulecraft-node`` command."""

import logging
from typing import Any

import click

from table_node.cli.doctor import doctor
from table_node.cli.firmware import install_firmware
from table_node.cli.picos import picos
from table_node.cli.run import run
from table_node.cli.scan import scan
from table_node.errors import NodeError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except NodeError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands, commands=[run, scan, doctor, install_firmware, picos])
@click.version_option(package_name="rulecraft")
def main() -> None:
    """A Rulecraft table: two trays, their lights, and a link to the hub."""
    logging.basicConfig(level=logging.INFO, format="%(message)s")
