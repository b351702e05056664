"""The card games of a hub: who sits where, and the events that the log keeps of them.

Each step stores the state that it led to. So an old log never depends on new rule code, and
undoing a step is dropping it.
"""

import zlib
from base64 import b64decode, b64encode
from dataclasses import dataclass, field, replace
from typing import assert_never

from pydantic import TypeAdapter

from hub.core.people.identity import Identity
from hub.errors import NotFound
from hub.games.wiki.rules.settings import Settings
from hub.games.wiki.rules.state import Fact, State
from hub.words import _

NAME = "wiki"
_FACTS = TypeAdapter(list[Fact])


@dataclass(frozen=True)
class Sitter:
    """``key`` and ``person`` are their ``Identity``. A seat that was always a bot's has neither.

    ``since`` is ``Match.changes`` when the seat came to this key, which may have had it before.
    ``timer_factor`` is for a guest, who has no card at People. Their next seat inherits it.
    """

    name: str
    key: str
    bot: bool = False
    person: str | None = None
    since: int = 0
    timer_factor: float = 1

    @property
    def identity(self) -> Identity:
        return Identity(self.key, self.person)


@dataclass(frozen=True)
class WikiSettingsSet:
    """For the games dealt from now on."""

    settings: Settings


@dataclass(frozen=True)
class WikiNumbersUsed:
    """It outlasts deleted games, so that no old page or code ever leads to a new one."""

    last: int


@dataclass(frozen=True)
class WikiOpened:
    """With real cards at a ``table``, or on phones if that is None. ``during`` is a game's id.

    ``after`` is the match whose players opened it, to play again.
    """

    match: int
    table: str | None
    during: str
    after: int | None = None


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


@dataclass(frozen=True)
class WikiPutAway:
    """All that is still shown of a match that is over. ``story`` is its facts, compressed."""

    match: int
    settings: Settings
    sitters: tuple[Sitter, ...]
    called_off: bool
    changes: int
    state: State | None
    story: str


MatchEvent = (
    WikiOpened
    | WikiSeated
    | WikiUnseated
    | WikiDealt
    | WikiMoved
    | WikiUndone
    | WikiCalledOff
    | WikiPutAway
)
WikiEvent = WikiSettingsSet | WikiNumbersUsed | MatchEvent


@dataclass
class Match:
    """``changes`` counts its events, so it never repeats, even after an undo. ``seatings`` counts
    those that changed a seat. ``undone`` are the steps dropped since the last was made.
    """

    id: int
    table: str | None
    during: str
    settings: Settings
    after: int | None = None
    sitters: list[Sitter] = field(default_factory=list)
    steps: list[WikiDealt | WikiMoved] = field(default_factory=list)
    undone: list[WikiDealt | WikiMoved] = field(default_factory=list)
    called_off: bool = False
    deleted: bool = False
    changes: int = 0
    seatings: int = 0
    story: str | None = None  # Once it is put away, in place of its steps' facts.

    @property
    def state(self) -> State | None:
        """None in the lobby. Never change it: ``commands.move`` plays on a copy."""
        return self.steps[-1].state if self.steps else None

    @property
    def facts(self) -> list[Fact]:
        if self.story is not None:
            return _FACTS.validate_json(zlib.decompress(b64decode(self.story)))
        return [fact for step in self.steps for fact in step.facts]

    def put_away(self) -> WikiPutAway:
        story = b64encode(zlib.compress(_FACTS.dump_json(self.facts, exclude_defaults=True)))
        sitters, state = (*self.sitters,), self.state
        return WikiPutAway(
            self.id, self.settings, sitters, self.called_off, self.changes, state, story.decode()
        )

    @property
    def people(self) -> set[str]:
        """Their keys. A seat that has always been a bot's has none."""
        return {sitter.key for sitter in self.sitters if sitter.key}

    def seat_of(self, who: Identity) -> int | None:
        return who.place_among([it.identity for it in self.sitters])

    @property
    def is_over(self) -> bool:
        return self.called_off or bool(self.state and self.state.winner)

    @property
    def limit_s(self) -> float:
        """For the answer or the whole turn that it waits for, or 0 if there is none.

        The turn limit rests after a round in which nobody played, or a game that its players have
        left would fill the log.
        """
        state = self.state
        if state is None or self.is_over:
            return 0
        if not state.in_own_turn:
            return self.settings.answer_s
        last_round = self.steps[-len(state.still_in()) :]
        deserted = all(any(it.kind == "skipped" for it in step.facts) for step in last_round)
        return 0 if deserted else self.settings.turn_s


class Matches:
    """A version of the settings is its place in ``past_settings``."""

    def __init__(self) -> None:
        self.past_settings = [Settings()]
        self.all: dict[int, Match] = {}
        self.last_number = 0

    @property
    def settings(self) -> Settings:
        return self.past_settings[-1]

    def numbered(self, number: int) -> Match:
        if number in self.all:
            return self.all[number]
        if 1 <= number <= self.last_number:
            sentence = _("Card game %(number)s was deleted; find another.", number=number)
        else:
            sentence = _(
                "There is no card game %(number)s; check the list of card games.", number=number
            )
        raise NotFound("no_such_card_game", sentence)

    def apply(self, event: WikiEvent, clock_ms: int = 0) -> None:
        match event:
            case WikiSettingsSet(settings):
                self.past_settings.append(settings)
                for waiting in self.all.values():
                    if not waiting.steps:
                        waiting.settings = settings
            case WikiNumbersUsed(last):
                self.last_number = max(self.last_number, last)
            case _:
                self._apply_to_match(event)

    def _last_factor(self, key: str) -> float:
        sitters = (it for match in reversed(self.all.values()) for it in match.sitters)
        return next((it.timer_factor for it in sitters if it.key == key), 1)

    def _apply_to_match(self, event: MatchEvent) -> None:
        if isinstance(event, WikiOpened):
            opened = Match(event.match, event.table, event.during, self.settings, event.after)
            self.all[event.match] = opened
            self.last_number = max(self.last_number, event.match)
        it = self.all[event.match]
        it.changes += 1
        match event:
            case WikiOpened():
                pass
            case WikiSeated(seat=seat, sitter=sitter):
                if seat == len(it.sitters) and sitter.key:
                    sitter = replace(sitter, timer_factor=self._last_factor(sitter.key))
                it.sitters[seat : seat + 1] = [sitter]
                it.seatings += 1
            case WikiUnseated(seat=seat):
                del it.sitters[seat]
                it.seatings += 1
            case WikiDealt():
                it.settings, it.steps, it.undone = event.settings, [event], []
            case WikiMoved():
                it.steps.append(event)
                it.undone = []
            case WikiUndone():
                it.undone.append(it.steps.pop())
                if not it.steps:
                    it.settings = self.settings
            case WikiCalledOff():
                it.called_off = True
            case WikiPutAway():
                it.settings, it.sitters, it.story = event.settings, [*event.sitters], event.story
                it.called_off, it.changes, it.undone = event.called_off, event.changes, []
                it.steps = [WikiMoved(it.id, event.state, ())] if event.state else []
            case _:
                assert_never(event)
