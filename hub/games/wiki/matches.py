"""The card games of a hub: who sits where, and the events that the log keeps of them.

Each step stores the state that it led to. So an old log never depends on new rule code, and
undoing a step is dropping it.
"""

from dataclasses import dataclass, field
from typing import assert_never

from hub.core.people.identity import Identity
from hub.errors import NotFound
from hub.games.wiki.rules.settings import Settings
from hub.games.wiki.rules.state import Fact, State
from hub.words import _

NAME = "wiki"


@dataclass(frozen=True)
class Sitter:
    """``key`` and ``person`` are their ``Identity``. A seat that was always a bot's has neither."""

    name: str
    key: str
    bot: bool = False
    person: str | None = None

    @property
    def identity(self) -> Identity:
        return Identity(self.key, self.person)


@dataclass(frozen=True)
class WikiSettingsSet:
    """For the games dealt from now on."""

    settings: Settings


@dataclass(frozen=True)
class WikiOpened:
    """With real cards at a ``table``, or on phones if that is None. ``during`` is a game's id."""

    match: int
    table: str | None
    during: str


@dataclass(frozen=True)
class WikiSeated:
    """A new seat, or a new sitter in an old one."""

    match: int
    seat: int
    sitter: Sitter


@dataclass(frozen=True)
class WikiUnseated:
    """Only before the deal. Later seats move up."""

    match: int
    seat: int


@dataclass(frozen=True)
class WikiDealt:
    match: int
    settings: Settings
    state: State
    facts: tuple[Fact, ...]


@dataclass(frozen=True)
class WikiMoved:
    match: int
    state: State
    facts: tuple[Fact, ...]


@dataclass(frozen=True)
class WikiUndone:
    """The last move, or else the deal."""

    match: int


@dataclass(frozen=True)
class WikiCalledOff:
    match: int


MatchEvent = (
    WikiOpened | WikiSeated | WikiUnseated | WikiDealt | WikiMoved | WikiUndone | WikiCalledOff
)
WikiEvent = WikiSettingsSet | MatchEvent


@dataclass
class Match:
    """``changes`` counts its events, so it never repeats, even after an undo."""

    id: int
    table: str | None
    during: str
    settings: Settings
    sitters: list[Sitter] = field(default_factory=list)
    steps: list[WikiDealt | WikiMoved] = field(default_factory=list)
    called_off: bool = False
    changes: int = 0

    @property
    def state(self) -> State | None:
        """None in the lobby. Never change it: ``commands.move`` plays on a copy."""
        return self.steps[-1].state if self.steps else None

    @property
    def facts(self) -> list[Fact]:
        return [fact for step in self.steps for fact in step.facts]

    @property
    def people(self) -> set[str]:
        """Their keys. A seat that has always been a bot's has none."""
        return {sitter.key for sitter in self.sitters if sitter.key}

    def seat_of(self, who: Identity) -> int | None:
        return who.place_among([it.identity for it in self.sitters])

    @property
    def is_over(self) -> bool:
        return self.called_off or bool(self.state and self.state.winner)


class Matches:
    def __init__(self) -> None:
        self.settings = Settings()
        self.all: dict[int, Match] = {}

    def numbered(self, number: int) -> Match:
        if number not in self.all:
            raise NotFound(
                "no_such_card_game",
                _("There is no card game %(number)s; check the list of card games.", number=number),
            )
        return self.all[number]

    def apply(self, event: WikiEvent, clock_ms: int = 0) -> None:
        if isinstance(event, WikiSettingsSet):
            self.settings = event.settings
            for waiting in self.all.values():
                if not waiting.steps:
                    waiting.settings = event.settings
            return
        if isinstance(event, WikiOpened):
            self.all[event.match] = Match(event.match, event.table, event.during, self.settings)
        it = self.all[event.match]
        it.changes += 1
        match event:
            case WikiOpened():
                pass
            case WikiSeated(seat=seat, sitter=sitter):
                it.sitters[seat : seat + 1] = [sitter]
            case WikiUnseated(seat=seat):
                del it.sitters[seat]
            case WikiDealt():
                it.settings, it.steps = event.settings, [event]
            case WikiMoved():
                it.steps.append(event)
            case WikiUndone():
                it.steps.pop()
            case WikiCalledOff():
                it.called_off = True
            case _:
                assert_never(event)
