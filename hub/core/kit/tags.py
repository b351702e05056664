"""What a tag can be."""

from dataclasses import dataclass
from typing import Literal

from hub.core.kit import piles
from hub.core.kit.colors import Color
from hub.words import _

TagKind = Literal["chip", "badge", "referee", "card", "item"]

VIRTUAL_TABLE = "virtual"
# No maker has the code FE, so no real tag begins like this.
VIRTUAL_PREFIX = "FE:56:49:52:54:00:"
# Virtual badges are numbered above this, so that a rehearsal uses up no real number.
MAX_BADGE_NUMBER = 9000


@dataclass(frozen=True, slots=True)
class Tag:
    """``card`` is the face that is printed on a card. ``item`` names what an item stands for."""

    uid: str
    kind: TagKind
    color: Color | None = None
    card: str | None = None
    item: str | None = None

    @classmethod
    def of(cls, uid: str, pile: str) -> "Tag":
        match pile:
            case "badge" | "referee":
                return cls(uid, pile)
            case "red" | "white" | "blue":
                return cls(uid, "chip", pile)
            case _ if item := piles.item_in(pile):
                return cls(uid, "item", item=item)
            case _:
                return cls(uid, "card", card=pile)

    @property
    def pile(self) -> str:
        if self.item:
            return piles.ITEM + self.item
        return self.color or self.card or ("badge" if self.kind == "badge" else "referee")

    def __str__(self) -> str:
        return _("badge tag") if self.kind == "badge" else piles.noun(self.pile)


def is_virtual(uid: str) -> bool:
    return uid.startswith(VIRTUAL_PREFIX)
