"""``rulecraft demo``."""

import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import click

from hub.cli.browser import browser_at
from hub.cli.common import hub_options, until_interrupted
from hub.cli.hub import announce
from hub.core.log.folder import DataFolder
from hub.errors import CannotStart
from hub.games.rulecraft.bots.client import GameGone, HubClient
from hub.games.rulecraft.bots.demo import DEFAULT_PLAYERS, PLAYERS_PER_TABLE, Demo, Plan
from hub.games.wiki.phones.lobby import OPEN_HOUSE
from hub.server import Options, RunningHub, running_hub
from hub.sim.virtual_table import add_virtual_table
from hub.web.navigation import Link
from hub.words import N_
from table_node.connection import BrokerAddress

# Holds the bot tables' outboxes, and marks a data folder as a demo's.
TABLES_FOLDER = "demo-tables"


def _between(
    low: float, high: float, kind: type[float] = int
) -> Callable[[click.Context, click.Parameter, str | None], float | None]:
    def convert(_: click.Context, option: click.Parameter, text: str | None) -> float | None:
        if text is None:
            return None
        with suppress(ValueError):
            if low <= kind(text) <= high:
                return kind(text)
        wanted = "a whole number" if kind is int else "a number"
        raise click.ClickException(
            f"{option.opts[0]} cannot be {text[:40]!r}; give {wanted} from {low} to {high}."
        )

    return convert


@click.command()
@click.option(
    "--players",
    metavar="N",
    callback=_between(2, 500),
    help=f"How many bots play.  [default: {DEFAULT_PLAYERS}]",
)
@click.option(
    "--tables",
    metavar="N",
    callback=_between(1, 100),
    help=f"How many tables they have.  [default: one for every {PLAYERS_PER_TABLE}]",
)
@click.option(
    "--speed",
    metavar="X",
    default="1",
    show_default=True,
    callback=_between(0.1, 1000, float),
    help="Run the game X times as fast.",
)
@click.option(
    "--seed",
    metavar="S",
    default="1",
    show_default=True,
    callback=_between(0, 2**64 - 1),
    help="Seeds the bots' names and choices.",
)
@click.option("--no-browser", is_flag=True, help="Only print the link.")
@hub_options("127.0.0.1", "Keep the game here.  [default: a throwaway folder]")
def demo(
    players: int | None,
    tables: int | None,
    speed: float,
    seed: int,
    no_browser: bool,
    data: Path | None,
    host: str,
    port: int,
    mqtt_port: int,
    broker: BrokerAddress | None,
    room_name: str | None,
) -> None:
    """Watch bots play at simulated tables, and join in."""
    with until_interrupted(), ExitStack() as stack:
        data = data or Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="rulecraft-")))
        _refuse_a_real_game(data)
        options = Options(data, host, port, mqtt_port, broker, speed, room_name)
        running = stack.enter_context(running_hub(options, [_mark_as_demo, add_virtual_table]))
        plan = Plan(players, tables, speed, seed)
        with _bots(running, plan) as (hub, room):
            room.start()
            if not no_browser:
                stack.enter_context(browser_at(running.sign_in_link()))
            _announce_pages(running)
            announce(running, options)
            _see_out(hub, room)
        while True:
            with _bots(running, replace(plan, players=room.players)) as (hub, room):
                room.check_in()
                click.echo("\nThe bots have joined the new game. Start it from the console.")
                room.play()
                _see_out(hub, room)


@contextmanager
def _bots(running: RunningHub, plan: Plan) -> Iterator[tuple[HubClient, Demo]]:
    """For one game. The block ends when a moderator starts the next."""
    hub = HubClient(running.url, running.folder.passwords.moderator)
    room = Demo(hub, running.broker, running.folder.path / TABLES_FOLDER, plan)
    try:
        with suppress(GameGone):
            yield hub, room
    finally:
        room.stop()


def _see_out(hub: HubClient, room: Demo) -> None:
    while True:
        room.wait_for_the_end()
        _announce_champions(hub)
        room.wait_for_a_reopening()
        click.echo("\nThe game is open again, and the bots play on.")


def _refuse_a_real_game(data: Path) -> None:
    if DataFolder(data).log_file.exists() and not (data / TABLES_FOLDER).is_dir():
        raise CannotStart(
            "real_game_in_folder",
            f"{data} holds a real game, which bots would spoil; "
            "name another --data folder, or leave --data out.",
        )


def _mark_as_demo(running: RunningHub, _: ExitStack) -> None:
    (running.folder.path / TABLES_FOLDER).mkdir(exist_ok=True)
    running.context.menu.append(Link(N_("A player's phone"), "/play"))
    running.app.config[OPEN_HOUSE] = True


def _announce_pages(running: RunningHub) -> None:
    pages = {"Console": f"{running.url}/console"}
    if sys.stdout.isatty():  # Anything else may be a log file, and the link is a secret.
        pages = {"Open signed in": running.sign_in_link()}
    pages |= {
        "Projector": f"{running.url}/projector",
        "A player's phone": f"{running.url}/play",
        "The card game": f"{running.url}/wiki/join",
    }
    for label, url in pages.items():
        click.echo(f"{label:<20}{url}")


def _announce_champions(hub: HubClient) -> None:
    names = {player["id"]: player["label"] for player in hub.get("players")}
    verdict = hub.get("verdict")
    hub.game()  # Those were still this game's.
    click.echo(f"\nThe game is over, after {hub.get('standings')['duels']} duels. The champions:")
    for klass, champions in verdict["champions"].items():
        if champions:
            title = f"{klass.title()}, level {verdict['top_levels'][klass]}"
            click.echo(f"{title:<20}{', '.join(names[champion] for champion in champions)}")
    click.echo(f"The moderators {'win' if verdict['moderators_win'] else 'do not win'}.")
    click.echo("The pages stay up until you press Ctrl-C. To play again, open Games.")
