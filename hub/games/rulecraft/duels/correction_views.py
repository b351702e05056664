"""What a correction comes to, as data and in words."""

from collections.abc import Iterator
from dataclasses import dataclass

from hub.core.kit.piles import so_many
from hub.core.tables.sides import SIDES
from hub.games.rulecraft.desk.views import debt_of, things
from hub.games.rulecraft.duels import views
from hub.games.rulecraft.duels.hand_backs import Dues, HandBack, hand_backs, latest
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.duel import Outcome, Party
from hub.games.rulecraft.rules.sheet import Sheet
from hub.games.rulecraft.standings.tally import copy_of
from hub.games.rulecraft.standings.timeline import LoggedDuel
from hub.games.rulecraft.stashes.events import Holder, Shortfall
from hub.games.rulecraft.stashes.words import apart, what_moved
from hub.games.rulecraft.triggers.reports import charges
from hub.view import View
from hub.words import _, in_a_row, listed, ngettext


class LevelChange(View):
    player: int
    before: int
    after: int


class ChipsPassed(View):
    giver: Holder
    taker: Holder
    chips: Hand


class Correction(views.Duel):
    """The duel as it now stands, with what the change means for the players.

    Virtual chips need no `hand_back`. They have `moved`, but for those that a stash was `short` of.
    """

    hand_back: list[HandBack]
    moved: list[ChipsPassed]
    short: list[Shortfall]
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
    is_new = len(duel.rulings) > was.rulings
    dues = latest(duel) if is_new and not game.virtual_chips else {}
    virtual = game.stashes.by_duel[duel.id][-1:] if is_new and game.virtual_chips else []
    levels = [_level_words(old, new) for old, new in moved]
    desk = [_debt_words(game, new) for old, new in pairs if debt_of(old) != debt_of(new)]
    return Correction(
        **vars(views.duel(duel)),
        hand_back=hand_backs(dues),
        moved=[
            ChipsPassed(giver=move.giver, taker=move.taker, chips=move.chips)
            for it in virtual
            for move in it.moves
        ],
        short=[lack for it in virtual for lack in it.short],
        level_changes=[
            LevelChange(player=new.id, before=old.level, after=new.level) for old, new in moved
        ],
        says=[
            *(chip_words(game, duel) if is_new else [_no_chips()]),
            *(levels or [_("No level changes.")]),
            *desk,
        ],
    )


def chip_words(game: Game, duel: LoggedDuel) -> list[str]:
    """What its latest correction asks of real chips, or has done with virtual ones."""
    if game.virtual_chips:
        return what_moved(game, game.stashes.by_duel[duel.id][-1])
    return hand_back_words(game, latest(duel)) or [_no_chips()]


def concerns(game: Game, duel: LoggedDuel, player: int) -> bool:
    """Whether its latest correction changes this player's chips."""
    if not game.virtual_chips:
        return player in latest(duel)
    event = game.stashes.by_duel[duel.id][-1]
    holders = [who for it in event.moves for who in (it.giver, it.taker)]
    holders += [who for it in event.short for who in (it.giver, it.taker)]
    return any(isinstance(it, int) and game.people.who(it) == player for it in holders)


def _no_chips() -> str:
    return _("No chips pass between the players.")


def hand_back_words(game: Game, dues: Dues) -> list[str]:
    """Nobody hands over virtual chips."""
    return [
        ngettext(
            "%(giver)s hands %(num)s chip to %(taker)s.",
            "%(giver)s hands %(num)s chips to %(taker)s.",
            it.chips,
            giver=_name(game.player(it.giver)),
            taker=_name(game.player(it.taker)),
        )
        for it in hand_backs({} if game.virtual_chips else dues)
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
    changes = in_a_row(_differences(game, duel.versions[seen - 1], duel.outcome))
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
    return apart(sheet.label)
