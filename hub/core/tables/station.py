"""What the hub stores about a table."""

from dataclasses import dataclass, field
from typing import Any

from hub.core.tables.jobs import HomeTable, Job
from hub.core.tables.sides import SIDES, Side


@dataclass(kw_only=True)
class Station:
    """``now`` is the time of ``boot``, on whose clock the timers run. Only flat trays have tags
    ``lying``. While the table is lent to a ``job``, the seats of ``home`` stay empty.

    ``parked`` keeps the jobs of games that are not installed, as they were stored.
    """

    boot: str | None = None
    now: int = 0
    lying: dict[Side, list[str]] = field(default_factory=lambda: {side: [] for side in SIDES})
    home: HomeTable
    job: Job | None = None
    parked: dict[str, Any] = field(default_factory=dict)

    def restart_timers(self, now: int) -> None:
        self.now = now
        self.home.restart_timers(now)
        if self.job:
            self.job.restart_timers(now)
