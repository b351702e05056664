"""What a game gives the core, and finding the games that are installed."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, get_args

from hub.errors import CannotStart

if TYPE_CHECKING:
    from flask import Blueprint

    from hub.core.feed.news import Reporter
    from hub.core.kit.decks import Deck
    from hub.core.people.state import People
    from hub.core.room import Room
    from hub.core.tables.jobs import HomeTable, Job
    from hub.web.navigation import Link

ENTRY_POINTS = "rulecraft.games"


class State(Protocol):
    def apply(self, event: Any, clock_ms: int, /) -> None:
        """Fold one event in. It has happened, so this must not refuse it."""


class Timer(Protocol):
    def keep_time(self) -> None:
        """Called a few times a second, outside any change."""


class Host(ABC):
    """What one game adds, to be the room's own: it has the clock, and every table not lent."""

    table: "type[HomeTable]"

    @abstractmethod
    def open(self, room: "Room") -> None:
        """Record the first events of a blank game."""

    @abstractmethod
    def is_opened(self, room: "Room") -> bool:
        """A log in which it is not has lost events."""

    @abstractmethod
    def runs_clock(self, room: "Room") -> bool: ...

    @abstractmethod
    def patch(self, room: "Room") -> int:
        """The number of the rules in force, which tables are told."""

    @abstractmethod
    def news(self, room: "Room") -> object:
        """Every table is lit anew when this changes."""

    @abstractmethod
    def conditions(self, room: "Room") -> Any:
        """How the game stands: what players will go by if their table now loses the hub."""

    @abstractmethod
    def played(self, room: "Room") -> int:
        """How many duels, or the like, the list of games shows for this one."""

    @abstractmethod
    def reporter(self, room: "Room") -> "Reporter":
        """What tells the feed of all that happens from now on."""

    @abstractmethod
    def home(self, room: "Room") -> str:
        """The path of the page that a moderator needs now."""

    def in_full(self, room: "Room", event: object) -> Iterable[object]:
        """What to record for any game's event. Each is applied before the next is asked for."""
        return (event,)

    def players(self, room: "Room") -> int:
        """How many players it shows."""
        return len(room.people.here)

    def items(self, room: "Room") -> Sequence[str]:
        """The names of the things in its rules that a tag can stand for."""
        return ()


@dataclass(frozen=True)
class OwnStreams:
    """For a game whose state lasts through a new game, in streams of the log of its own.

    ``of`` an event is the game's name, or for one match ``<name>:<number>``. A match's first event
    has a field ``during``: the id of the room's game then. Deleting that game deletes the matches
    that were ``finished_during`` it. Before any deletion, the game's ``keepsakes`` are recorded:
    events of its own stream that hold what must outlast its matches. Afterwards it must ``forget``
    the streams that have gone.

    A ``summary`` is an event that stands for all of a match but its first, so that those between
    can be packed away. ``next_summary`` gives one that is due.
    """

    of: Callable[[Any], str]
    finished_during: "Callable[[Room, str], Iterable[str]]"
    keepsakes: "Callable[[Room], Iterable[object]]"
    forget: "Callable[[Room, Collection[str]], None]"
    summary: type
    next_summary: "Callable[[Room], object | None]"


@dataclass(frozen=True, eq=False, kw_only=True)
class Plugin:
    """A game (docs/developing/new-game.md). Its ``state`` is made anew for each game of the room.

    ``events`` is a dataclass or a union of them. ``room[kind]`` finds the state, or a timer, by its
    class. Every ``templates`` and ``static`` folder under ``folder`` is served.
    """

    name: str
    folder: Path
    events: Any
    state: "Callable[[People], State]"
    jobs: "Sequence[type[Job]]" = ()
    timers: "Sequence[Callable[[Room], Timer]]" = ()
    routes: "Sequence[Blueprint]" = ()
    menu: "Sequence[Link]" = ()

    # The rest serve the games that come with the kit, and may change.
    host: Host | None = None
    streams: OwnStreams | None = None
    # Where an error page leads from a path, or None if that path is not this game's.
    way_back: "Callable[[str], Link | None]" = lambda path: None
    # Whether the phone with this guest key has a place in it, and so needs no new join code.
    has_guest: "Callable[[Room, str], bool]" = lambda room, key: False
    # The whole menu of a student moderator. Those with an icon are tabs.
    student_menu: "Sequence[Link]" = ()
    # Its tagged cards, for the kit to enrol and count.
    deck: "Deck | None" = None
    # Its pages of the virtual table, served by a hub that has one.
    virtual_routes: "Sequence[Blueprint]" = ()
    # Whether its events are stored as "<name>.<class>". Format 1 had no such prefix.
    prefixed: bool = True
    # What it holds, in a few words that name nobody, for the list of backups.
    summary: "Callable[[Room], str]" = lambda room: ""
    # For the support bundle: entries for its files, by file, and names that it must never hold.
    report: "Callable[[Room], Mapping[str, Mapping[str, object]]]" = lambda room: {}
    names: "Callable[[Room], Iterable[str]]" = lambda room: ()

    @property
    def event_kinds(self) -> tuple[type, ...]:
        return get_args(self.events) or (self.events,)


class Games:
    """The games of one hub, the host first. ``faces`` has the deck that each face of card is in."""

    def __init__(self, plugins: Iterable[Plugin]) -> None:
        self.all = sorted(plugins, key=lambda it: (it.host is None, it.name))
        hosts = [it.host for it in self.all if it.host]
        if len(hosts) != 1:
            raise CannotStart(
                "no_host_game",
                f"A hub needs one main game, not {len(hosts)}; install rulecraft again with pip.",
            )
        names = [it.name for it in self.all]
        for name in names:
            if not name.isidentifier() or names.count(name) > 1:
                raise CannotStart(
                    "bad_game_name",
                    f"A game is called {name!r}; give it one word that is no other game's name.",
                )
        self.host = hosts[0]
        self.lasting = [it.streams for it in self.all if it.streams]
        self.decks = [it.deck for it in self.all if it.deck]
        self.faces = {face: deck for deck in self.decks for face in deck.faces}


@cache
def installed() -> Games:
    plugins = []
    for point in entry_points(group=ENTRY_POINTS):
        try:
            if not isinstance(plugin := point.load(), Plugin):
                raise TypeError(f"{point.value} is no Plugin")
        except Exception as error:
            raise CannotStart(
                "game_unloadable",
                f"The game {point.name} cannot be loaded ({error}); mend it, or uninstall it.",
            ) from error
        plugins.append(plugin)
    return Games(plugins)
