"""Two PC/SC readers as a plugged-in table, known by their names."""

from collections.abc import Collection
from contextlib import closing, suppress
from itertools import permutations

from table_node.messages import TRAYS, Tray, TrayLight
from table_node.pcsc.pair import PcscPair
from table_node.pcsc.service import NoPyscard, NoService, Service
from table_node.plugged.kind import READY, STARTING, UNPLUGGED, Candidate, Record
from table_node.readers import HEALTHY

BETWEEN = "\n"


def identity_of(a: str, b: str) -> str:
    return a + BETWEEN + b


def free_readers(taken: Collection[str]) -> dict[str, bool]:
    """The readers that are in none of these identities, and whether something lies on each."""
    used = {name for identity in taken for name in identity.split(BETWEEN)}
    with closing(Service()) as service:
        return service.occupied([name for name in sorted(service.readers()) if name not in used])


class PluggedPair(PcscPair):
    @property
    def state(self) -> str:
        if not self.health:
            return STARTING
        return READY if HEALTHY in self.health.values() else UNPLUGGED

    def show(self, tray: Tray, light: TrayLight) -> None:
        """The hub draws this table's lights, on its screen."""

    def close(self) -> None:
        self.stop()


class Pairs:
    def candidates(self, taken: Collection[str]) -> list[Candidate]:
        with suppress(NoPyscard, NoService):
            pairs = permutations(free_readers(taken), 2)
            return [Candidate(identity_of(a, b), f"{a} · {b}") for a, b in pairs]
        return []

    def is_present(self, identity: str) -> bool:
        with suppress(NoService), closing(Service()) as service:
            return not set(service.readers()).isdisjoint(identity.split(BETWEEN))
        return False

    def open(self, record: Record) -> PluggedPair:
        return PluggedPair(dict(zip(TRAYS, record.identity.split(BETWEEN), strict=True)))
