"""What rules have lately done to one player, for their phone and the desk."""

from hub.games.rulecraft.game import Game
from hub.games.rulecraft.triggers import reports
from hub.games.rulecraft.triggers.reports import Line
from hub.games.rulecraft.triggers.state import Tiding
from hub.view import View

NEWS_FOR_MS = 5 * 60_000


class Use(View):
    name: str
    rule: str


class Happening(View):
    minutes_ago: int
    use: Use | None
    duel: int | None
    lines: list[Line]


def lately(game: Game, player: int, clock_ms: int) -> list[Happening]:
    """Newest first."""
    told = (
        _happening(game, it, clock_ms)
        for it in game.triggers.tidings.get(player, ())
        if clock_ms - it.clock_ms < NEWS_FOR_MS and _is_news(game, it, player)
    )
    return [it for it in told if it.use or it.lines]


def _is_news(game: Game, tiding: Tiding, player: int) -> bool:
    """A duel's is not, once it is corrected, nor while their phone shows its result anyway."""
    if tiding.duel is None:
        return True
    duel = game.duel(tiding.duel)
    is_shown = game.challenges.results.get(player) == duel.id
    return duel.counts and len(duel.earlier) == tiding.amendments and not is_shown


def _happening(game: Game, tiding: Tiding, clock_ms: int) -> Happening:
    use = tiding.use
    return Happening(
        minutes_ago=max(0, clock_ms - tiding.clock_ms) // 60_000,
        use=Use(name=reports.name_of(game, use.player), rule=reports.rule_of(game, use.rule))
        if use
        else None,
        duel=tiding.duel,
        lines=reports.outside_a_duel(game, tiding.caused),
    )
