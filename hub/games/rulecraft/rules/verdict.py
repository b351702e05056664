"""Who wins as things stand: a champion for each class, and perhaps the moderators."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from hub.games.rulecraft.rules.sheet import Sheet


@dataclass(frozen=True)
class ClassResult:
    players: int
    top_level: int
    champions: list[int]


@dataclass(frozen=True)
class Verdict:
    """``fair_share`` is the class sizes that count as even."""

    classes: dict[str, ClassResult]
    fair_share: range

    @property
    def level_gap(self) -> int:
        tops = [result.top_level for result in self.classes.values()]
        return max(tops) - min(tops)

    @property
    def uneven_classes(self) -> list[str]:
        sizes = {name: result.players for name, result in self.classes.items()}
        return [name for name, size in sizes.items() if size not in self.fair_share]

    @property
    def moderators_win(self) -> bool:
        return not self.level_gap and not self.uneven_classes


def judge(sheets: Iterable[Sheet], class_names: Iterable[str]) -> Verdict:
    contenders = [sheet for sheet in sheets if sheet.contends]
    classes = {}
    for name in class_names:
        members = [sheet for sheet in contenders if sheet.klass == name]
        top = max((sheet.level for sheet in members), default=0)
        champions = [sheet.id for sheet in members if sheet.level == top]
        classes[name] = ClassResult(len(members), top, champions)
    even = Fraction(len(contenders), len(classes))
    slack = max(Fraction(1), Fraction(len(contenders), 20))
    # An empty class is never a fair share, however few are playing.
    return Verdict(classes, range(max(1, math.ceil(even - slack)), math.floor(even + slack) + 1))
