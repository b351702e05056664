"""What anyone in the room can read off the hub's pages at one moment."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from hub.core.people.state import Person
from hub.games.rulecraft.bots.client import HubClient
from hub.games.rulecraft.rules import sheet as rules
from hub.games.rulecraft.rules.duel import Character
from hub.games.rulecraft.rules.engine.books import Books
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.timings import Timings

# A player as the API lists them.
Sheet = dict[str, Any]


def character_of(sheet: Sheet) -> Character:
    return Character(*(sheet[key] for key in ("id", "class", "level", "team", "leader", "boss")))


def _for_the_rules(sheet: Sheet) -> rules.Sheet:
    return rules.Sheet(
        Person(sheet["id"], sheet["name"]),
        sheet["class"],
        sheet["stash_estimate"],
        plays_as_moderator=sheet["moderator"],
        is_boss=sheet["boss"],
        team=sheet["team"],
        level=sheet["level"],
        wins=sheet["wins"],
        box=[rules.NAMELESS] * sheet["progress"],
        left=sheet["left"],
        counters=sheet["counters"],
    )


@dataclass(frozen=True)
class News:
    """``counters`` are the shared ones."""

    clock_ms: int
    ruleset: Ruleset
    timings: Timings
    sheets: dict[int, Sheet]
    ms_left: int
    counters: dict[str, int]

    @classmethod
    def read(cls, hub: HubClient) -> "News":
        sheets = {sheet["id"]: sheet for sheet in hub.get("players")}
        game = hub.game()  # Second, so that its rules have every class on a sheet.
        ruleset = hub.ruleset(game["patch"]).at(game["clock_ms"])
        timings = Timings(**game["timings"])
        return cls(game["clock_ms"], ruleset, timings, sheets, game["ms_left"], game["counters"])

    @cached_property
    def books(self) -> Books:
        """Without streaks, uses or past opponents. The hub has the last word on those."""
        return Books(
            {key: _for_the_rules(it) for key, it in self.sheets.items()},
            {key: character_of(it) for key, it in self.sheets.items()},
            rules.Memory(counters=self.counters),
            self.clock_ms,
            self.ms_left,
        )

    @property
    def contenders(self) -> list[Character]:
        """Everyone who plays for a title."""
        return [character_of(sheet) for sheet in self.sheets.values() if not sheet["moderator"]]
