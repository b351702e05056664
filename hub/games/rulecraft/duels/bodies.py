"""A duel as a request gives it."""

from collections import Counter
from typing import Annotated, Self

from pydantic import Field

from hub.core.kit.colors import COLORS, Color
from hub.core.tables.sides import SIDES, Side
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.duel import Concession, Play
from hub.games.rulecraft.rules.live_ruling import MAX_RULING
from hub.games.rulecraft.rules.trigger_checks import counter_name
from hub.web.api.bodies import MAX_KEY, Body
from hub.words import _, one_line

MAX_CHIPS = 1000
MAX_ROUNDS = 100
MAX_KINDS = 20
MAX_NOTE = 120
Count = Annotated[int, Field(ge=0, le=MAX_CHIPS)]
Bid = dict[Color, Count]
Change = Annotated[int, Field(ge=-MAX_CHIPS, le=MAX_CHIPS)]
Points = Annotated[int, Field(ge=-MAX_RULING, le=MAX_RULING)]
Items = Annotated[dict[str, Count], Field(max_length=MAX_KINDS)]


def each_item(counts: Items) -> tuple[str, ...]:
    return (*sorted(counter_name(it) for it in Counter(counts).elements()),)


def as_hand(counts: dict[Color, int]) -> Hand:
    return Hand(*(counts.get(color, 0) for color in COLORS))


class RulingBody(Body):
    """What a moderator adds to each score, and why."""

    a: Points = 0
    b: Points = 0
    note: str = ""

    def tidy_note(self) -> str | None:
        return one_line(self.note, _("note"), MAX_NOTE) if self.note.strip() else None


class RoundBody(Body):
    """An illusion is a number of whites, or counts by colour. `rolls` are real dice, for the
    first that the rules ask of a side; the hub rolls any that is null.
    """

    a: Bid
    b: Bid
    illusion: dict[Side, Change | dict[Color, Change]] | None = None
    items: dict[Side, Items] | None = None
    rolls: dict[Side, Annotated[list[int | None], Field(max_length=MAX_CHIPS)]] | None = None
    ruling: RulingBody | None = None

    @classmethod
    def of(cls, plays: dict[Side, Play]) -> Self:
        a, b = (dict(plays[side].bid.items()) for side in SIDES)
        note = plays["a"].note or plays["b"].note or ""
        ruling = RulingBody(a=plays["a"].ruling, b=plays["b"].ruling, note=note)
        return cls(
            a=a,
            b=b,
            illusion={side: dict(plays[side].illusion.items()) for side in SIDES},
            items={side: dict(Counter(plays[side].items)) for side in SIDES},
            ruling=None if ruling == RulingBody() else ruling,
        )

    def plays(self) -> dict[Side, Play]:
        return {"a": self._play("a", self.a), "b": self._play("b", self.b)}

    def _play(self, side: Side, bid: Bid) -> Play:
        change = (self.illusion or {}).get(side, 0)
        counts, ruling = (self.items or {}).get(side, {}), self.ruling or RulingBody()
        return Play(
            as_hand(bid),
            Hand(white=change) if isinstance(change, int) else as_hand(change),
            items=each_item(counts),
            rolls=(*(self.rolls or {}).get(side, ()),),
            ruling=getattr(ruling, side),
            note=ruling.tidy_note(),
        )


class DuelBody(Body):
    """``a`` and ``b`` are captains. ``sides`` lists everyone on a side that is shared."""

    a: int
    b: int
    sides: dict[Side, Annotated[list[int], Field(max_length=100)]] = Field(default_factory=dict)
    rounds: list[RoundBody] = Field(max_length=MAX_ROUNDS)
    thief: int | None = None
    conceded: Concession | None = None
    declared: Side | None = None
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
