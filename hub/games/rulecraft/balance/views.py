"""The balance of the classes. Only ``look`` needs the room's lock."""

from dataclasses import asdict
from itertools import combinations

from hub.core.room import Room
from hub.errors import NotNow
from hub.games.rulecraft.balance import figures
from hub.games.rulecraft.balance.figures import Snapshot, Tally
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.verdict import judge
from hub.untyped import Untyped


def look(room: Room) -> Snapshot:
    if room[Game].balance_is_hidden:
        raise NotNow("The balance is hidden until the debrief; show it on the Balance page.")
    return figures.snapshot(room[Game], room.clock.ms)


def report(game: Snapshot) -> Untyped:
    contests, patch = figures.contests(game), game.rulesets[-1].number
    classes = [*game.class_colors]
    return {
        "clock_ms": game.clock_ms,
        "patch": patch,
        "classes": [{"class": name, "color": color} for name, color in game.class_colors.items()],
        "whole_game": rates(figures.tally(contests), classes),
        "since_patch": rates(figures.tally(it for it in contests if it.patch == patch), classes),
        "history": [asdict(moment) for moment in figures.history(game)],
        "patches": [
            {"patch": it.number, "title": it.title, "clock_ms": game.published_ms[it.number]}
            for it in game.rulesets[1:]
        ],
        "out_of_chips": [
            {"id": it.id, "name": it.label, "class": it.klass, "level": it.level}
            for it in figures.out_of_chips(game)
        ],
        "moderators": _goal(game),
    }


def rates(tally: Tally, classes: list[str]) -> Untyped:
    return {
        "duels": tally.duels,
        "classes": [{"class": it} | _rate(tally.wins[it], tally.losses[it]) for it in classes],
        "matchups": [
            {"class": one, "against": other} | _rate(tally.beat[one, other], tally.beat[other, one])
            for one, other in combinations(classes, 2)
        ],
    }


def _rate(wins: int, losses: int) -> Untyped:
    duels = wins + losses
    return {"wins": wins, "duels": duels, "rate": wins / duels if duels else None}


def _goal(game: Snapshot) -> Untyped:
    verdict = judge(game.sheets, game.rulesets[-1].classes)
    return {
        "winning": verdict.moderators_win,
        "level_gap": verdict.level_gap,
        "players_to_move": figures.players_to_move(verdict),
        "top_levels": {name: it.top_level for name, it in verdict.classes.items()},
        "class_sizes": {name: it.players for name, it in verdict.classes.items()},
        "fair_share": {"min": verdict.fair_share.start, "max": verdict.fair_share.stop - 1},
    }
