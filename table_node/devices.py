"""Opens the hardware that a config names."""

import time
from collections.abc import Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass, field

from table_node.bridge import BridgeDevice
from table_node.config import Config
from table_node.display import Display
from table_node.gpio_chip import header_pin_factory
from table_node.leds import StatusLeds
from table_node.messages import Tray
from table_node.pcsc.pair import PcscPair
from table_node.polling import PolledReaders, RealClock
from table_node.readers import Reader, ReaderSpec
from table_node.spi import open_tray

CONFIRM_WITHIN_S = 3.0


@dataclass
class Devices:
    readers: list[Reader]
    displays: list[Display] = field(default_factory=list)

    @property
    def bridge(self) -> BridgeDevice | None:
        return next((it for it in self.readers if isinstance(it, BridgeDevice)), None)

    @property
    def pcsc(self) -> PcscPair | None:
        return next((it for it in self.readers if isinstance(it, PcscPair)), None)

    @property
    def trouble(self) -> str | None:
        """What is wrong with a link over USB, and the remedy."""
        device = self.bridge or self.pcsc
        return device.trouble if device else None

    @property
    def are_turning(self) -> bool:
        return all(it.is_turning for it in self.readers if isinstance(it, PolledReaders | PcscPair))

    def set_gain(self, tray: Tray, gain: int) -> bool:
        """Set an RC522's gain, and return whether it took. A bridge is given time to say so."""
        for reader in self.readers:
            if isinstance(reader, PolledReaders | BridgeDevice):
                reader.set_gain(tray, gain)
        deadline = time.monotonic() + CONFIRM_WITHIN_S
        while self.bridge and not self.bridge.has_gain(tray, gain):
            if time.monotonic() > deadline:
                return False
            time.sleep(0.05)
        return True


def open_readers(specs: Mapping[Tray, ReaderSpec], stack: ExitStack) -> Devices:
    """A bridge serves both trays, and brings its rings with it."""
    first = next(iter(specs.values()))
    if first.kind == "serial":
        bridge = stack.enter_context(closing(BridgeDevice(first.address)))
        for tray, spec in specs.items():
            bridge.set_gain(tray, spec.gain)
        return Devices([bridge], [bridge])
    if first.kind == "pcsc":
        return Devices([PcscPair({tray: spec.address for tray, spec in specs.items()})])
    clock = RealClock()
    trays = {tray: open_tray(spec, clock, stack) for tray, spec in specs.items()}
    return Devices([PolledReaders(trays, clock)])


def open_leds(config: Config, stack: ExitStack) -> list[Display]:
    if not config.wiring:
        return []
    if pins := header_pin_factory():
        stack.callback(pins.close)
    return [stack.enter_context(closing(StatusLeds(config.wiring, pins)))]


def open_devices(config: Config, stack: ExitStack) -> Devices:
    devices = open_readers(config.readers, stack)
    devices.displays += open_leds(config, stack)
    return devices
