"""What the commands that run a hub share: options, errors and stopping."""

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import click
import platformdirs

from hub.errors import HubError
from table_node.connection import BrokerAddress
from table_node.messages import parse_room

Command = TypeVar("Command", bound=Callable[..., Any])

PORT = click.IntRange(0, 65535)


def default_data() -> Path:
    return platformdirs.user_data_path("rulecraft", appauthor=False) / "hub"


def hub_options(default_host: str, data_help: str) -> Callable[[Command], Command]:
    options = [
        click.option("--data", type=click.Path(path_type=Path), metavar="DIR", help=data_help),
        click.option("--host", default=default_host, show_default=True, help="Address to bind."),
        click.option("--port", type=PORT, default=8420, show_default=True, help="Web port."),
        click.option(
            "--mqtt-port", type=PORT, default=1883, show_default=True, help="Own broker's port."
        ),
        click.option(
            "--broker",
            metavar="URL",
            envvar="RULECRAFT_BROKER",  # Every user of a machine can read a command line.
            show_envvar=True,
            callback=_broker,
            help="Use this broker instead: mqtt://user:password@host:port, or mqtts://.",
        ),
        click.option(
            "--room",
            "room_name",
            metavar="NAME",
            envvar="RULECRAFT_ROOM",
            show_envvar=True,
            callback=_room,
            help="Use the topics rulecraft-NAME/, so that kits can share a broker.",
        ),
    ]

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _broker(_: click.Context, __: click.Parameter, url: str | None) -> BrokerAddress | None:
    try:
        return None if url is None else BrokerAddress.parse(url)
    except ValueError as error:
        raise click.ClickException(f"--broker is wrong: {error}.") from None


def _room(_: click.Context, __: click.Parameter, name: str | None) -> str | None:
    try:
        return None if name is None else parse_room(name)
    except ValueError as error:
        raise click.ClickException(f"--room is wrong: {error}.") from None


@contextmanager
def until_interrupted() -> Iterator[None]:
    """Ctrl-C and SIGTERM unwind quietly, and a ``HubError`` becomes one sentence."""

    def interrupt(*_: object) -> None:
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, signal.SIG_IGN)  # A second one must not cut the clean-up short.
        raise KeyboardInterrupt

    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, interrupt)
    try:
        yield
    except KeyboardInterrupt:
        pass
    except HubError as error:
        raise click.ClickException(str(error)) from None


def wait_for_ever() -> None:
    """In short naps: a signal that the system gives to another thread does not wake this one."""
    while True:
        time.sleep(0.1)
