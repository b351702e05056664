"""What a table does while it is lent to something other than duels.

A job is a dataclass that extends ``Job``. Add it to ``StoredJob`` in station.py, and it is stored
with its table, in the same transaction as the reading that changed it and the events it records.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from hub.core.kit.events import KitEvent
from hub.core.kit.state import Kit
from hub.games.rulecraft.events import GameEvent
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.duel import Side
from hub.games.wiki.matches import Matches, WikiEvent
from table_node.messages import TrayLight


@dataclass(frozen=True)
class Loan:
    """The table as its job sees it.

    ``now`` is the node's clock, which a reboot sets back. ``lying`` is what is on flat trays.
    ``record`` logs an event and applies it at once.
    """

    table: str
    now: int
    lying: dict[Side, list[str]]
    kit: Kit
    game: Game
    wiki: Matches
    record: Callable[[KitEvent | GameEvent | WikiEvent], None]


class Job(ABC):
    @property
    @abstractmethod
    def label(self) -> str:
        """A few words for any screen, such as "Counting the kit"."""

    @abstractmethod
    def read(self, loan: Loan, side: Side, arrived: Sequence[str], late: bool) -> None:
        """A reading of this game, once and in order: the tags that passed, or were put down."""

    @abstractmethod
    def light(self, loan: Loan, side: Side) -> TrayLight:
        """What a tray shows. It is asked at every tick, and must change nothing."""

    def begin(self, loan: Loan) -> None:
        """The table has just been lent."""
        return

    def end(self, loan: Loan) -> None:
        """The table is being taken back, or forgotten."""
        return

    def advance(self, loan: Loan) -> bool:
        """Time has reached ``loan.now``, by a tick or before a reading. Say if the job changed."""
        return False

    def restart_timers(self, now: int) -> None:
        """The node's clock has started afresh, as after a reboot."""
        return

    def seconds_left(self, loan: Loan) -> int | None:
        """A countdown for screens, which are redrawn whenever it changes."""
        return None

    def heeds(self, loan: Loan, game_id: str) -> bool:
        """Whether to read what the node made under this earlier game's id."""
        return False
