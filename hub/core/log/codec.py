"""Events and stations as the log stores them, for the games that are installed."""

import json
from dataclasses import field, make_dataclass
from functools import cache, reduce
from operator import or_
from typing import Annotated, Any, get_args

from pydantic import Field, TypeAdapter

from hub.core.alerts.events import AlertEvent
from hub.core.kit.events import KitEvent
from hub.core.kit.jobs import Counting, Enrolling
from hub.core.log.schema import KIT_STREAM
from hub.core.people.events import PeopleEvent
from hub.core.plugins import Games
from hub.core.students.events import StudentEvent
from hub.core.tables.station import Station
from hub.errors import CannotStart


class Codec:
    """``events`` and ``jobs`` are their classes, by the names under which they are stored."""

    def __init__(self, games: Games) -> None:
        self._installed = {it.name for it in games.all}
        self._home = games.host.table
        of_the_core = get_args(KitEvent | PeopleEvent | AlertEvent | StudentEvent)
        named = [(it.__name__, it) for it in of_the_core]
        jobs: list[Any] = [Enrolling, Counting]
        self._streams = dict.fromkeys(get_args(KitEvent), lambda event: KIT_STREAM)
        for plugin in games.all:
            prefix = f"{plugin.name}." if plugin.prefixed else ""
            named += [(prefix + it.__name__, it) for it in plugin.event_kinds]
            jobs += plugin.jobs
            if plugin.streams:
                self._streams |= dict.fromkeys(plugin.event_kinds, plugin.streams.of)
        self.events: dict[str, type] = _distinct(named)
        self.jobs = _distinct([(it.job, it) for it in jobs])
        self._names = {kind: name for name, kind in named}
        self.summaries = {self._names[it.summary] for it in games.lasting}
        self._adapters = {name: TypeAdapter[Any](kind) for name, kind in named}
        any_job: Any = Annotated[reduce(or_, jobs), Field(discriminator="job")]
        fields: Any = [("home", self._home), ("job", any_job | None, field(default=None))]
        self.station_kind: Any = make_dataclass("Station", fields, bases=(Station,), kw_only=True)
        self._station = TypeAdapter[Station](self.station_kind)

    def stream_of(self, event: object, game_id: str) -> str:
        if type(event) not in self._names:
            raise TypeError(f"{type(event).__name__} is in the events of no installed game.")
        own = self._streams.get(type(event))
        return own(event) if own else game_id

    def encode(self, event: object) -> tuple[str, str]:
        name = self._names[type(event)]
        return name, self._adapters[name].dump_json(event).decode()

    def decode(self, name: str, data: str) -> Any:
        """None for an event of a game that is not installed, which stays in the log unread."""
        if name in self._adapters:
            return self._adapters[name].validate_json(data)
        game, dot, _ = name.partition(".")
        if dot and game not in self._installed:
            return None
        raise KeyError(name)

    def new_station(self) -> Station:
        station: Station = self.station_kind(home=self._home())
        return station

    def encode_station(self, station: Station) -> str:
        return self._station.serializer.to_json(station).decode()

    def decode_station(self, data: str) -> Station:
        """The job of a game that is not installed is parked, until it is and the table is free."""
        stored = json.loads(data)
        parked, job = stored.setdefault("parked", {}), stored["job"]
        if job and job["job"] not in self.jobs:
            parked[job["job"]], stored["job"] = job, None
        station = self._station.validate_json(json.dumps(stored))
        back = next((kind for kind in parked if kind in self.jobs), None)
        if back and not (station.job or station.home.is_taken):
            stored["job"] = parked.pop(back)
            station = self._station.validate_json(json.dumps(stored))
        return station


@cache
def codec_for(games: Games) -> Codec:
    return Codec(games)


def _distinct(named: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, kind in named:
        if found.setdefault(name, kind) is not kind:
            raise CannotStart(
                "stored_name_taken",
                f"{kind.__module__} and {found[name].__module__} both store {name!r}; rename one.",
            )
    return found
