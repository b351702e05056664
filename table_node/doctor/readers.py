"""Checks SPI or the bridge, and then each reader."""

from contextlib import ExitStack

from firmware_bridge.readers.watch import OVERHEATED
from table_node.config import Config
from table_node.devices import open_readers
from table_node.doctor.report import Report
from table_node.doctor.tray_test import NO_GAIN, Tally
from table_node.errors import NodeError
from table_node.messages import TRAYS, Tray
from table_node.probe import Probe
from table_node.spi import wiring_advice


def check_readers(
    config: Config, tally: Tally, report: Report, stack: ExitStack
) -> tuple[Probe | None, list[Tray]]:
    """Return the running readers, if there is a way to them, and the trays that work."""
    try:
        devices = open_readers(config.readers, stack)
    except NodeError as error:
        report.fault("PC/SC" if config.readers["a"].kind == "pcsc" else "SPI", str(error))
        return None, []
    probe = Probe(devices, stack, tally.hear)
    working = probe.answering(TRAYS, enough=len(TRAYS))
    bridge = devices.bridge
    if devices.pcsc:
        if len(working) < len(TRAYS):
            report.fault("PC/SC", devices.trouble or "No answer; plug the readers in again.")
            return None, []
        report.ok("PC/SC", "The smart card service has both readers.")
    elif bridge is None:
        report.ok("SPI", "Both devices open.")
    elif bridge.trouble:
        report.fault("Bridge", bridge.trouble)
        return None, []
    else:
        report.ok("Bridge", f"The Pico answers, with firmware {bridge.firmware}.")

    for tray, spec in config.readers.items():
        if probe.statuses.get(tray) == OVERHEATED:
            report.fault(
                f"Reader {tray}", "It has overheated; give it air, and keep metal away from it."
            )
        elif tray in working and not devices.set_gain(tray, spec.gain):
            report.fault(f"Reader {tray}", NO_GAIN)
        elif tray in working:
            report.ok(f"Reader {tray}", f"{bridge.kinds.get(tray) if bridge else spec} answers.")
        elif bridge:
            report.fault(f"Reader {tray}", "No answer; check its power and its wires at the Pico.")
        else:
            report.fault(f"Reader {tray}", f"{spec} does not answer; {wiring_advice(spec)}.")
    return probe, working
