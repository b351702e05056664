"""What a correction comes to, as data and in words, and what the desk owes."""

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
from hub.words import count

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
    levels = [
        f"{_name(new)} goes {'up' if new.level > old.level else 'down'} "
        f"from level {old.level} to {new.level}."
        for old, new in moved
    ]
    desk = [debt_words(new) for old, new in pairs if debt_of(old) != debt_of(new)]
    return Correction(
        **vars(views.duel(duel)),
        hand_back=hand_backs(was.split, _split(duel)),
        level_changes=[
            LevelChange(player=new.id, before=old.level, after=new.level) for old, new in moved
        ],
        says=[*chips, *(levels or ["No level changes."]), *desk],
    )


def hand_back_words(game: Game, old: Outcome | None, new: Outcome | None) -> list[str]:
    return [
        f"{_name(game.player(it.giver))} hands {count(it.chips, 'chip')} "
        f"to {_name(game.player(it.taker))}."
        for it in hand_backs(old, new)
    ] or ["No chips pass between the players."]


def debt_words(sheet: Sheet) -> str:
    chips, stickers = debt_of(sheet)
    give, take = things(chips, stickers), things(-chips, -stickers)
    if not take:
        return f"The desk owes {_name(sheet)} {give or 'nothing now'}."
    return f"{_name(sheet)} hands {take} back to the desk{give and f', and gets {give}'}."


def _name(sheet: Sheet) -> str:
    """Plain text's <bdi>: without it, a right-to-left name draws in the number beside it."""
    if RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, sheet.label)):
        return sheet.label
    return f"\N{FIRST STRONG ISOLATE}{sheet.label}\N{POP DIRECTIONAL ISOLATE}"
