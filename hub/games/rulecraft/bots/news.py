"""What anyone in the room can read off the hub's pages at one moment."""

from dataclasses import dataclass
from typing import Any

from hub.games.rulecraft.bots.client import HubClient
from hub.games.rulecraft.rules.duel import Character
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.timings import Timings

# A player as the API lists them.
Sheet = dict[str, Any]


def character_of(sheet: Sheet) -> Character:
    return Character(*(sheet[key] for key in ("id", "class", "level", "team", "leader", "boss")))


@dataclass(frozen=True)
class News:
    clock_ms: int
    ruleset: Ruleset
    timings: Timings
    sheets: dict[int, Sheet]

    @classmethod
    def read(cls, hub: HubClient) -> "News":
        sheets = {sheet["id"]: sheet for sheet in hub.get("players")}
        game = hub.game()  # Second, so that its rules have every class on a sheet.
        ruleset = hub.ruleset(game["patch"]).at(game["clock_ms"])
        return cls(game["clock_ms"], ruleset, Timings(**game["timings"]), sheets)

    @property
    def contenders(self) -> list[Character]:
        """Everyone who plays for a title."""
        return [character_of(sheet) for sheet in self.sheets.values() if not sheet["moderator"]]
