"""``rulecraft restore``."""

import os
from pathlib import Path

import click

from hub.cli.common import default_data, until_interrupted
from hub.core.log import restoring
from hub.core.log.backups import Backups
from hub.core.log.folder import DataFolder
from hub.errors import NotNow


@click.command()
@click.argument("backup", required=False)
@click.option(
    "--data",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Where the game is kept.  [default: your data folder]",
)
@click.option("--list", "only_list", is_flag=True, help="Show the backups, and change nothing.")
def restore(backup: str | None, data: Path | None, only_list: bool) -> None:
    """Put back the newest sound backup, or BACKUP: a number from --list, or a file."""
    with until_interrupted():
        folder = DataFolder(data or default_data())
        _refuse_another_user(folder.path)
        if only_list:
            _list(Backups(folder.log_file))
            return
        done = restoring.restore(folder, backup)
        click.echo(f"Restored {done.source}: {done.contents.words}.")
        if done.kept:
            click.echo(f"What it replaced is kept as number {done.kept.number}, {done.kept.path}.")
        click.echo("Start the hub again; its tables carry on by themselves.")


def _refuse_another_user(folder: Path) -> None:
    """Files that root made would be private to root, and the hub could not open them."""
    if os.name == "posix" and folder.exists() and (owner := folder.stat().st_uid) != os.geteuid():
        raise NotNow(
            "data_folder_of_another_user",
            f"{folder} belongs to another user; run this as that one, after sudo -u '#{owner}'.",
        )


def _list(backups: Backups) -> None:
    listed = backups.listed()
    if not listed:
        click.echo(f"There is no backup in {backups.folder}.")
        return
    width = max(len(it.occasion.words) for it in listed)
    click.echo(f"{'Number':<8}{'Made':<{width}}  Holds")
    for it in reversed(listed):
        holds = restoring.contents(it.path).words
        click.echo(f"{it.number:<8}{it.occasion.words:<{width}}  {holds}")
