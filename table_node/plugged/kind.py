"""What a kind of plugged-in table implements, and what is kept of each table."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Protocol

from table_node.display import Display
from table_node.messages import Tray
from table_node.readers import Reader

# The states that every kind has. It may add its own, for what else goes wrong.
STARTING, READY, UNPLUGGED = "starting", "ready", "unplugged"


@dataclass(frozen=True)
class Record:
    """``identity`` means something only to the kind, and outlasts a replug and a restart.

    ``gains`` are in dB, for the trays whose RC522 has been given one.
    """

    name: str
    kind: str
    identity: str
    gains: dict[Tray, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Candidate:
    """``label`` helps a person to tell it from the others. It is shown as it is."""

    identity: str
    label: str


class Device(Reader, Display, Protocol):
    """A table's readers and lights. From ``start`` to ``stop`` it mends its own link.

    While the link is down it reports both trays' health as ``UNPLUGGED``, and raises nothing.
    """

    @property
    def state(self) -> str:
        """``STARTING``, ``READY``, ``UNPLUGGED``, or the kind's own code for a trouble."""

    @property
    def trouble(self) -> str | None:
        """The cause and the remedy in English, for a log."""


class Kind(Protocol):
    def candidates(self, taken: Collection[str]) -> list[Candidate]:
        """What could be made a table, beside the identities that are one. Opens nothing."""

    def is_present(self, identity: str) -> bool:
        """Asked each second while a table is not ready. Opens nothing."""

    def open(self, record: Record) -> Device:
        """Returns at once. The device touches that hardware only, and only once started."""
