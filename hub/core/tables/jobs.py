"""What a table plays: the room's own game, unless it is lent to a job.

Both are dataclasses. They are stored with their table, in the same transaction as the reading that
changed them and the events that they record.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from hub.core.kit.state import Kit
from hub.core.people.identity import Identity, wearer
from hub.core.people.state import People
from hub.core.tables.sides import Side
from hub.messages import Said
from table_node.messages import Reading, TrayLight

if TYPE_CHECKING:
    from hub.core.facts import Facts

T = TypeVar("T")


@dataclass(slots=True)
class Loan:
    """The table as its job sees it.

    ``now`` is the node's clock, which a reboot sets back. ``lying`` is what is on flat trays.
    ``record`` logs an event and applies it at once.
    """

    table: str
    now: int
    lying: dict[Side, list[str]]
    facts: "Facts"
    record: Callable[[object], None]

    def __getitem__(self, kind: type[T]) -> T:
        """A game's state."""
        return self.facts[kind]

    @property
    def kit(self) -> Kit:
        return self.facts.kit

    @property
    def people(self) -> People:
        return self.facts.people

    def wearer(self, badge: str) -> Identity:
        return wearer(self.people, self.kit.game_id, badge)

    def alert(self, message: Said) -> None:
        self.record(self.facts.alerts.new(message))


class Job(ABC):
    """Each has a field such as ``job: Literal["vote"] = "vote"``, by which the log knows it."""

    @property
    @abstractmethod
    def label(self) -> str:
        """A few words for any screen, such as "Counting the kit", translated when asked."""

    @abstractmethod
    def read(self, loan: Loan, side: Side, arrived: Sequence[str], late: bool) -> None:
        """A reading of this game, once and in order: the tags that passed, or were put down."""

    @abstractmethod
    def light(self, loan: Loan, side: Side) -> TrayLight:
        """What a tray shows. It is asked at every tick, and must change nothing."""

    def screen(self, table: str) -> str | None:
        """The path of the page that the table's screen turns to, if the job has one."""
        return None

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


@dataclass
class HomeTable(ABC):
    """The host game at one table.

    ``cut_off`` is the game's conditions when the table was last heard, kept only while it is away.
    """

    cut_off: Any = None

    @property
    @abstractmethod
    def stage(self) -> str: ...

    @property
    @abstractmethod
    def is_taken(self) -> bool: ...

    @property
    @abstractmethod
    def unknown_tags(self) -> Sequence[str]:
        """The last few that were read here and were not in the kit."""

    @abstractmethod
    def read(self, loan: Loan, reading: Reading, uids: Sequence[str], known: Any) -> bool:
        """``known`` is the conditions that its players go by. Say if pages need drawing."""

    @abstractmethod
    def advance(self, loan: Loan) -> bool:
        """As a job's. It goes on while the table is lent."""

    @abstractmethod
    def lights(self, loan: Loan) -> dict[str, TrayLight]: ...

    @abstractmethod
    def restart_timers(self, now: int) -> None: ...

    @abstractmethod
    def lose_touch(self, known: Any) -> None:
        """The table has gone silent, and its players play on by these conditions."""

    @abstractmethod
    def abandon(self, loan: Loan, lost: int | None) -> None:
        """Clear the seats and tell the moderators: so many readings are ``lost``, or else another
        node has taken the table's name.
        """

    @abstractmethod
    def make_way(self, loan: Loan) -> None:
        """The table is wanted for a job. Clear the seats, or refuse."""

    @abstractmethod
    def come_back(self, loan: Loan) -> None:
        """The job is over."""
