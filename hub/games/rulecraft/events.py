"""The facts of a game, as the log stores them. Class and field names are the stored format."""

from dataclasses import dataclass
from typing import Any

from hub.games.rulecraft.check_in.events import PeopleEvent
from hub.games.rulecraft.debrief.poll import PollEvent
from hub.games.rulecraft.feedback.complaints import FeedbackEvent
from hub.games.rulecraft.patching.drafts import DraftEvent
from hub.games.rulecraft.phones.challenges import ChallengeEvent
from hub.games.rulecraft.rules.duel import Outcome
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.timings import Timings


@dataclass(frozen=True)
class RulesPublished:
    """The base rules, or a patch. A patch freezes a running game."""

    ruleset: Ruleset
    draft: int | None = None
    emergency: bool = False


@dataclass(frozen=True)
class TimingsSet:
    timings: Timings


@dataclass(frozen=True)
class PlayerJoined:
    """An ``unnamed`` player checked in at a tray, and ``name`` only stands in for theirs."""

    id: int
    name: str
    klass: str
    starting_chips: int
    plays_as_moderator: bool = False
    is_boss: bool = False
    unnamed: bool = False


@dataclass(frozen=True)
class BadgeGiven:
    player: int
    uid: str


@dataclass(frozen=True)
class GameStarted:
    pass


@dataclass(frozen=True)
class GameResumed:
    pass


@dataclass(frozen=True)
class GameEnded:
    pass


@dataclass(frozen=True)
class DuelPlayed:
    """``table`` is None for a duel entered by hand. ``held`` says why it does not count yet.

    ``key`` is its sender's name for it, by which a repeat is known.
    """

    id: int
    outcome: Outcome
    table: str | None = None
    late: bool = False
    held: str | None = None
    flags: tuple[str, ...] = ()
    key: str | None = None


@dataclass(frozen=True)
class DuelFlagged:
    duel: int
    flag: str


@dataclass(frozen=True)
class DuelVoided:
    duel: int


@dataclass(frozen=True)
class DuelReleased:
    duel: int


@dataclass(frozen=True)
class DuelRestored:
    """Undoes a void."""

    duel: int


@dataclass(frozen=True)
class DuelAmended:
    duel: int
    outcome: Outcome


@dataclass(frozen=True)
class DuelReviewed:
    """A moderator has looked at its flags, and lets it stand."""

    duel: int


@dataclass(frozen=True)
class RewardsHandedOver:
    """Negative numbers were taken back."""

    player: int
    chips: int
    stickers: int


@dataclass(frozen=True)
class Refilled:
    """``correction`` first brings the stash estimate to 0."""

    player: int
    chips: int
    correction: int


@dataclass(frozen=True)
class ChipsTraded:
    a: int
    b: int
    a_gives: int
    b_gives: int


@dataclass(frozen=True)
class Awarded:
    player: int
    chips: int
    levels: int
    note: str
    key: str | None = None


@dataclass(frozen=True)
class ClassChanged:
    player: int
    klass: str


@dataclass(frozen=True)
class TeamFormed:
    id: int
    members: tuple[int, ...]


@dataclass(frozen=True)
class TeamDisbanded:
    id: int


@dataclass(frozen=True)
class BalanceHidden:
    """The teacher hides the balance view and forecasts until the debrief, or shows them again."""

    hidden: bool


@dataclass(frozen=True)
class ForecastKept:
    """A finished forecast of a draft, as it was shown."""

    draft: int
    revision: int
    report: dict[str, Any]


@dataclass(frozen=True)
class AlertRaised:
    id: int
    text: str


@dataclass(frozen=True)
class AlertDismissed:
    id: int


GameEvent = (
    RulesPublished
    | TimingsSet
    | PlayerJoined
    | BadgeGiven
    | GameStarted
    | GameResumed
    | GameEnded
    | DuelPlayed
    | DuelFlagged
    | DuelVoided
    | DuelReleased
    | DuelRestored
    | DuelAmended
    | DuelReviewed
    | RewardsHandedOver
    | Refilled
    | ChipsTraded
    | Awarded
    | ClassChanged
    | TeamFormed
    | TeamDisbanded
    | BalanceHidden
    | ForecastKept
    | DraftEvent
    | FeedbackEvent
    | PeopleEvent
    | ChallengeEvent
    | PollEvent
    | AlertRaised
    | AlertDismissed
)
