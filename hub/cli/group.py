"""The ``rulecraft`` command and its subcommands."""

from importlib import import_module

import click

from hub import tuning
from hub.core.log import run_log

# Each is the command of that name in the module of that name.
COMMANDS = ["demo", "forecast", "hub", "restore", "wiki"]


class _LazyGroup(click.Group):
    """Loads only the command that is asked for, since the hub's pages take a second to import."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        try:
            with tuning.loading():
                command: click.Command = getattr(import_module(f"hub.cli.{cmd_name}"), cmd_name)
        except KeyboardInterrupt:  # As quiet as it is once the command runs.
            ctx.exit()
        return command


@click.group(cls=_LazyGroup)
@click.version_option(package_name="rulecraft")
def rulecraft() -> None:
    """A table kit for live games."""
    run_log.to_terminal()
