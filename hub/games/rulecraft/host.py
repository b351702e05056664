"""World of Rulecraft as the room's own game, and how it reports itself."""

from collections.abc import Iterable
from dataclasses import asdict

from hub.core.plugins import Host
from hub.core.room import Room
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.patching.events import RulesPublished
from hub.games.rulecraft.projector.feed import Reporter
from hub.games.rulecraft.readiness.checks import readiness
from hub.games.rulecraft.rules.ruleset import BASE_RULES
from hub.games.rulecraft.standings.timeline import Conditions
from hub.games.rulecraft.stashes import banker
from hub.games.rulecraft.table.duel_table import DuelTable
from hub.games.rulecraft.ways.commands import is_to_be_asked
from hub.messages import Message
from hub.web import network
from hub.web.context import hub
from hub.words import count, minutes_and_seconds


class Rulecraft(Host):
    table = DuelTable

    def open(self, room: Room) -> None:
        room.record(RulesPublished(BASE_RULES))

    def is_opened(self, room: Room) -> bool:
        return bool(room[Game].rulesets)

    def runs_clock(self, room: Room) -> bool:
        return room[Game].clock_runs

    def patch(self, room: Room) -> int:
        return room[Game].ruleset.number

    def news(self, room: Room) -> object:
        return room[Game].phase, room[Game].progress.paused, self.patch(room)

    def conditions(self, room: Room) -> Conditions:
        return room[Game].conditions(room.clock.ms)

    def played(self, room: Room) -> int:
        return room[Game].duels_counted

    def reporter(self, room: Room) -> Reporter:
        return Reporter(room)

    def home(self, room: Room) -> str:
        if is_to_be_asked(room):
            return "/room"
        return "/ready" if room.kit.way and room[Game].phase == "setup" else "/console"

    def in_full(self, room: Room, event: object) -> Iterable[object]:
        for it in banker.with_moves(room[Game], event):
            yield room.alerts.new(it) if isinstance(it, Message) else it

    def players(self, room: Room) -> int:
        return len(room[Game].contenders)

    def items(self, room: Room) -> list[str]:
        return room[Game].ruleset.at(room.clock.ms).items


def summary(room: Room) -> str:
    game, clock = room[Game], minutes_and_seconds(room.clock.ms)
    phase = "not started" if game.phase == "setup" else f"{game.phase} at {clock}"
    return f"{phase}: {count(len(game.contenders), 'player')}, {count(game.duels_counted, 'duel')}"


def report(room: Room) -> dict[str, dict[str, object]]:
    game = room[Game]
    settings = {
        "number": room.game_number,
        "phase": game.phase,
        "patch": game.ruleset.number,
        "clock_ms": room.clock.ms,
        "players": len(game.contenders),
        "duels": game.duels_counted,
        "timings": game.timings,
    }
    ready = readiness(room, hub().floor, network.as_it_stands())
    return {"settings": {"game": settings}, "readiness": asdict(ready)}
