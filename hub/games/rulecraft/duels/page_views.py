"""A duel as pages draw it, with names in place of ids."""

from hub.core.kit.colors import COLORS
from hub.core.tables.sides import SIDES
from hub.games.rulecraft.duels import views as duel_views
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.duel import Outcome
from hub.games.rulecraft.standings.name_tags import person
from hub.games.rulecraft.standings.timeline import LoggedDuel
from hub.untyped import Untyped


def duel(game: Game, logged: LoggedDuel) -> Untyped:
    outcome = logged.outcome
    return duel_views.duel(logged) | {
        "people": {side: person(game, outcome.sides[side][0]) for side in SIDES},
        "parties": {side: [person(game, it) for it in outcome.sides[side]] for side in SIDES},
        "where": logged.table or ("by phone" if logged.by_phone else "on paper"),
        "winning_side": outcome.winner,
        "won_on_level": _won_on_level(outcome),
        "illusions": _illusions(game, outcome),
        "split": _split(game, outcome),
        "rewards": [
            {"name": game.player(who).label, "chips": chips}
            for who, chips in outcome.rewards.items()
        ],
        "thief_wins": any(win.player not in outcome.duellists for win in outcome.wins),
        "thief": person(game, outcome.thief) if outcome.thief else None,
        "level_ups": [
            {"name": game.player(who).label, "level": level}
            for who, level in logged.level_ups.items()
        ],
    }


def _won_on_level(outcome: Outcome) -> bool:
    last = outcome.rounds[-1]
    return last.winner is not None and last.scores["a"] == last.scores["b"]


def _illusions(game: Game, outcome: Outcome) -> list[Untyped]:
    """A shared side has one hand, so its illusion is the whole party's."""
    return [
        {
            "names": [game.player(member.id).label for member in outcome.sides[side]],
            "color": color,
            "chips": play.illusion.count(color),
        }
        for played in outcome.rounds
        for side, play in played.plays.items()
        for color in COLORS
        if play.illusion.count(color)
    ]


def _split(game: Game, outcome: Outcome) -> list[Untyped]:
    """Everyone's part of the loot, where a side is shared."""
    if not outcome.winner or len(outcome.duellists) == len(SIDES):
        return []
    return [
        {"name": game.player(member.id).label, "chips": outcome.shares[member.id]}
        for side in SIDES
        for member in outcome.sides[side]
    ]
