"""What a run needs to know of the whole room, kept up to date one player at a time.

A duel must never look through everyone, or a forecast's cost would grow with the room's square.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable
from random import Random

from hub.games.rulecraft.rules.blocks import Permission
from hub.games.rulecraft.rules.duel import Character, Party
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.sentences import is_about
from hub.games.rulecraft.rules.sheet import Sheet
from hub.games.rulecraft.standings.tally import characters_of

_MAY_PICKPOCKET = Permission("pickpocket")

# The number of a rule that lets someone pickpocket, and their id.
_Licence = tuple[int, int]


class Cast:
    """Under one ruleset. Tell it of each change to a sheet."""

    def __init__(self, sheets: dict[int, Sheet], ruleset: Ruleset) -> None:
        self._sheets, self._ruleset = sheets, ruleset
        self._grants = [it.who for it in ruleset.sentences if it.effect == _MAY_PICKPOCKET]
        self.characters: dict[int, Character] = {}
        self._leaders: dict[int, Sheet] = {}
        self._levels: dict[str, Counter[int]] = defaultdict(Counter)
        self._licences: dict[int, list[_Licence]] = {}  # By player.
        self._thieves: list[_Licence] = []  # Of those who have a chip, in order.
        self._listed: set[_Licence] = set()  # The same.
        self._recast(sheets)

    def changed(self, players: Iterable[int]) -> None:
        """Their levels or classes."""
        sheets = {it: self._sheets[it] for it in players}
        if any(
            it.level < self.characters[it.id].level and it.id in self._leaders
            for it in sheets.values()
        ):
            self._recast(self._sheets)  # Anyone may lead now.
            return
        # Who leads depends on the others, for whom any one leader can stand until passed.
        leader = next(iter(self._leaders.values()))
        if any(it.level > self.characters[leader.id].level for it in sheets.values()):
            sheets |= self._leaders
        self._recast(sheets | {leader.id: leader})

    def chips_moved(self, players: Iterable[int]) -> None:
        for player in players:
            for licence in self._licences[player]:
                self._list(licence, self._sheets[player].stash_balance > 0)

    def free_thief(self, busy: Party, rng: Random) -> Character | None:
        """Anyone with a chip who may pickpocket, but for those who are busy."""
        licences = (licence for it in busy for licence in self._licences[it.id])
        gaps = sorted(at for at, listed in map(self._place_of, licences) if listed)
        if not (free := len(self._thieves) - len(gaps)):
            return None
        return self.characters[self._thieves[skipping(gaps, rng.randrange(free))][1]]

    def strength(self, klass: str) -> tuple[int, int]:
        """The top level among its contenders, and how many they are."""
        levels = +self._levels[klass]
        return max(levels, default=0), levels.total()

    def _recast(self, sheets: dict[int, Sheet]) -> None:
        for player, new in characters_of(sheets, self._ruleset).items():
            old, sheet = self.characters.get(player), sheets[player]
            if new is old:
                continue
            self.characters[player] = new
            if new.leader:
                self._leaders[player] = sheet
            else:
                self._leaders.pop(player, None)
            if sheet.contends:
                self._levels[new.klass][new.level] += 1
                if old:
                    self._levels[old.klass][old.level] -= 1
            for licence in self._licences.get(player, ()):
                self._list(licence, False)
            grants = enumerate(self._grants)
            self._licences[player] = [(n, player) for n, who in grants if is_about(who, new)]
            self.chips_moved([player])

    def _place_of(self, licence: _Licence) -> tuple[int, bool]:
        at = bisect_left(self._thieves, licence)
        return at, licence in self._listed

    def _list(self, licence: _Licence, wanted: bool) -> None:
        if (licence in self._listed) != wanted:
            at, listed = self._place_of(licence)
            self._thieves[at : at + listed] = [licence] * wanted
            self._listed ^= {licence}


def skipping(gaps: Iterable[int], index: int) -> int:
    """Where an item is in a list, given its index once the ascending ``gaps`` are taken out."""
    for gap in gaps:
        index += index >= gap
    return index
