"""All that the log's events fold into: the kit, people, alerts, and each game's state."""

from collections.abc import Callable
from typing import Any, TypeVar, get_args

from hub.core.alerts.events import AlertEvent
from hub.core.alerts.state import Alerts
from hub.core.kit.events import KitEvent
from hub.core.kit.state import Kit
from hub.core.people.events import PeopleEvent
from hub.core.people.state import People
from hub.core.plugins import Games, Plugin
from hub.core.students.events import StudentEvent
from hub.core.students.state import Students

T = TypeVar("T")


class Facts:
    """``facts[kind]`` is the state of that class."""

    def __init__(self, games: Games) -> None:
        self._games = games
        self.states: dict[type, Any] = {}
        self._folds: dict[type, Callable[[Any, int], None]] = {}
        kit = self.kit = Kit()
        self._folds |= dict.fromkeys(get_args(KitEvent), lambda event, _: kit.apply(event))
        self.turn_to_blank_game()
        for plugin in games.all:
            if plugin.streams:
                self._start(plugin)

    def __getitem__(self, kind: type[T]) -> T:
        state: T = self.states[kind]
        return state

    def apply(self, event: object, clock_ms: int) -> None:
        self._folds[type(event)](event, clock_ms)

    def turn_to_blank_game(self) -> None:
        """The kit stays, and so does a game with streams of its own."""
        self.people, self.alerts = People(), Alerts()
        self._folds |= dict.fromkeys(get_args(PeopleEvent), self.people.apply)
        self._folds |= dict.fromkeys(get_args(AlertEvent), self.alerts.apply)
        self.students = Students()
        self._folds |= dict.fromkeys(get_args(StudentEvent), self.students.apply)
        for plugin in self._games.all:
            if not plugin.streams:
                self._start(plugin)

    def _start(self, plugin: Plugin) -> None:
        state = plugin.state(self.people)
        self.states[type(state)] = state
        self._folds |= dict.fromkeys(plugin.event_kinds, state.apply)
