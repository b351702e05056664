"""The kit as a spreadsheet, to keep or to carry to another hub.

Its headings and values are a format, the same in every language.
"""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass

from hub.core.kit.decks import Deck
from hub.core.kit.events import TagsEnrolled
from hub.core.kit.piles import ITEM, MAX_ITEM_NAME, PILES, item_name, noun, place
from hub.core.kit.state import Kit
from hub.core.kit.tags import MAX_BADGE_NUMBER, Tag, is_virtual
from hub.core.spreadsheets.lookalikes import as_typed
from hub.core.spreadsheets.numbers import whole_number
from hub.core.spreadsheets.reading import read_sheets
from hub.core.spreadsheets.rows import Row
from hub.core.spreadsheets.writing import csv_bytes
from hub.errors import Invalid
from hub.words import _, listed
from table_node.messages import parse_uid

HEADER = ("uid", "kind", "color", "number", "card")
# Only a kit that has items is saved with this column, and only an item's row is read from it.
ITEM_COLUMN = "item"
SYNONYMS = {"colour": "color"}
# A spreadsheet takes 04:12:33:45 for a time and 041233E5 for a number. This keeps both text.
UID_MARK = "uid "


@dataclass(frozen=True)
class Entry:
    row: int
    tag: Tag
    number: int | None


def export(tags: Sequence[Tag], numbers: Mapping[str, int]) -> bytes:
    tags = sorted(tags, key=lambda it: (place(it.pile), numbers.get(it.uid, 0)))
    rows = [(UID_MARK + it.uid, it.kind, it.color, numbers.get(it.uid), it.card) for it in tags]
    if not any(it.item for it in tags):
        return csv_bytes(HEADER, rows)
    named = [(*row, it.item) for row, it in zip(rows, tags, strict=True)]
    return csv_bytes((*HEADER, ITEM_COLUMN), named)


def read(raw: bytes, decks: Sequence[Deck]) -> list[Entry]:
    """Every sheet that has a header counts. Rows above one are a title."""
    faces = {face: title for deck in decks for face, title in deck.faces.items()}
    entries = [it for sheet in read_sheets(raw) for it in _sheet(sheet, faces)]
    if not entries:
        raise Invalid(
            "no_tags_in_file",
            _(
                "That file lists no tags under the headings uid and kind; "
                "export a kit to see the form."
            ),
        )
    return [it for it in entries if not is_virtual(it.tag.uid)]


def load(kit: Kit, entries: list[Entry], worn: Container[str], replace: bool) -> TagsEnrolled:
    """What the file changes. Only with ``replace`` may that be a tag which the kit knows."""
    first: dict[str, Entry] = {}
    holders = {number: uid for uid, number in kit.numbers.items()}
    for it in entries:
        uid, where = it.tag.uid, {"row": it.row, "uid": it.tag.uid}
        earlier = first.setdefault(uid, it)
        if (earlier.tag, earlier.number) != (it.tag, it.number):
            raise Invalid(
                "tag_listed_twice",
                _(
                    "Row %(row)s: tag %(uid)s is listed differently in row %(other)s; keep one.",
                    other=earlier.row,
                    **where,
                ),
            )
        known = kit.tags.get(uid, it.tag)
        if known != it.tag and uid in worn:
            raise Invalid(
                "badge_worn",
                _(
                    "Row %(row)s: tag %(uid)s is a player's badge; "
                    "take it back first, or delete the row.",
                    **where,
                ),
            )
        if known != it.tag and not replace:
            raise Invalid(
                "tag_enrolled_otherwise",
                _(
                    "Row %(row)s: tag %(uid)s is a %(known)s here, not a %(given)s; "
                    "correct the row, or let the file overrule the kit.",
                    known=noun(known.pile),
                    given=noun(it.tag.pile),
                    **where,
                ),
            )
        if it.number and kit.numbers.get(uid, it.number) != it.number:
            raise Invalid(
                "badge_numbered_otherwise",
                _(
                    "Row %(row)s: tag %(uid)s is badge %(known)s here, not %(given)s; "
                    "empty that cell.",
                    known=kit.numbers[uid],
                    given=it.number,
                    **where,
                ),
            )
        if it.number and holders.setdefault(it.number, uid) != uid:
            raise Invalid(
                "badge_number_taken",
                _(
                    "Row %(row)s: tag %(uid)s is numbered %(number)s, as tag %(other)s is; "
                    "empty that cell, and it gets a new number.",
                    number=it.number,
                    other=holders[it.number],
                    **where,
                ),
            )
    new = [it for uid, it in first.items() if kit.tags.get(uid) != it.tag]
    numbers = {it.tag.uid: it.number for it in new if it.number}
    return TagsEnrolled(tuple(it.tag for it in new), numbers=numbers)


def _sheet(rows: list[Row], faces: dict[str, str]) -> Iterator[Entry]:
    header: list[str] = []
    for row in rows:
        names = [SYNONYMS.get(cell.lower(), cell.lower()) for cell in row.cells]
        if "uid" in names and "kind" in names:
            if twice := [name for name in HEADER if names.count(name) > 1]:
                raise Invalid(
                    "column_twice",
                    _(
                        "Row %(row)s has two columns named %(name)s; keep one.",
                        row=row.number,
                        name=twice[0],
                    ),
                )
            header = names
        elif header:
            yield _entry(row.number, dict(zip(header, row.cells, strict=False)), faces)


def _entry(row: int, cells: dict[str, str], faces: dict[str, str]) -> Entry:
    uid, kind, color, number, card = (cells.get(name, "") for name in HEADER)
    is_card = kind.lower() == "card" and not color
    uid = _uid(row, uid)
    if kind.lower() == "item" and not color:
        tag = Tag.of(uid, ITEM + _item(row, cells.get(ITEM_COLUMN, "")))
    else:
        tag = Tag.of(uid, _face(row, card, faces) if is_card else _pile(row, kind, color))
    if card and not is_card:
        raise Invalid(
            "bad_tag_card",
            _(
                "Row %(row)s: a %(tag)s names the card %(card)r; only cards do.",
                row=row,
                tag=tag,
                card=card[:40],
            ),
        )
    if number and tag.kind != "badge":
        raise Invalid(
            "bad_tag_number",
            _(
                "Row %(row)s: a %(tag)s has the number %(number)r; only badges take one.",
                row=row,
                tag=tag,
                number=number[:40],
            ),
        )
    return Entry(row, tag, _number(row, number) if number else None)


def _uid(row: int, cell: str) -> str:
    if re.fullmatch(r"\d+([.,]\d+)?([eE]\+?\d+)?", cell) and not cell.startswith("0"):
        # Any zeros in front are gone, and what is left may still have the length of a UID.
        raise Invalid(
            "uid_looks_like_number",
            _(
                "Row %(row)s: a spreadsheet may have changed %(cell)r, which looks like a number; "
                "write it like uid 04:A1:B2:C3.",
                row=row,
                cell=cell[:40],
            ),
        )
    bare = re.sub(r"^uid\s*", "", cell, flags=re.IGNORECASE)
    try:
        return parse_uid(bare)
    except ValueError:
        raise Invalid(
            "bad_uid",
            _(
                "Row %(row)s: %(cell)r is not a tag UID; "
                "write 4, 7, 8 or 10 bytes in hex, like 04:A1:B2:C3.",
                row=row,
                cell=bare[:40],
            ),
        ) from None


def _pile(row: int, kind: str, color: str) -> str:
    for pile in PILES:
        sample = Tag.of("", pile)
        if (sample.kind, sample.color or "") == (kind.lower(), color.lower()):
            return pile
    raise Invalid(
        "bad_tag_kind",
        _(
            "Row %(row)s: %(given)r is no kind of tag; write chip with red, white or blue, "
            "or badge, referee, card or item with no color.",
            row=row,
            given=" ".join((color, kind)).strip()[:40],
        ),
    )


def _face(row: int, cell: str, faces: dict[str, str]) -> str:
    """By its key, or by its English title."""
    for face, title in faces.items():
        if cell.lower() in (face, title.lower()):
            return face
    raise Invalid(
        "no_such_card",
        _(
            "Row %(row)s: %(cell)r is no card; under the heading card, write %(cards)s.",
            row=row,
            cell=cell[:40],
            cards=listed(faces, "unit"),
        ),
    )


def _item(row: int, cell: str) -> str:
    try:
        return item_name(as_typed(cell))
    except Invalid:
        raise Invalid(
            "bad_tag_item",
            _(
                "Row %(row)s: %(cell)r is no item; under the heading item, "
                "write a name of 1 to %(most)s characters.",
                row=row,
                cell=cell[:40],
                most=MAX_ITEM_NAME,
            ),
        ) from None


def _number(row: int, cell: str) -> int:
    number = whole_number(cell)
    if number is None or not 1 <= number <= MAX_BADGE_NUMBER:
        raise Invalid(
            "bad_badge_number",
            _(
                "Row %(row)s: %(cell)r is no badge number; write 1 to %(most)s.",
                row=row,
                cell=cell[:40],
                most=MAX_BADGE_NUMBER,
            ),
        )
    return number
