"""``rulecraft-node doctor``."""

import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import click

from table_node.config import Config, load_tables
from table_node.devices import open_leds
from table_node.doctor.gpio import check_gpio_chip
from table_node.doctor.hub import check_hub
from table_node.doctor.lights import check_light
from table_node.doctor.readers import check_readers
from table_node.doctor.report import Report
from table_node.doctor.tray_test import Gain, Tally, measure_tray
from table_node.errors import NodeError
from table_node.messages import TRAYS
from table_node.outbox import is_in_use
from table_node.probe import Probe


@click.command()
@click.option(
    "--config",
    "path",
    default="/etc/rulecraft/node.toml",
    show_default=True,
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="The table's TOML file.",
)
@click.option(
    "--tray-test",
    is_flag=True,
    help="Also measure each tray, and find its gain: roll 10 chips through it ten times.",
)
@click.option(
    "--ask/--no-ask",
    default=None,
    help="Ask what colour each light shows.  [default: in a terminal]",
)
def doctor(path: Path, tray_test: bool, ask: bool | None) -> None:
    """Check SPI or the bridge, each reader, each light and the hub, and say what to fix."""
    report = Report()
    for config in load_tables(path):
        _check_table(path, config, report, tray_test, ask)
    click.echo(f"To fix: {report.faults}." if report.faults else "Nothing to fix.")
    sys.exit(1 if report.faults else 0)


def _check_table(
    path: Path, config: Config, report: Report, tray_test: bool, ask: bool | None
) -> None:
    tally = Tally()
    if is_in_use(config.data):
        raise NodeError(
            f"Table {config.table} is running and holds its readers; stop it first, "
            "on a Pi with 'sudo systemctl stop rulecraft-node'."
        )
    report.ok("Config", f"{path} describes table {config.table}.")
    check_gpio_chip(config, report)
    with ExitStack() as stack:
        probe, working = check_readers(config, tally, report, stack)
        _check_lights(config, probe, report, stack, sys.stdin.isatty() if ask is None else ask)
        check_hub(config, report)
        if probe and tray_test:
            for tray in working:
                gain = Gain(config.readers[tray].gain, partial(probe.devices.set_gain, tray))
                to_try = None if probe.devices.pcsc else gain
                measure_tray(tray, tray in probe.flat_trays, tally, report, gain=to_try)


def _check_lights(
    config: Config, probe: Probe | None, report: Report, stack: ExitStack, ask: bool
) -> None:
    rings = probe.devices.displays if probe else []
    try:
        leds = open_leds(config, stack)
    except NodeError as error:
        report.fault("Lights", str(error))
        leds = []
    for tray in TRAYS:
        if leds and tray in config.wiring:
            check_light(tray, leds, config.wiring[tray], report, ask)
        if rings:
            check_light(tray, rings, None, report, ask)
