"""The piles that a box of tags sorts into, and what each is called.

Chips go by colour, and cards by face: a key that some game gives to what is printed on them.
Items go by name, which means nothing to the kit.
"""

from collections.abc import Mapping

from hub.messages import LABELS
from hub.words import N_, _, ngettext, one_line

ITEM = "item:"
MAX_ITEM_NAME = 24
# Every pile but those of cards and items.
PILES = {
    "red": N_("red chip"),
    "white": N_("white chip"),
    "blue": N_("blue chip"),
    "badge": N_("badge"),
    "referee": N_("referee tag"),
}
# Kept as phrases are, so that a tag or a job can put itself into words with no room at hand.
_TITLES: dict[str, str] = {}


def name_faces(titles: Mapping[str, str]) -> None:
    for face, marked in titles.items():
        if face in PILES or item_in(face) or _TITLES.setdefault(face, marked) != marked:
            raise ValueError(f"Two piles of tags have the key {face}.")


def item_name(typed: str) -> str:
    """Tidied as a game tidies the names in its rules, so that the two match."""
    return one_line(typed, _("item's name"), MAX_ITEM_NAME).lower()


def item_in(pile: str) -> str | None:
    return pile.removeprefix(ITEM) if pile.startswith(ITEM) else None


def title(face: str) -> str:
    """A face whose game is no longer installed goes by its key."""
    return _(_TITLES[face]) if face in _TITLES else face


def noun(pile: str) -> str:
    if item := item_in(pile):
        return _("%(item)s tag", item=item_label(item))
    return _(PILES[pile]) if pile in PILES else _("%(title)s card", title=title(pile))


def so_many(pile: str, num: int) -> str:
    match pile:
        case "red":
            return ngettext("%(num)s red chip", "%(num)s red chips", num)
        case "white":
            return ngettext("%(num)s white chip", "%(num)s white chips", num)
        case "blue":
            return ngettext("%(num)s blue chip", "%(num)s blue chips", num)
        case "badge":
            return ngettext("%(num)s badge", "%(num)s badges", num)
        case "referee":
            return ngettext("%(num)s referee tag", "%(num)s referee tags", num)
    if item := item_in(pile):
        return ngettext("%(num)s %(item)s tag", "%(num)s %(item)s tags", num, item=item_label(item))
    return ngettext("%(num)s %(title)s card", "%(num)s %(title)s cards", num, title=title(pile))


def place(pile: str) -> tuple[int, str]:
    """A key that sorts piles as the kit lists them. Items, and faces that no game knows, are
    last.
    """
    known = [*PILES, *_TITLES]
    return known.index(pile) if pile in known else len(known), pile


def item_label(name: str) -> str:
    """A game has words for the items that come with it. Templates have this as a filter."""
    return LABELS.get("item", str)(name)
