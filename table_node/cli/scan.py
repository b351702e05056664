"""``rulecraft-node scan``."""

import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress

import click

from table_node.devices import open_readers
from table_node.errors import NodeError
from table_node.messages import TRAYS, Tray
from table_node.probe import Probe
from table_node.readers import ReaderSpec
from table_node.spi import wiring_advice


@click.command()
@click.option(
    "--reader",
    "text",
    required=True,
    metavar="SPEC",
    help="rc522:BUS.DEVICE, pn5180:BUS.DEVICE, pcsc:NAME, serial:PORT or serial:auto.",
)
@click.option("--seconds", type=float, default=10, show_default=True, help="How long to look.")
def scan(text: str, seconds: float) -> None:
    """Print the UID of each tag that one reader sees. Needs no hub or config."""
    try:
        spec = ReaderSpec.parse(text)
    except ValueError as error:
        raise NodeError(f"--reader is wrong: {error}.") from None
    if not 0 < seconds <= 86_400:
        raise NodeError(f"--seconds cannot be {seconds:g}; give more than 0, up to a day.")
    seen: set[str] = set()

    def print_new(_: Tray, uids: Sequence[str]) -> None:
        for uid in uids:
            if uid not in seen:
                seen.add(uid)
                click.echo(uid)

    with suppress(KeyboardInterrupt), ExitStack() as stack:
        probe = Probe(open_readers({"a": spec}, stack), stack, print_new)
        _require_an_answer(probe, spec, f"No reader answers at {spec}")
        time.sleep(seconds)
        _require_an_answer(probe, spec, f"The reader at {spec} stopped answering")


def _require_an_answer(probe: Probe, spec: ReaderSpec, cause: str) -> None:
    if not probe.answering(TRAYS, enough=1):
        if trouble := probe.devices.trouble:
            raise NodeError(trouble)
        if probe.devices.pcsc:
            raise NodeError(f"{cause}; plug it in again.")
        bridge = probe.devices.bridge
        advice = "check the readers' wires at the Pico" if bridge else wiring_advice(spec)
        raise NodeError(f"{cause}; {advice}.")
