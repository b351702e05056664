"""What a tag can be."""

from dataclasses import dataclass
from typing import Literal

from hub.core.kit.colors import Color
from hub.games.wiki.rules.cards import CARDS, ROLES, Card, Role

TagKind = Literal["chip", "badge", "referee", "card"]
# What is printed on a tagged card of the wiki game.
Face = Literal[Card, Role]
# The piles that a box of tags sorts into: chips by colour, two other kinds, and cards by face.
Pile = Literal["red", "white", "blue", "badge", "referee", Face]
PILES: dict[Pile, str] = {
    "red": "red chip",
    "white": "white chip",
    "blue": "blue chip",
    "badge": "badge",
    "referee": "referee tag",
}
FACES: dict[Face, str] = {
    **{card: it.title for card, it in CARDS.items()},
    **{role: it.title for role, it in ROLES.items()},
}
NOUNS: dict[Pile, str] = PILES | {face: f"{title} card" for face, title in FACES.items()}

VIRTUAL_TABLE = "virtual"
# No maker has the code FE, so no real tag begins like this.
VIRTUAL_PREFIX = "FE:56:49:52:54:00:"
# Virtual badges are numbered above this, so that a rehearsal uses up no real number.
MAX_BADGE_NUMBER = 9000


@dataclass(frozen=True, slots=True)
class Tag:
    uid: str
    kind: TagKind
    color: Color | None = None
    card: Face | None = None

    @classmethod
    def of(cls, uid: str, pile: Pile) -> "Tag":
        match pile:
            case "badge" | "referee":
                return cls(uid, pile)
            case "red" | "white" | "blue":
                return cls(uid, "chip", pile)
            case _:
                return cls(uid, "card", card=pile)

    @property
    def pile(self) -> Pile:
        return self.color or self.card or ("badge" if self.kind == "badge" else "referee")

    @property
    def playable(self) -> Card | None:
        return next((card for card in CARDS if card == self.card), None)

    @property
    def role(self) -> Role | None:
        return next((role for role in ROLES if role == self.card), None)

    def __str__(self) -> str:
        return NOUNS[self.pile] if self.color or self.card else f"{self.kind} tag"


def is_virtual(uid: str) -> bool:
    return uid.startswith(VIRTUAL_PREFIX)
