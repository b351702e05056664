"""A duel as pages draw it, with names in place of ids."""

from hub.core.kit.colors import COLORS, Color
from hub.core.tables.labels import table_label
from hub.core.tables.sides import SIDES, Side
from hub.games.rulecraft.duels.views import DuelFacts, facts
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.duel import Outcome
from hub.games.rulecraft.standings.name_tags import NameTag, person
from hub.games.rulecraft.standings.timeline import LoggedDuel
from hub.games.rulecraft.triggers import reports
from hub.view import View
from hub.words import _


class NamedShare(View):
    name: str
    chips: int


class NamedLevelUp(View):
    name: str
    level: int


class Illusion(View):
    """A shared side has one hand, so its illusion is the whole party's."""

    names: list[str]
    color: Color
    chips: int


class DuelCard(DuelFacts):
    """``split`` is each one's loot, where a side is shared. ``lines`` tell of triggers and
    rulings.
    """

    parties: dict[Side, list[NameTag]]
    thief: NameTag | None
    where: str
    winning_side: Side | None
    won_on_level: bool
    thief_wins: bool
    illusions: list[Illusion]
    split: list[NamedShare]
    rewards: list[NamedShare]
    level_ups: list[NamedLevelUp]
    lines: list[reports.Line]


def duel(game: Game, logged: LoggedDuel) -> DuelCard:
    outcome, last = logged.outcome, logged.outcome.rounds[-1]
    return DuelCard(
        **vars(facts(logged)),
        parties={side: [person(game, it) for it in outcome.sides[side]] for side in SIDES},
        thief=person(game, outcome.thief) if outcome.thief else None,
        where=table_label(logged.table or "")
        or (_("by phone") if logged.by_phone else _("entered by a moderator")),
        winning_side=outcome.winner,
        won_on_level=bool(last.winner and not last.decided_by and not outcome.declared)
        and last.scores["a"] == last.scores["b"],
        thief_wins=any(win.player not in outcome.duellists for win in outcome.wins),
        illusions=_illusions(game, outcome),
        split=_split(game, outcome),
        rewards=[
            NamedShare(name=game.player(who).label, chips=chips)
            for who, chips in outcome.rewards.items()
        ],
        level_ups=[
            NamedLevelUp(name=game.player(who).label, level=level)
            for who, level in logged.level_ups.items()
        ],
        lines=reports.of_duel(game, outcome, logged.void),
    )


def _illusions(game: Game, outcome: Outcome) -> list[Illusion]:
    return [
        Illusion(
            names=[game.player(member.id).label for member in outcome.sides[side]],
            color=color,
            chips=play.illusion.count(color),
        )
        for played in outcome.rounds
        for side, play in played.plays.items()
        for color in COLORS
        if play.illusion.count(color)
    ]


def _split(game: Game, outcome: Outcome) -> list[NamedShare]:
    if not outcome.winner or len(outcome.duellists) == len(SIDES):
        return []
    return [
        NamedShare(name=game.player(member.id).label, chips=outcome.shares[member.id])
        for side in SIDES
        for member in outcome.sides[side]
    ]
