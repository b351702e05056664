"""What a node asks of a tag reader, and the stand-in for one."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Protocol, Self, runtime_checkable

from firmware_bridge.pins import PI
from firmware_bridge.readers.rc522 import DEFAULT_GAIN
from table_node.messages import MAX_TAGS_PER_READING, TRAYS, Tray, format_uid, parse_uid

HEALTHY = "ok"
ON_USB = ("serial", "pcsc")


class Sink(Protocol):
    """Where readers report. Any thread may call it, and it never waits for disk or network."""

    def passed(self, tray: Tray, uids: Sequence[str]) -> None:
        """These tags have just gone by a slot tray's reader."""

    def tapped(self, tray: Tray, uid: str) -> None:
        """This tag has just been tapped on a reader that takes one at a time."""

    def present(self, tray: Tray, uids: Sequence[str]) -> None:
        """These are all the tags on a flat tray. Call it at each change."""

    def health(self, tray: Tray, status: str) -> None:
        """``HEALTHY``, or a word for what is wrong with this tray's reader."""


class Relay:
    """Passes what ``firmware_bridge`` sees on to a sink, while it has one."""

    def __init__(self, sink: Sink | None = None) -> None:
        self.sink = sink

    def tags(self, tray: str, flat: bool, uids: list[bytes]) -> None:
        if sink := self.sink:
            report = sink.present if flat else sink.passed
            report("a" if tray == "a" else "b", [format_uid(uid) for uid in uids])

    def health(self, tray: str, status: str) -> None:
        if sink := self.sink:
            sink.health("a" if tray == "a" else "b", status)


class Reader(Protocol):
    """One device, serving one tray or both, on a thread of its own if it needs one."""

    def start(self, sink: Sink) -> None: ...

    def stop(self) -> None:
        """Return promptly, and report nothing more."""


@runtime_checkable
class Board(Protocol):
    """A reader that runs firmware."""

    @property
    def firmware(self) -> str | None:
        """Its version, while linked."""


@dataclass(frozen=True)
class ReaderSpec:
    """A reader as people name it: ``rc522:0.0``, ``pn5180:0.1`` or ``serial:/dev/ttyACM0``.

    ``reset`` and ``busy`` are BCM pins, where a config moves them from their defaults. ``gain``
    is an RC522's, in dB.
    """

    kind: str
    address: str
    reset: int | None = None
    busy: int | None = None
    gain: int = DEFAULT_GAIN

    @classmethod
    def parse(cls, text: str) -> Self:
        kind, _, address = text.partition(":")
        kind, address = kind.strip().lower(), address.strip()
        on_spi = kind in ("rc522", "pn5180") and re.fullmatch(r"[0-9]\.[0-9]", address)
        if not on_spi and not (kind in ON_USB and address):
            raise ValueError(
                f"{text[:40]!r} is not a reader; "
                "write rc522:BUS.DEVICE (like rc522:0.0), pn5180:BUS.DEVICE, pcsc:NAME "
                "or serial:PORT"
            )
        return cls(kind, address)

    @property
    def is_flat(self) -> bool:
        return self.kind == "pn5180"

    @property
    def spi_bus(self) -> int | None:
        return None if self.kind in ON_USB else int(self.address[0])

    @property
    def spi_device(self) -> tuple[int, int]:
        return int(self.address[0]), int(self.address[2])

    @property
    def pins(self) -> dict[str, int]:
        """Its lines to the Pi, beside the SPI bus."""
        if self.kind in ON_USB:
            return {}
        default = PI[self.spi_device[1] % len(PI)]
        pins = {"reset": default["reset"] if self.reset is None else self.reset}
        if self.is_flat:
            pins["busy"] = default["busy"] if self.busy is None else self.busy
        return pins

    def __str__(self) -> str:
        return f"{self.kind}:{self.address}"


class SimulatedReader:
    """Serves both trays, and sees whatever it is fed."""

    def __init__(self, flat_trays: Collection[Tray] = ()) -> None:
        self._flat_trays = flat_trays
        self._sink: Sink | None = None

    def start(self, sink: Sink) -> None:
        self._sink = sink
        for tray in TRAYS:
            sink.health(tray, HEALTHY)

    def stop(self) -> None:
        self._sink = None

    def feed(self, tray: str, uids: Sequence[str]) -> None:
        """Pass tags through a slot tray, or make them all that lies on a flat one."""
        name, tags = checked_feed(tray, uids)
        if (sink := self._sink) is None:
            raise ValueError("the table is not running; start it first")
        report = sink.present if name in self._flat_trays else sink.passed
        report(name, tags)


class Fed(Protocol):
    def feed(self, tray: str, uids: Sequence[str]) -> None: ...


def checked_feed(tray: str, uids: Sequence[str]) -> tuple[Tray, list[str]]:
    if tray not in TRAYS:
        raise ValueError(f"{tray[:40]!r} is not a tray; name a or b, like: a 04:A1:B2:C3")
    if len(uids) > MAX_TAGS_PER_READING:
        raise ValueError(f"that is {len(uids)} tags; give {MAX_TAGS_PER_READING} at most")
    return tray, [parse_uid(uid) for uid in uids]
