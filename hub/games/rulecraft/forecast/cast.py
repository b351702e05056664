"""What a run needs to know of the whole room, kept up to date one player at a time.

A duel must seldom look through everyone, or a forecast's cost would grow with the room's square.
"""

from collections.abc import Iterable
from random import Random

from hub.games.rulecraft.rules.blocks import Permission
from hub.games.rulecraft.rules.duel import Character, Party, is_about
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.sheet import Sheet
from hub.games.rulecraft.standings.tally import character_of, top_level

_MAY_PICKPOCKET = Permission("pickpocket")
THIEVES_ASKED = 8  # At random, before it looks through them all.


class Cast:
    """Under one ruleset. Tell it of each change to a level or a class."""

    def __init__(self, sheets: dict[int, Sheet], ruleset: Ruleset) -> None:
        self._sheets, self._ruleset = sheets, ruleset
        self._grants = [it.who for it in ruleset.sentences if it.effect == _MAY_PICKPOCKET]
        self.characters: dict[int, Character] = {}
        self._top, self._leaders = top_level(sheets.values()), set[int]()
        self._thieves: list[int] = []
        self._is_thief: dict[int, bool] = dict.fromkeys(sheets, False)
        self._levels: dict[str, dict[int, int]] = {}  # By class, how many contenders have each.
        self._recast(sheets)

    def changed(self, players: Iterable[int]) -> None:
        players, top = {*players}, self._top
        for player in players:
            sheet = self._sheets[player]
            if sheet.level < self._top and player in self._leaders:
                self._top = top_level(self._sheets.values())  # Anyone may lead now.
                self._recast(self._sheets)
                return
            if sheet.level > top and not sheet.is_boss:
                top = sheet.level
        if top > self._top:
            self._top, players = top, players | self._leaders
        self._recast(players)

    def free_thief(self, busy: Party, rng: Random) -> Character | None:
        """Anyone with a chip who may pickpocket, but for those who are busy."""
        thieves, sheets, duelling = self._thieves, self._sheets, [it.id for it in busy]
        for _ in range(THIEVES_ASKED) if thieves else ():
            thief = thieves[int(rng.random() * len(thieves))]
            if sheets[thief].stash_balance > 0 and thief not in duelling:
                return self.characters[thief]
        free = [it for it in thieves if sheets[it].stash_balance > 0 and it not in duelling]
        return self.characters[free[int(rng.random() * len(free))]] if free else None

    def strength(self, klass: str) -> tuple[int, int]:
        """The top level among its contenders, and how many they are."""
        levels = {level: n for level, n in self._levels.get(klass, {}).items() if n}
        return max(levels, default=0), sum(levels.values())

    def _recast(self, players: Iterable[int]) -> None:
        for player in players:
            old, sheet = self.characters.get(player), self._sheets[player]
            self.characters[player] = new = character_of(sheet, self._ruleset, self._top)
            if new.leader:
                self._leaders.add(player)
            else:
                self._leaders.discard(player)
            if sheet.contends:
                levels = self._levels.setdefault(new.klass, {})
                levels[new.level] = levels.get(new.level, 0) + 1
                if old:
                    self._levels[old.klass][old.level] -= 1
            is_thief = any(is_about(who, new) for who in self._grants)
            if is_thief != self._is_thief[player]:
                self._is_thief[player] = is_thief
                (self._thieves.append if is_thief else self._thieves.remove)(player)
