"""A PC/SC reader for each tray, watched on one thread."""

import sys
import threading
import time
from collections.abc import Mapping
from contextlib import closing

from table_node.messages import Tray
from table_node.pcsc.service import NoService, Service, pyscard
from table_node.pcsc.taps import Taps
from table_node.readers import HEALTHY, Sink

UNPLUGGED = "unplugged"
LOOK_S = 0.2
RETRY_S = 0.5
STUCK_AFTER_S = 5.0


class PcscPair:
    """``names`` are the service's own, in full. ``trouble`` is what is wrong, and the remedy.

    A missing reader is waited for, and no other is taken in its place: one that looks the same
    may be the next table's.
    """

    def __init__(self, names: Mapping[Tray, str]) -> None:
        pyscard()
        self.trouble: str | None = None
        self._names = names
        self._taps = {tray: Taps() for tray in names}
        self.health: dict[Tray, str] = {}
        self._stopping = threading.Event()
        self._turned_at = time.monotonic()
        self._thread: threading.Thread | None = None

    @property
    def is_turning(self) -> bool:
        return time.monotonic() - self._turned_at < STUCK_AFTER_S

    def start(self, sink: Sink) -> None:
        self._thread = threading.Thread(target=self._run, args=[sink], name="pcsc", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        if self._thread:
            self._thread.join(0.6)

    def _run(self, sink: Sink) -> None:
        while not self._stopping.is_set():
            try:
                with closing(Service()) as service:
                    self._watch(service, sink)
            except NoService as error:
                self.trouble = str(error)
                self._report({}, sink)
                self._stopping.wait(RETRY_S)

    def _watch(self, service: Service, sink: Sink) -> None:
        while not self._stopping.is_set():
            seen = service.look(self._names.values(), LOOK_S)
            missing = [name for name in self._names.values() if name not in seen]
            self.trouble = _not_found(missing[0], service.readers()) if missing else None
            self._report(seen, sink)

    def _report(self, seen: Mapping[str, str | None], sink: Sink) -> None:
        if self._stopping.is_set():
            return
        self._turned_at = now = time.monotonic()
        for tray, name in self._names.items():
            if name not in seen:
                self._taps[tray].unplug()
            elif uid := self._taps[tray].see(seen[name], now):
                sink.tapped(tray, uid)
            status = HEALTHY if name in seen else UNPLUGGED
            if status != self.health.get(tray):
                self.health = {**self.health, tray: status}  # Other threads read it.
                sink.health(tray, status)


def _not_found(name: str, others: list[str]) -> str:
    cause = f"No PC/SC reader is called {name!r}; plug it in"
    if others:
        return f"{cause}, or name one of {', '.join(map(repr, others))}."
    if sys.platform == "linux":
        return f"{cause}. If it is an ACR122U, also run 'sudo modprobe -r pn533_usb'."
    return f"{cause}."
