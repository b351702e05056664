"""A Pico bridge as a plugged-in table, known by its USB serial number."""

from collections.abc import Collection

from firmware_bridge.install import install
from firmware_bridge.link import usb
from table_node.bridge import BridgeDevice
from table_node.errors import NodeError
from table_node.plugged.kind import READY, STARTING, Candidate, Record
from table_node.versions import FIRMWARE, differs


class PluggedPico(BridgeDevice):
    @property
    def state(self) -> str:
        if firmware := self.firmware:
            return "other_firmware" if differs(firmware, FIRMWARE) else READY
        return self._host.session.cause if self.trouble else STARTING


class Picos:
    def candidates(self, taken: Collection[str]) -> list[Candidate]:
        ports = {board.serial_number: board.device for board in usb.boards()}
        return [
            Candidate(number, f"{port} · {number}")
            for number, port in ports.items()
            if number and number not in taken
        ]

    def is_present(self, identity: str) -> bool:
        return any(board.serial_number == identity for board in usb.boards())

    def open(self, record: Record) -> PluggedPico:
        pico = PluggedPico(usb.BY_SERIAL_NUMBER + record.identity)
        for tray, gain in record.gains.items():
            pico.set_gain(tray, gain)
        return pico


def install_firmware(identity: str) -> None:
    try:
        install(usb.BY_SERIAL_NUMBER + identity)
    except usb.BridgeError as error:
        raise NodeError(str(error)) from None
