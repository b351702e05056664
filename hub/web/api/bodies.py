"""Reading a request's JSON body, and the bodies of the game in play."""

from typing import Annotated, Any, TypeVar

from flask import request
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from hub.core.kit.tags import Face, TagKind
from hub.errors import Invalid
from hub.games.rulecraft.rules.chips import COLORS, Color, Hand
from hub.games.rulecraft.rules.duel import Concession, Play, Side
from table_node.messages import Uid, explain

MAX_CHIPS = 1000
MAX_ROUNDS = 100
MAX_KEY = 100


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


class Body(BaseModel):
    model_config = ConfigDict(strict=True)


B = TypeVar("B", bound=Body)


def body(model: type[B]) -> B:
    try:
        return model.model_validate_json(request.get_data() or b"{}")
    except ValidationError as error:
        raise Invalid(f"The request is wrong ({explain(error)}); correct it and resend.") from None


class TagBody(Body):
    uid: Uid
    kind: Annotated[TagKind, BeforeValidator(_lower)]
    color: Annotated[Color | None, BeforeValidator(_lower)] = None
    card: Annotated[Face | None, BeforeValidator(_lower)] = None


class TagsBody(Body):
    tags: list[TagBody]
    replace: bool = False


class PlayerBody(Body):
    name: str
    klass: str = Field(alias="class")
    badge: Uid | None = None
    badge_number: int | None = None
    moderator: bool = False
    boss: bool = False


class BadgeBody(Body):
    """One or the other."""

    uid: Uid | None = None
    number: int | None = None


class NameBody(Body):
    name: str


class AdmitBody(Body):
    klass: str = Field(alias="class")


class RecastBody(Body):
    klass: str | None = Field(default=None, alias="class")
    moderator: bool | None = None


class TimingsBody(Body):
    timings: dict[str, float]


Bid = dict[Color, Annotated[int, Field(ge=0, le=MAX_CHIPS)]]


Change = Annotated[int, Field(ge=-MAX_CHIPS, le=MAX_CHIPS)]


def _hand(counts: dict[Color, int]) -> Hand:
    return Hand(*(counts.get(color, 0) for color in COLORS))


class RoundBody(Body):
    """An illusion is a number of whites, or counts by colour."""

    a: Bid
    b: Bid
    illusion: dict[Side, Change | dict[Color, Change]] | None = None

    def plays(self) -> dict[Side, Play]:
        return {"a": self._play("a", self.a), "b": self._play("b", self.b)}

    def _play(self, side: Side, bid: Bid) -> Play:
        change = (self.illusion or {}).get(side, 0)
        return Play(_hand(bid), Hand(white=change) if isinstance(change, int) else _hand(change))


class DuelBody(Body):
    """``a`` and ``b`` are captains. ``sides`` lists everyone on a side that is shared."""

    a: int
    b: int
    sides: dict[Side, Annotated[list[int], Field(max_length=100)]] = {}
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
