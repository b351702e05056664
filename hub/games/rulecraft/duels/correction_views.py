"""What a correction comes to, as data and in words."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from hub.core.kit.piles import so_many
from hub.core.tables.sides import SIDES
from hub.games.rulecraft.desk.views import debt_of, things
from hub.games.rulecraft.duels import views
from hub.games.rulecraft.duels.hand_backs import Dues, HandBack, hand_backs, latest
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.duel import Outcome, Party
from hub.games.rulecraft.rules.sheet import Sheet
from hub.games.rulecraft.standings.tally import copy_of
from hub.games.rulecraft.standings.timeline import LoggedDuel
from hub.games.rulecraft.triggers.reports import charges
from hub.view import View
from hub.words import _, listed, ngettext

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
    """What a correction is compared with."""

    rulings: int
    sheets: dict[int, Sheet]


def before(game: Game, duel: LoggedDuel) -> Before:
    return Before(len(duel.rulings), copy_of(game.players))


def correction(game: Game, duel: LoggedDuel, was: Before) -> Correction:
    pairs = [(was.sheets[who], sheet) for who, sheet in game.players.items()]
    moved = [(old, new) for old, new in pairs if old.level != new.level]
    dues = latest(duel) if len(duel.rulings) > was.rulings else {}
    levels = [_level_words(old, new) for old, new in moved]
    desk = [_debt_words(game, new) for old, new in pairs if debt_of(old) != debt_of(new)]
    return Correction(
        **vars(views.duel(duel)),
        hand_back=hand_backs(dues),
        level_changes=[
            LevelChange(player=new.id, before=old.level, after=new.level) for old, new in moved
        ],
        says=[*chip_words(game, dues), *(levels or [_("No level changes.")]), *desk],
    )


def chip_words(game: Game, dues: Dues) -> list[str]:
    return hand_back_words(game, dues) or [_("No chips pass between the players.")]


def hand_back_words(game: Game, dues: Dues) -> list[str]:
    return [
        ngettext(
            "%(giver)s hands %(num)s chip to %(taker)s.",
            "%(giver)s hands %(num)s chips to %(taker)s.",
            it.chips,
            giver=_name(game.player(it.giver)),
            taker=_name(game.player(it.taker)),
        )
        for it in hand_backs(dues)
    ]


def what_changed(game: Game, duel: LoggedDuel, seen: int) -> str:
    """For a moderator who last saw another version."""
    if not 1 <= seen <= len(duel.versions):
        return _(
            "Duel %(duel)s has no version %(version)s; its latest is %(latest)s.",
            duel=duel.id,
            version=seen,
            latest=len(duel.versions),
        )
    changes = " ".join(_differences(game, duel.versions[seen - 1], duel.outcome))
    return _(
        "Duel %(duel)s has been amended meanwhile. %(changes)s Look at it again first.",
        duel=duel.id,
        changes=changes or _("It is back as it was."),
    )


def _differences(game: Game, old: Outcome, new: Outcome) -> Iterator[str]:
    def names(party: Party) -> str:
        return listed(_name(game.player(it.id)) for it in party)

    for side in SIDES:
        if old.sides[side] != new.sides[side]:
            yield _(
                "Side %(side)s is now %(names)s.", side=side.upper(), names=names(new.sides[side])
            )
    if len(old.rounds) != len(new.rounds):
        yield ngettext("It now has %(num)s round.", "It now has %(num)s rounds.", len(new.rounds))
    for number, played in enumerate(new.rounds, 1):
        for side, play in played.plays.items():
            if number > len(old.rounds) or old.rounds[number - 1].plays[side] != play:
                yield _(
                    "In round %(round)s, the hand of %(names)s is now %(chips)s.",
                    round=number,
                    names=names(new.sides[side]),
                    chips=listed(so_many(color, n) for color, n in play.hand.items() if n),
                )
    if old.thief != new.thief:
        yield (
            _("The pickpocket is now %(name)s.", name=names((new.thief,)))
            if new.thief
            else _("It now has no pickpocket.")
        )
    if (old.winner, old.conceded) != (new.winner, new.conceded):
        yield (
            _("The win now goes to %(names)s.", names=names(new.sides[new.winner]))
            if new.winner
            else _("Nobody wins it now.")
        )


def _level_words(old: Sheet, new: Sheet) -> str:
    values = {"name": _name(new), "old": old.level, "new": new.level}
    if new.level > old.level:
        return _("%(name)s goes up from level %(old)s to %(new)s.", **values)
    return _("%(name)s goes down from level %(old)s to %(new)s.", **values)


def _debt_words(game: Game, sheet: Sheet) -> str:
    chips, stickers = debt_of(sheet)
    give, take = things(chips, stickers), things(-chips, -stickers)
    values = {"name": _name(sheet), "give": give, "take": take}
    if chips < 0 and charges(game):
        if give:
            return _("%(name)s owes the desk %(take)s, and gets %(give)s.", **values)
        return _("%(name)s owes the desk %(take)s.", **values)
    if give and take:
        return _("%(name)s hands %(take)s back to the desk, and gets %(give)s.", **values)
    if take:
        return _("%(name)s hands %(take)s back to the desk.", **values)
    if give:
        return _("The desk owes %(name)s %(give)s.", **values)
    if charges(game):
        return _("%(name)s and the desk owe each other nothing now.", **values)
    return _("The desk owes %(name)s nothing now.", **values)


def _name(sheet: Sheet) -> str:
    """Plain text's <bdi>: without it, a right-to-left name draws in the number beside it."""
    if RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, sheet.label)):
        return sheet.label
    return f"\N{FIRST STRONG ISOLATE}{sheet.label}\N{POP DIRECTIONAL ISOLATE}"
