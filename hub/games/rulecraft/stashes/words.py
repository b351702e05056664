"""Moves of virtual chips, in words."""

import unicodedata
from collections.abc import Iterator

from hub.core.kit.piles import so_many
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.chips import NO_CHIPS, Hand
from hub.games.rulecraft.stashes.events import ChipsMoved, Holder, Shortfall
from hub.games.rulecraft.stashes.state import net_of
from hub.words import _, listed, ngettext

MOST_NAMED = 8
RIGHT_TO_LEFT = {"R", "AL", "RLE", "RLO", "RLI"}


def in_words(chips: Hand) -> str:
    return listed(so_many(color, number) for color, number in chips.items() if number > 0)


def what_moved(game: Game, event: ChipsMoved) -> list[str]:
    """How each stash changed, and then what could not be moved."""
    changes = {who: it for who, it in net_of(event.moves).items() if it != NO_CHIPS}
    said = [_change(_name(game, who), it) for who, it in changes.items()]
    if len(said) > MOST_NAMED:
        said = [ngettext("%(num)s stash changes.", "%(num)s stashes change.", len(said))]
    return [*said, *_shortfalls(game, event.short)] or [_("No chips move.")]


def apart(name: str) -> str:
    """Plain text's <bdi>: without it, a right-to-left name draws in the number beside it."""
    if RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, name)):
        return name
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"


def _change(name: str, change: Hand) -> str:
    values = {"name": name, "gets": in_words(change), "gives": in_words(NO_CHIPS - change)}
    if not values["gives"]:
        return _("%(name)s gets %(gets)s.", **values)
    if not values["gets"]:
        return _("%(name)s gives up %(gives)s.", **values)
    return _("%(name)s gives up %(gives)s, and gets %(gets)s.", **values)


def _shortfalls(game: Game, short: tuple[Shortfall, ...]) -> Iterator[str]:
    for it in short:
        if it.taker == "bank":
            yield ngettext(
                "%(name)s could not spare %(num)s more chip for the bank.",
                "%(name)s could not spare %(num)s more chips for the bank.",
                it.chips,
                name=_name(game, it.giver),
            )
        else:
            yield ngettext(
                "%(name)s could not spare %(num)s more chip, so %(other)s goes without.",
                "%(name)s could not spare %(num)s more chips, so %(other)s goes without.",
                it.chips,
                name=_name(game, it.giver),
                other=_name(game, it.taker),
            )


def _name(game: Game, holder: Holder) -> str:
    """Someone who has been merged keeps their own name, or the merge could not be told."""
    people = game.people
    if isinstance(holder, int) and holder in people.merges:
        return apart(people.merges[holder].person.label)
    if isinstance(holder, int) and (holder in people.here or holder in people.expected):
        return apart(people.label(holder))
    return _("Someone")
