"""What a correction comes to, as data and in words."""

import unicodedata
from dataclasses import dataclass

from hub.games.rulecraft.desk.views import debt_of, things
from hub.games.rulecraft.duels import views
from hub.games.rulecraft.duels.corrections import HandBack, hand_backs
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.duel import Outcome
from hub.games.rulecraft.standings.sheet import Sheet
from hub.games.rulecraft.standings.tally import copy_of
from hub.games.rulecraft.standings.timeline import LoggedDuel
from hub.view import View
from hub.words import _, ngettext

RIGHT_TO_LEFT = {"R", "AL", "RLE", "RLO", "RLI"}


class LevelChange(View):
    player: int
    before: int
    after: int


class Correction(views.Duel):
    """The duel as it now stands, with what the change means for the players."""

    hand_back: list[HandBack]
    level_changes: list[LevelChange]
    says: list[str]


@dataclass(frozen=True)
class Before:
    """What a correction is compared with. ``split`` is how the duel's chips lay."""

    split: Outcome | None
    sheets: dict[int, Sheet]


def before(game: Game, duel: LoggedDuel) -> Before:
    return Before(_split(duel), copy_of(game.players))


def _split(duel: LoggedDuel) -> Outcome | None:
    """A held duel's chips were divided at its table, whether it comes to count or not."""
    return None if duel.void and not duel.held else duel.outcome


def correction(game: Game, duel: LoggedDuel, was: Before) -> Correction:
    pairs = [(was.sheets[who], sheet) for who, sheet in game.players.items()]
    moved = [(old, new) for old, new in pairs if old.level != new.level]
    chips = hand_back_words(game, was.split, _split(duel))
    levels = [_level_words(old, new) for old, new in moved]
    desk = [_debt_words(new) for old, new in pairs if debt_of(old) != debt_of(new)]
    return Correction(
        **vars(views.duel(duel)),
        hand_back=hand_backs(was.split, _split(duel)),
        level_changes=[
            LevelChange(player=new.id, before=old.level, after=new.level) for old, new in moved
        ],
        says=[*chips, *(levels or [_("No level changes.")]), *desk],
    )


def hand_back_words(game: Game, old: Outcome | None, new: Outcome | None) -> list[str]:
    return [
        ngettext(
            "%(giver)s hands %(num)s chip to %(taker)s.",
            "%(giver)s hands %(num)s chips to %(taker)s.",
            it.chips,
            giver=_name(game.player(it.giver)),
            taker=_name(game.player(it.taker)),
        )
        for it in hand_backs(old, new)
    ] or [_("No chips pass between the players.")]


def _level_words(old: Sheet, new: Sheet) -> str:
    values = {"name": _name(new), "old": old.level, "new": new.level}
    if new.level > old.level:
        return _("%(name)s goes up from level %(old)s to %(new)s.", **values)
    return _("%(name)s goes down from level %(old)s to %(new)s.", **values)


def _debt_words(sheet: Sheet) -> str:
    chips, stickers = debt_of(sheet)
    give, take = things(chips, stickers), things(-chips, -stickers)
    values = {"name": _name(sheet), "give": give, "take": take}
    if give and take:
        return _("%(name)s hands %(take)s back to the desk, and gets %(give)s.", **values)
    if take:
        return _("%(name)s hands %(take)s back to the desk.", **values)
    if give:
        return _("The desk owes %(name)s %(give)s.", **values)
    return _("The desk owes %(name)s nothing now.", **values)


def _name(sheet: Sheet) -> str:
    """Plain text's <bdi>: without it, a right-to-left name draws in the number beside it."""
    if RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, sheet.label)):
        return sheet.label
    return f"\N{FIRST STRONG ISOLATE}{sheet.label}\N{POP DIRECTIONAL ISOLATE}"
