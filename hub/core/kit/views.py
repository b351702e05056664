"""The kit's tags and totals."""

from collections import Counter
from collections.abc import Iterable

from hub.core.kit.colors import Color
from hub.core.kit.jobs import Counting
from hub.core.kit.piles import PILES, item_in, place, so_many
from hub.core.kit.state import Kit
from hub.core.kit.tags import VIRTUAL_TABLE, Tag, TagKind
from hub.core.room import Room
from hub.view import View
from hub.words import listed


class EnrolledTag(View):
    """A badge has a `number`, and a `player` while it is worn."""

    uid: str
    kind: TagKind
    color: Color | None
    card: str | None
    item: str | None
    number: int | None
    player: int | None


def enrolled_tag(room: Room, tag: Tag) -> EnrolledTag:
    return EnrolledTag(
        uid=tag.uid,
        kind=tag.kind,
        color=tag.color,
        card=tag.card,
        item=tag.item,
        number=room.kit.numbers.get(tag.uid),
        player=room.people.badges.get(tag.uid),
    )


class KitTotals(View):
    """`missing` is null until there has been a count. Cards and items are counted apart."""

    enrolled: dict[str, int]
    missing: dict[str, int] | None
    missing_badges: list[int]
    cards: dict[str, int]
    missing_cards: dict[str, int]
    items: dict[str, int]
    missing_items: dict[str, int]


def totals(kit: Kit) -> KitTotals:
    enrolled, lost = kit.piles, kit.missing
    missing = Counter(it.pile for it in lost)
    return KitTotals(
        enrolled={pile: enrolled[pile] for pile in PILES},
        missing=None if kit.uncounted is None else {pile: missing[pile] for pile in PILES},
        missing_badges=sorted(kit.numbers[it.uid] for it in lost if it.kind == "badge"),
        cards=_cards(enrolled),
        missing_cards=_cards(missing),
        items=_items(enrolled),
        missing_items=_items(missing),
    )


def _cards(piles: Counter[str]) -> dict[str, int]:
    faces = (it for it in piles if it not in PILES and not item_in(it))
    return {face: piles[face] for face in sorted(faces, key=place)}


def _items(piles: Counter[str]) -> dict[str, int]:
    return {item: piles[pile] for pile in sorted(piles) if (item := item_in(pile))}


def items_on_offer(room: Room) -> list[str]:
    """Those in force, and then any others that the kit has tags for."""
    return [*dict.fromkeys([*room.games.host.items(room), *_items(room.kit.piles)])]


def real_tables(room: Room) -> list[str]:
    return [name for name in room.tables if name != VIRTUAL_TABLE]


def lost(room: Room) -> list[Tag]:
    """What a finished count did not find, less the badges that players are wearing."""
    if any(isinstance(it.job, Counting) for it in room.stations.values()):
        return []
    return [tag for tag in room.kit.missing if tag.uid not in room.people.badges]


def in_words(tags: Iterable[Tag | None]) -> str:
    counts = Counter(tag.pile for tag in tags if tag)
    return listed(so_many(it, counts[it]) for it in sorted(counts, key=place))
