"""``rulecraft-node run``."""

import logging
import signal
import threading
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import click

from table_node.config import Config, load_tables
from table_node.console import TableClock, feed_from_stdin, print_light
from table_node.devices import Devices, open_devices
from table_node.errors import NodeError
from table_node.identity import node_id
from table_node.mock_leds import MockLeds
from table_node.modelled import ModelledReaders
from table_node.node import Node
from table_node.plugged.kind import Record
from table_node.plugged.pico import Picos
from table_node.plugged.supervisor import Supervisor
from table_node.readers import SimulatedReader
from table_node.watchdog import notify

log = logging.getLogger(__name__)

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


@click.command()
@click.option(
    "--config",
    "path",
    required=True,
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="The table's TOML file.",
)
@click.option(
    "--simulate",
    is_flag=True,
    help="Use no hardware: read lines like 'a 04:A1:B2:C3', and print each change of the lights.",
)
@click.option(
    "--models",
    is_flag=True,
    help="Simulate, with the real drivers reading register-level models of the reader chips.",
)
def run(path: Path, simulate: bool, models: bool) -> None:
    """Run a table, or several Picos, until Ctrl-C."""
    for number in STOP_SIGNALS:
        signal.signal(number, signal.default_int_handler)
    tables = load_tables(path)
    config = tables[0]
    if config.pico:
        if simulate or models:
            raise NodeError(f"{path} lists [picos]; simulate with a file of one table.")
        _run_picos(tables)
        return
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        fed = None
        if simulate or models:
            flat = [tray for tray, spec in config.readers.items() if spec.is_flat]
            fed = ModelledReaders(flat) if models else SimulatedReader(flat)
            leds = stack.enter_context(closing(MockLeds(config.simulated_wiring, print_light)))
            devices = Devices([fed], [leds])
        else:
            devices = open_devices(config, stack)
        clock = TableClock()
        node = _start(config, devices, clock, stack)
        if fed:
            threading.Thread(target=feed_from_stdin, args=[fed, clock], daemon=True).start()
        _supervise(node, devices)


def _run_picos(tables: list[Config]) -> None:
    supervisors = [
        Supervisor(Record(it.table, "pico", it.pico, it.gains), Picos, it.broker, it.data.parent)
        for it in tables
        if it.pico
    ]
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        stack.callback(Supervisor.stop_all, supervisors)
        _finish_undisturbed(stack)
        for supervisor in supervisors:
            supervisor.start()
        notify("READY=1")
        while True:
            time.sleep(1)
            if all(it.is_turning for it in supervisors):
                notify("WATCHDOG=1")


def _finish_undisturbed(stack: ExitStack) -> None:
    """A second Ctrl-C must not cut the last save short."""
    for number in STOP_SIGNALS:
        stack.callback(signal.signal, number, signal.SIG_IGN)


def _supervise(node: Node, devices: Devices) -> None:
    notify("READY=1")
    told = None
    while not node.ended.wait(1):  # Windows delivers Ctrl-C only between waits.
        if node.is_turning and devices.are_turning:
            notify("WATCHDOG=1")
        if devices.trouble != told:
            told = devices.trouble
            well = "The Pico bridge is connected." if devices.bridge else "Both readers answer."
            log.warning("%s", told or well)
    raise NodeError("The table stopped on the fault above; start it again.")


def _start(config: Config, devices: Devices, clock: TableClock, stack: ExitStack) -> Node:
    node = Node(
        config.table,
        config.broker,
        config.data,
        devices.readers,
        devices.displays,
        clock.ms,
        node_id(config.data),
    )
    stack.callback(node.stop)
    _finish_undisturbed(stack)
    node.start()
    return node
