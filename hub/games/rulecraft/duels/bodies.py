"""A duel as a request gives it."""

from typing import Annotated, Self

from pydantic import Field

from hub.core.kit.colors import COLORS, Color
from hub.core.tables.sides import SIDES, Side
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.duel import Concession, Play
from hub.web.api.bodies import MAX_KEY, Body

MAX_CHIPS = 1000
MAX_ROUNDS = 100
Bid = dict[Color, Annotated[int, Field(ge=0, le=MAX_CHIPS)]]
Change = Annotated[int, Field(ge=-MAX_CHIPS, le=MAX_CHIPS)]


def _hand(counts: dict[Color, int]) -> Hand:
    return Hand(*(counts.get(color, 0) for color in COLORS))


class RoundBody(Body):
    """An illusion is a number of whites, or counts by colour."""

    a: Bid
    b: Bid
    illusion: dict[Side, Change | dict[Color, Change]] | None = None

    @classmethod
    def of(cls, plays: dict[Side, Play]) -> Self:
        a, b = (dict(plays[side].bid.items()) for side in SIDES)
        return cls(a=a, b=b, illusion={side: dict(plays[side].illusion.items()) for side in SIDES})

    def plays(self) -> dict[Side, Play]:
        return {"a": self._play("a", self.a), "b": self._play("b", self.b)}

    def _play(self, side: Side, bid: Bid) -> Play:
        change = (self.illusion or {}).get(side, 0)
        return Play(_hand(bid), Hand(white=change) if isinstance(change, int) else _hand(change))


class DuelBody(Body):
    """``a`` and ``b`` are captains. ``sides`` lists everyone on a side that is shared."""

    a: int
    b: int
    sides: dict[Side, Annotated[list[int], Field(max_length=100)]] = Field(default_factory=dict)
    rounds: list[RoundBody] = Field(max_length=MAX_ROUNDS)
    thief: int | None = None
    conceded: Concession | None = None
    patch: int | None = None
    key: str | None = Field(default=None, min_length=1, max_length=MAX_KEY)

    def players(self) -> dict[Side, list[int]]:
        captains: dict[Side, int] = {"a": self.a, "b": self.b}
        return {
            side: [captain, *(it for it in self.sides.get(side, []) if it != captain)]
            for side, captain in captains.items()
        }

    def plays(self) -> list[dict[Side, Play]]:
        return [played.plays() for played in self.rounds]
