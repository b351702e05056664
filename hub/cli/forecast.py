"""``rulecraft forecast``."""

import json
import sqlite3
from contextlib import closing
from itertools import cycle
from pathlib import Path
from typing import BinaryIO

import click
from pydantic import BaseModel, Field, TypeAdapter, ValidationError
from rich.console import Console
from rich.progress import Progress
from rich.table import Table

from hub.cli.common import until_interrupted
from hub.core.log.folder import DataFolder
from hub.core.log.log import Log
from hub.core.room import Room
from hub.errors import CannotStart, Invalid
from hub.games.rulecraft.check_in.commands import add_player
from hub.games.rulecraft.forecast.events import Spread
from hub.games.rulecraft.forecast.runner import RUNS, Forecast
from hub.games.rulecraft.forecast.scenario import Scenario, capture
from hub.games.rulecraft.forecast.views import ForecastReport, Measure, forecast_report
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.patching import commands as patches
from hub.games.rulecraft.patching import rule_files
from hub.games.rulecraft.patching.changes import Change, resolve_all
from hub.games.rulecraft.play.bell import ms_left
from hub.games.rulecraft.rules.checks import MAX_RULES

PLAYERS = 50


class _Change(Change, extra="forbid"):
    """A misspelt ``value`` would otherwise forecast the template's default."""


class ChangesFile(BaseModel, strict=True):
    title: str = "New rules"
    changes: list[_Change] = Field(max_length=MAX_RULES)


@click.command()
@click.argument("changes_file", type=click.File("rb"))
@click.option(
    "--data", type=click.Path(path_type=Path), metavar="DIR", help="Play on from this hub's game."
)
@click.option(
    "--players", type=click.IntRange(2, 1000), help=f"Size of a fresh room.  [default: {PLAYERS}]"
)
@click.option(
    "--minutes", type=click.IntRange(1, 1440), help="Time to play.  [default: the time left]"
)
@click.option("--runs", type=click.IntRange(1, 10_000), default=RUNS, show_default=True)
@click.option("--seed", type=int, default=0, show_default=True)
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
def forecast(
    changes_file: BinaryIO,
    data: Path | None,
    players: int | None,
    minutes: int | None,
    runs: int,
    seed: int,
    as_json: bool,
) -> None:
    """Simulate a game with and without the changes in a JSON file."""
    if data and players:
        raise click.ClickException("--data brings its own players; leave out --players.")
    with until_interrupted():
        asked = _read_changes(changes_file.read())
        room = _saved_room(data) if data else _fresh_room(players or PLAYERS)
        game, now = room[Game], room.clock.ms
        changes = resolve_all(asked.changes, game.ruleset.at(now), asked.title)
        left = minutes * 60_000 if minutes else ms_left(room)
        report = _run(capture(game, patches.preview(game, changes, now), now, left), runs, seed)
        if as_json:
            fields = TypeAdapter(ForecastReport).dump_python(report, by_alias=True)
            click.echo(json.dumps(fields, indent=2))
        else:
            _show(report)
        return
    raise click.Abort


def _read_changes(raw: bytes) -> ChangesFile:
    data = rule_files.parse_json(raw, "changes file")
    try:
        return ChangesFile.model_validate_json(
            json.dumps({"changes": data} if isinstance(data, list) else data)
        )
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(str(part)[:40] for part in fault["loc"]) or "its top"
        raise Invalid(
            "bad_changes_file",
            f"The changes file is wrong at {place} ({fault['msg']}); "
            'give a list such as [{"template": "refill", "value": 3}].',
        ) from None


def _fresh_room(players: int) -> Room:
    with closing(Log(Path(":memory:"))) as log:
        room = Room(log)
        with room.changing("forecast"):
            for number, klass in zip(range(players), cycle(room[Game].ruleset.classes)):
                room.record(add_player(room[Game], f"Bot {number + 1}", klass))
        return room


def _saved_room(data: Path) -> Room:
    """From a copy, since a room writes to its log. Its clock stands still."""
    try:
        log = Log.copy_of(DataFolder(data).log_file)
    except (OSError, sqlite3.Error) as error:
        raise CannotStart(
            "log_unreadable", f"Cannot read a game in {data} ({error}); name a hub's data folder."
        ) from None
    with closing(log):
        return Room(log, monotonic=lambda: 0)


def _run(scenario: Scenario, runs: int, seed: int) -> ForecastReport:
    console = Console(stderr=True)
    running = Forecast(scenario, runs, seed)
    try:
        with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
            task = bar.add_task("Playing", total=runs)
            while not running.wait(0.1):
                bar.update(task, completed=running.runs_done)
    finally:
        running.cancel()
    if running.error or not (report := running.report()):
        raise CannotStart("forecast_stopped", str(running.error))
    return forecast_report(report)


def _show(report: ForecastReport) -> None:
    table = Table("", "Without", "With", "Change", box=None, pad_edge=False)
    for row in report.rows:
        name = f"{row.label}: {row.klass}" if row.klass else row.label
        change = row.difference
        said = f"{change.mean:+g} ± {change.margin:g}" if change and change.clear else "not clear"
        table.add_row(name, _cell(row, row.without), _cell(row, row.drafted), said)
    click.echo(f"{report.headline}\n")
    Console(markup=False, emoji=False, highlight=False).print(table)
    click.echo(f"\nAverages of {report.runs} paired runs; 8 in 10 fell in the brackets.")
    for title, lines in [("Not modelled", report.not_modelled), ("Assumed", report.assumptions)]:
        if lines:
            click.echo("\n- ".join([f"\n{title}:", *lines]))


def _cell(row: Measure, spread: Spread | None) -> str:
    if not spread:
        return "none"
    mean, is_chance = f"{spread.mean:g}{row.unit}", row.measure == "moderators_win"
    return mean if is_chance else f"{mean} ({spread.low:.0f}-{spread.high:.0f})"
