"""Rulings on duels under way. The names of these classes and their fields are stored."""

from dataclasses import dataclass

from hub.core.tables.sides import Side
from hub.games.rulecraft.rules.live_ruling import LiveRuling


@dataclass(frozen=True)
class RulingMade:
    """On a table's ``number``-th duel, or with no ``table`` on the challenge of that number.

    With no ``ruling``, those made so far on that round are withdrawn. A table stores what stands
    with the rest of its duel, and a challenge folds it from these.
    """

    table: str | None
    number: int
    round: int
    sides: dict[Side, tuple[int, ...]]
    ruling: LiveRuling | None
