"""Who did it. The log stores a code, with any value after a space: "table t1"."""

from typing import NamedTuple, Self

from hub.core.tables.labels import table_label
from hub.games.rulecraft.activity.names import label
from hub.games.rulecraft.game import Game
from hub.words import N_, _

ALONE = {
    "moderator": N_("A moderator"),
    "player": N_("A player"),
    "hub": N_("The hub"),
    "clock": N_("The clock"),
    "forecast": N_("Forecast"),
    "virtual table": N_("Virtual table"),
}
WITH_A_NAME = {
    "moderator": N_("Moderator %(name)s"),
    "student": N_("Student moderator %(name)s"),
    "table": N_("Table %(name)s"),
}


class Actor(NamedTuple):
    code: str
    value: str = ""

    @classmethod
    def parse(cls, stored: str) -> Self:
        code, *value = stored.split(" ", 1)
        return cls(code, *value) if code in ("player", *WITH_A_NAME) else cls(stored)

    @property
    def player(self) -> int | None:
        """Whose phone it was, if it was a known one."""
        return int(self.value) if self.code == "player" and self.value.isdecimal() else None

    def words(self, game: Game) -> str:
        if self.player is not None:
            return label(game, self.player)
        if self.value and self.code in WITH_A_NAME:
            name = table_label(self.value) if self.code == "table" else self.value
            return _(WITH_A_NAME[self.code], name=name)
        # Another game may have actors of its own.
        return _(ALONE[self.code]) if self.code in ALONE else self.code[:1].upper() + self.code[1:]
