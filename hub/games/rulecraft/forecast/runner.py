"""Runs a forecast in processes of its own, at low priority, and gathers what they find."""

import json
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from typing import Literal

from hub.errors import CannotStart, HubError, NotNow
from hub.games.rulecraft.forecast.events import Report
from hub.games.rulecraft.forecast.report import report
from hub.games.rulecraft.forecast.scenario import Scenario
from hub.games.rulecraft.forecast.worker import Pair
from hub.messages import Phrase, Said
from hub.words import _

RUNS = 100
MOST_WORKERS = 4
NICENESS = 10
NOTICE_CANCEL_S = 0.05
STOPPED = Phrase("forecast_stopped", "The forecast stopped before it finished; start it again.")

State = Literal["running", "done", "cancelled", "failed"]


class Forecast:
    """Starts once it holds ``turn``. ``keep`` gets the finished report, on another thread."""

    def __init__(
        self,
        scenario: Scenario,
        runs: int = RUNS,
        seed: int = 0,
        keep: Callable[[Report], None] = lambda report: None,
        turn: threading.Semaphore | None = None,
    ) -> None:
        self.runs = runs
        self.state: State = "running"
        self.error: Said | None = None
        self._scenario, self._seed, self._keep = scenario, seed, keep
        self._pairs: dict[int, Pair] = {}
        self._cancelled = False
        self._turn = turn or threading.Semaphore()
        self.waiting = not self._turn.acquire(blocking=False)
        self.workers: list[subprocess.Popen[bytes]] = []
        self._thread = threading.Thread(target=self._supervise, name="forecast", daemon=True)
        self._spawning = threading.Lock()
        self._thread.start()

    @property
    def runs_done(self) -> int:
        return len(self._pairs)

    def report(self) -> Report | None:
        """Of the runs so far."""
        pairs = [pair for number, pair in sorted(self._pairs.copy().items())]
        return report(self._scenario, pairs, self._seed) if pairs else None

    def wait(self, seconds: float | None = None) -> bool:
        self._thread.join(seconds)
        return not self._thread.is_alive()

    def cancel(self) -> None:
        with self._spawning:
            self._cancelled = True
            for worker in self.workers:
                worker.kill()
                worker.wait()  # Here, since a join that Ctrl-C has once cut short waits no more.
        self.wait()

    def _supervise(self) -> None:
        while self.waiting and not self._cancelled:
            self.waiting = not self._turn.acquire(timeout=NOTICE_CANCEL_S)
        if self.waiting:
            self.state, self.waiting = "cancelled", False
            return
        try:
            self._run()
        finally:
            self._turn.release()

    def _run(self) -> None:
        # Each takes the next run when it is free, since a laptop's cores differ in speed.
        numbers = iter(range(self.runs))
        threads = [
            threading.Thread(target=self._work, args=[numbers], daemon=True)
            for _worker in range(min(os.cpu_count() or 1, MOST_WORKERS, self.runs))
        ]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        if self._cancelled:
            self.state = "cancelled"
            return
        try:
            if self.runs_done < self.runs or not (finished := self.report()):
                raise CannotStart.of(STOPPED())
            self._keep(finished)
            self.state = "done"
        except HubError as error:
            self.error, self.state = error.message or str(error), "failed"

    def _work(self, numbers: Iterator[int]) -> None:
        # A worker that cannot start, or dies, shows as runs that never came.
        with suppress(OSError, json.JSONDecodeError):
            with self._spawning:
                if self._cancelled:
                    return
                self.workers.append(worker := _spawn())
            with worker:
                assert worker.stdin is not None
                assert worker.stdout is not None
                pickle.dump((self._scenario, self._seed), worker.stdin)
                for asked in numbers:
                    worker.stdin.write(b"%d\n" % asked)
                    worker.stdin.flush()
                    number, (without, drafted) = json.loads(worker.stdout.readline())
                    self._pairs[number] = without, drafted


def _spawn() -> subprocess.Popen[bytes]:
    """A fresh interpreter, in a process group of its own: Ctrl-C is the hub's to handle."""
    command = [sys.executable, "-P", "-m", "hub.games.rulecraft.forecast.worker"]
    pipe = subprocess.PIPE
    if sys.platform == "win32":
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NEW_PROCESS_GROUP
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, creationflags=flags)
    # Not a new session, which Linux would give a full share of the CPU whatever its niceness.
    worker = subprocess.Popen(command, stdin=pipe, stdout=pipe, process_group=0)
    with suppress(OSError):  # It is that low already.
        os.setpriority(os.PRIO_PROCESS, worker.pid, NICENESS)
    return worker


class Forecaster:
    """Each draft's latest forecast. One runs at a time, and the others wait their turn.

    Never call it under the room's lock, which ``keep`` takes.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._turn = threading.Semaphore()
        self._latest: dict[Hashable, tuple[int, Forecast]] = {}
        self._closed = False

    def start(
        self, draft: Hashable, revision: int, scenario: Scenario, keep: Callable[[Report], None]
    ) -> None:
        with self._lock:
            if self._closed:
                raise NotNow("hub_stopping", _("The hub is stopping; start it again first."))
            if earlier := self._latest.get(draft):
                earlier[1].cancel()
            self._latest[draft] = revision, Forecast(scenario, keep=keep, turn=self._turn)

    def latest(self, draft: Hashable) -> tuple[int, Forecast] | None:
        """This draft's latest forecast, with the revision that it is of."""
        return self._latest.get(draft)

    def forget(self) -> None:
        """Stop and drop every forecast, as when their game is archived."""
        with self._lock:
            forecasts = [forecast for revision, forecast in self._latest.values()]
            for forecast in sorted(forecasts, key=lambda it: not it.waiting):
                forecast.cancel()
            self._latest = {}

    def close(self) -> None:
        with self._lock:
            self._closed = True
        self.forget()
