"""A Pico on USB, as the reader and the display of both trays."""

from firmware_bridge.link.host import Host
from firmware_bridge.link.session import Light
from firmware_bridge.readers.rc522 import DEFAULT_GAIN
from table_node.display import OFFLINE
from table_node.messages import TRAYS, Tray, TrayLight
from table_node.readers import Relay, Sink

MOTIONS = ("pulse", "blink", "chase")
MAX_PIXELS = 64


class BridgeDevice:
    """``port`` is a serial port's name, or ``auto`` to find the board by its USB id.

    Just after ``start`` both ``trouble`` and ``firmware`` are None. Within about three seconds,
    one of them is set.
    """

    def __init__(self, port: str) -> None:
        self._relay = Relay()
        self._host = Host(port, self._relay)

    @property
    def trouble(self) -> str | None:
        """Why there is no link, and the remedy."""
        return self._host.session.trouble

    @property
    def firmware(self) -> str | None:
        """The firmware's version, while linked."""
        return self._host.session.firmware

    @property
    def kinds(self) -> dict[Tray, str]:
        """``rc522`` or ``pn5180``, for each tray whose reader has answered the board."""
        kinds = self._host.session.kinds
        return {tray: kinds[tray] for tray in TRAYS if tray in kinds}

    def set_gain(self, tray: Tray, gain: int) -> None:
        self._host.session.gains[tray] = gain

    def has_gain(self, tray: Tray, gain: int) -> bool:
        """Whether the board has confirmed it. Firmware from before the setting never does."""
        return self._host.session.board_gains.get(tray, DEFAULT_GAIN) == gain

    def start(self, sink: Sink) -> None:
        self._relay.sink = sink
        self._host.start()

    def stop(self) -> None:
        self._host.stop()
        self._relay.sink = None

    def show(self, tray: Tray, light: TrayLight) -> None:
        motion = light.motion if light.motion in MOTIONS else "solid"
        self._host.session.lights[tray] = Light(
            light.color.removeprefix("#"),
            "offline" if light == OFFLINE else motion,
            [pixel.removeprefix("#") for pixel in light.pixels[:MAX_PIXELS]],
        )

    def close(self) -> None:
        """The rings do not go dark: they show that they have no host."""
        self.stop()
