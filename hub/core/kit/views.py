"""The kit's tags and totals."""

from collections import Counter

from hub.core.kit.colors import Color
from hub.core.kit.piles import PILES, place
from hub.core.kit.state import Kit
from hub.core.kit.tags import VIRTUAL_TABLE, Tag, TagKind
from hub.core.room import Room
from hub.view import View


class EnrolledTag(View):
    """A badge has a `number`, and a `player` while it is worn."""

    uid: str
    kind: TagKind
    color: Color | None
    card: str | None
    number: int | None
    player: int | None


def enrolled_tag(room: Room, tag: Tag) -> EnrolledTag:
    return EnrolledTag(
        uid=tag.uid,
        kind=tag.kind,
        color=tag.color,
        card=tag.card,
        number=room.kit.numbers.get(tag.uid),
        player=room.people.badges.get(tag.uid),
    )


class KitTotals(View):
    """`missing` is null until there has been a count. Cards are counted apart, by face."""

    enrolled: dict[str, int]
    missing: dict[str, int] | None
    missing_badges: list[int]
    cards: dict[str, int]
    missing_cards: dict[str, int]


def totals(kit: Kit) -> KitTotals:
    enrolled, lost = kit.piles, kit.missing
    missing = Counter(it.pile for it in lost)
    return KitTotals(
        enrolled={pile: enrolled[pile] for pile in PILES},
        missing=None if kit.uncounted is None else {pile: missing[pile] for pile in PILES},
        missing_badges=sorted(kit.numbers[it.uid] for it in lost if it.kind == "badge"),
        cards=_cards(enrolled),
        missing_cards=_cards(missing),
    )


def _cards(piles: Counter[str]) -> dict[str, int]:
    return {face: piles[face] for face in sorted(piles.keys() - PILES.keys(), key=place)}


def real_tables(room: Room) -> list[str]:
    return [name for name in room.tables if name != VIRTUAL_TABLE]
