"""What the hub stores about a table node, beside the state of play."""

from dataclasses import dataclass, field

from hub.core.kit.jobs import Counting, Enrolling
from hub.games.rulecraft.standings.timeline import Conditions
from hub.games.rulecraft.table.state import TableState
from hub.games.wiki.table.job import CardTable

# Every job that a table can be lent to. Each has a field ``job`` whose value tells it apart.
StoredJob = Enrolling | Counting | CardTable


@dataclass
class Station:
    """``boot`` is the boot whose clock the timers run on.

    ``cut_off`` is how the game stood when the table was last heard, kept only while it is away.
    While it is lent to a ``job``, its seats stay empty.
    """

    boot: str | None = None
    cut_off: Conditions | None = None
    state: TableState = field(default_factory=TableState)
    job: StoredJob | None = None

    def restart_timers(self, now: int) -> None:
        self.state.restart_timers(now)
        if self.job:
            self.job.restart_timers(now)
