"""The kit as a spreadsheet, to keep or to carry to another hub."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass

from hub.core.kit.events import TagsEnrolled
from hub.core.kit.state import Kit
from hub.core.kit.tags import FACES, MAX_BADGE_NUMBER, NOUNS, PILES, Face, Pile, Tag, is_virtual
from hub.core.spreadsheets.numbers import whole_number
from hub.core.spreadsheets.reading import Row, read_sheets
from hub.core.spreadsheets.writing import csv_bytes
from hub.errors import Invalid
from table_node.messages import parse_uid

HEADER = ("uid", "kind", "color", "number", "card")
SYNONYMS = {"colour": "color"}
# A spreadsheet takes 04:12:33:45 for a time and 041233E5 for a number. This keeps both text.
UID_MARK = "uid "


@dataclass(frozen=True)
class Listed:
    row: int
    tag: Tag
    number: int | None


def export(kit: Kit) -> bytes:
    tags = sorted(
        kit.real_tags, key=lambda it: ([*NOUNS].index(it.pile), kit.numbers.get(it.uid, 0))
    )
    rows = [(UID_MARK + it.uid, it.kind, it.color, kit.numbers.get(it.uid), it.card) for it in tags]
    return csv_bytes(HEADER, rows)


def read(raw: bytes) -> list[Listed]:
    """Every sheet that has a header counts. Rows above one are a title."""
    listed = [it for sheet in read_sheets(raw) for it in _sheet(sheet)]
    if not listed:
        raise Invalid(
            "That file lists no tags under the headings uid and kind; export a kit to see the form."
        )
    return [it for it in listed if not is_virtual(it.tag.uid)]


def load(kit: Kit, listed: list[Listed], worn: Container[str], replace: bool) -> TagsEnrolled:
    """What the file changes. Only with ``replace`` may that be a tag which the kit knows."""
    first: dict[str, Listed] = {}
    holders = {number: uid for uid, number in kit.numbers.items()}
    for it in listed:
        uid, where = it.tag.uid, f"Row {it.row}: tag {it.tag.uid}"
        earlier = first.setdefault(uid, it)
        if (earlier.tag, earlier.number) != (it.tag, it.number):
            raise Invalid(f"{where} is listed differently in row {earlier.row}; keep one.")
        known = kit.tags.get(uid, it.tag)
        if known != it.tag and uid in worn:
            raise Invalid(f"{where} is a player's badge; take it back first, or delete the row.")
        if known != it.tag and not replace:
            raise Invalid(
                f"{where} is a {NOUNS[known.pile]} here, not a {NOUNS[it.tag.pile]}; "
                "correct the row, or let the file overrule the kit."
            )
        if it.number and kit.numbers.get(uid, it.number) != it.number:
            raise Invalid(
                f"{where} is badge {kit.numbers[uid]} here, not {it.number}; empty that cell."
            )
        if it.number and holders.setdefault(it.number, uid) != uid:
            raise Invalid(
                f"{where} is numbered {it.number}, as tag {holders[it.number]} is; "
                "empty that cell, and it gets a new number."
            )
    new = [it for uid, it in first.items() if kit.tags.get(uid) != it.tag]
    numbers = {it.tag.uid: it.number for it in new if it.number}
    return TagsEnrolled(tuple(it.tag for it in new), numbers=numbers)


def _sheet(rows: list[Row]) -> Iterator[Listed]:
    header: list[str] = []
    for row in rows:
        names = [SYNONYMS.get(cell.lower(), cell.lower()) for cell in row.cells]
        if "uid" in names and "kind" in names:
            if twice := [name for name in HEADER if names.count(name) > 1]:
                raise Invalid(f"Row {row.number} has two columns named {twice[0]}; keep one.")
            header = names
        elif header:
            cells = dict(zip(header, row.cells, strict=False))
            try:
                yield _listed(row.number, *(cells.get(name, "") for name in HEADER))
            except ValueError as error:
                raise Invalid(f"Row {row.number}: {error}.") from None


def _listed(row: int, uid: str, kind: str, color: str, number: str, card: str) -> Listed:
    is_card = kind.lower() == "card" and not color
    tag = Tag.of(_uid(uid), _face(card) if is_card else _pile(kind, color))
    if card and not is_card:
        raise ValueError(f"a {tag} names the card {card[:40]!r}; only cards do")
    if number and tag.kind != "badge":
        raise ValueError(f"a {tag} has the number {number[:40]!r}; only badges take one")
    return Listed(row, tag, _number(number) if number else None)


def _uid(cell: str) -> str:
    if re.fullmatch(r"\d+([.,]\d+)?([eE]\+?\d+)?", cell) and not cell.startswith("0"):
        # Any zeros in front are gone, and what is left may still have the length of a UID.
        raise ValueError(
            f"a spreadsheet may have changed {cell[:40]!r}, which looks like a number; "
            "write it like uid 04:A1:B2:C3"
        )
    return parse_uid(re.sub(r"^uid\s*", "", cell, flags=re.IGNORECASE))


def _pile(kind: str, color: str) -> Pile:
    for pile in PILES:
        sample = Tag.of("", pile)
        if (sample.kind, sample.color or "") == (kind.lower(), color.lower()):
            return pile
    given = f"{color} {kind}".strip()[:40]
    raise ValueError(
        f"{given!r} is no kind of tag; write chip with red, white or blue, "
        "or badge, referee or card with no color"
    )


def _face(cell: str) -> Face:
    """By its key, or by the title that is printed on it."""
    for face, title in FACES.items():
        if cell.lower() in (face, title.lower()):
            return face
    raise ValueError(f"{cell[:40]!r} is no card; under the heading card, write {', '.join(FACES)}")


def _number(cell: str) -> int:
    number = whole_number(cell)
    if number is None or not 1 <= number <= MAX_BADGE_NUMBER:
        raise ValueError(f"{cell[:40]!r} is no badge number; write 1 to {MAX_BADGE_NUMBER}")
    return number
