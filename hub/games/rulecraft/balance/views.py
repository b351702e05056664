"""The balance of the classes. Only ``look`` needs the room's lock."""

from collections.abc import Sequence
from itertools import combinations

from hub.core.room import Room
from hub.errors import NotNow
from hub.games.rulecraft.balance import figures
from hub.games.rulecraft.balance.figures import Moment, Snapshot, Tally
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.stock import patch_title
from hub.games.rulecraft.rules.verdict import judge
from hub.games.rulecraft.standings.views import Evenness, Standing, evenness
from hub.view import View
from hub.words import _


class ClassColor(View):
    klass: str
    color: str


class PatchMark(View):
    patch: int
    clock_ms: int


class TitledMark(PatchMark):
    title: str


class OverTime(View):
    """What a chart of the game is drawn from."""

    clock_ms: int
    classes: list[ClassColor]
    history: list[Moment]
    patches: Sequence[PatchMark]


class WinRate(View):
    klass: str
    wins: int
    duels: int
    rate: float | None


class MatchupRate(WinRate):
    against: str


class WinRates(View):
    duels: int
    classes: list[WinRate]
    matchups: list[MatchupRate]


class OutOfChips(Standing):
    id: int


class ModeratorsGoal(Evenness):
    winning: bool
    players_to_move: int


class Balance(OverTime):
    patch: int
    patches: list[TitledMark]
    whole_game: WinRates
    since_patch: WinRates
    out_of_chips: list[OutOfChips]
    moderators: ModeratorsGoal


def look(room: Room) -> Snapshot:
    if room[Game].balance_is_hidden:
        raise NotNow(
            "balance_hidden",
            _("The balance is hidden until the debrief; show it on the Balance page."),
        )
    return figures.snapshot(room[Game], room.clock.ms)


def balance(game: Snapshot) -> Balance:
    contests, patch = figures.contests(game), game.rulesets[-1].number
    classes, verdict = [*game.class_colors], judge(game.sheets, game.rulesets[-1].classes)
    return Balance(
        clock_ms=game.clock_ms,
        patch=patch,
        classes=[ClassColor(klass=name, color=it) for name, it in game.class_colors.items()],
        whole_game=_rates(figures.tally(contests), classes),
        since_patch=_rates(figures.tally(it for it in contests if it.patch == patch), classes),
        history=figures.history(game),
        patches=[
            TitledMark(
                patch=it.number, title=patch_title(it.title), clock_ms=game.published_ms[it.number]
            )
            for it in game.rulesets[1:]
        ],
        out_of_chips=[
            OutOfChips(id=it.id, name=it.label, label=it.label, klass=it.klass, level=it.level)
            for it in figures.out_of_chips(game)
        ],
        moderators=ModeratorsGoal(
            **vars(evenness(verdict)),
            winning=verdict.moderators_win,
            players_to_move=figures.players_to_move(verdict),
        ),
    )


def win_rate(klass: str, wins: int, losses: int) -> WinRate:
    duels = wins + losses
    return WinRate(klass=klass, wins=wins, duels=duels, rate=wins / duels if duels else None)


def _rates(tally: Tally, classes: list[str]) -> WinRates:
    beat = tally.beat
    return WinRates(
        duels=tally.duels,
        classes=[win_rate(it, tally.wins[it], tally.losses[it]) for it in classes],
        matchups=[
            MatchupRate(**vars(win_rate(one, beat[one, other], beat[other, one])), against=other)
            for one, other in combinations(classes, 2)
        ],
    )
