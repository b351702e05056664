"""Replies about the game as a whole."""

from typing import Any, Literal

from hub.games.rulecraft.rules.timings import Timings
from hub.games.rulecraft.standings.timeline import Phase
from hub.openapi.replies.common import OfAClass, Reply


class Game(Reply):
    id: str
    phase: Phase
    patch: int
    clock_ms: int
    ms_left: int
    timings: Timings


class Standing(OfAClass):
    name: str
    level: int


class Standings(Reply):
    """`duels` leaves out void and held ones."""

    phase: Phase
    patch: int
    duels: int
    players: list[Standing]


class Evenness(Reply):
    top_levels: dict[str, int]
    level_gap: int
    class_sizes: dict[str, int]
    fair_share: dict[Literal["min", "max"], int]


class Verdict(Evenness):
    champions: dict[str, list[int]]
    moderators_win: bool


class Alert(Reply):
    id: int
    text: str


class ListedGame(Reply):
    """`title` is null until the game is archived."""

    number: int
    title: str | None
    players: int
    duels: int
    archived: bool


class Export(Reply):
    """docs/debrief.md describes the parts. `debrief` is null until the game has ended."""

    version: int
    game: dict[str, Any]
    players: list[dict[str, Any]]
    duels: list[dict[str, Any]]
    debrief: dict[str, Any] | None
