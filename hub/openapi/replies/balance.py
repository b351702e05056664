"""Replies about the balance of the classes."""

from hub.games.rulecraft.balance.figures import Moment
from hub.openapi.replies.common import OfAClass, Reply
from hub.openapi.replies.game import Evenness, Standing
from hub.openapi.replies.rules import PatchHeading


class ClassColor(OfAClass):
    color: str


class WinRate(OfAClass):
    wins: int
    duels: int
    rate: float | None


class Matchup(WinRate):
    against: str


class WinRates(Reply):
    duels: int
    classes: list[WinRate]
    matchups: list[Matchup]


class OutOfChips(Standing):
    id: int


class ModeratorsGoal(Evenness):
    winning: bool
    players_to_move: int


class Balance(Reply):
    clock_ms: int
    patch: int
    classes: list[ClassColor]
    whole_game: WinRates
    since_patch: WinRates
    history: list[Moment]
    patches: list[PatchHeading]
    out_of_chips: list[OutOfChips]
    moderators: ModeratorsGoal


class Hidden(Reply):
    hidden: bool
