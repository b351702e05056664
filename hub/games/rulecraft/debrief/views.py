"""The story of a game that has ended. Typed words pass through ``naming``, which may hide them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from hub.core.log.archive import Recalled
from hub.core.room import Room
from hub.games.rulecraft.balance import figures
from hub.games.rulecraft.balance.figures import Moment
from hub.games.rulecraft.balance.views import ClassColor, OverTime, PatchMark, WinRate, win_rate
from hub.games.rulecraft.debrief.forecast_review import ForecastReview, forecast_review
from hub.games.rulecraft.debrief.naming import Named
from hub.games.rulecraft.debrief.rules_at_work import (
    FinalCounter,
    RuleAtWork,
    final_counters,
    rules_at_work,
)
from hub.games.rulecraft.feedback import commands as complaints
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.poll.views import PollResult, poll_result
from hub.games.rulecraft.rules import wording
from hub.games.rulecraft.rules.duel import Outcome
from hub.games.rulecraft.rules.stock import patch_title
from hub.games.rulecraft.rules.timings import ms
from hub.games.rulecraft.rules.verdict import judge
from hub.games.rulecraft.standings.timeline import Phase
from hub.games.rulecraft.triggers.room_views import guilds
from hub.view import View


class GameHeading(View):
    number: int
    title: str | None
    phase: Phase
    clock_ms: int
    names_hidden: bool


class FinalClass(View):
    klass: str
    players: int
    top_level: int
    champions: list[str]


class FinalVerdict(View):
    moderators_win: bool
    level_gap: int
    players_to_move: int
    fair_share: dict[Literal["min", "max"], int]
    classes: list[FinalClass]


class Amendment(View):
    old: str | None
    new: str | None


class PatchStory(PatchMark):
    title: str | None
    changes: list[Amendment]
    win_rates: list[WinRate]
    forecast: ForecastReview | None


class Grievance(View):
    """An approved complaint, and the patch that answered it."""

    id: int
    text: str | None
    votes: int
    patch: int | None


class FinalGuild(View):
    name: str
    wins: int


class Story(OverTime):
    ended_early: bool
    players: int
    duels: int
    verdict: FinalVerdict
    base_win_rates: list[WinRate]
    patches: list[PatchStory]
    complaints: list[Grievance]
    poll: PollResult
    triggers: list[RuleAtWork]
    counters: list[FinalCounter]
    guilds: list[FinalGuild]


def heading(it: Recalled, naming: Named) -> GameHeading:
    return GameHeading(
        number=it.number,
        title=naming.typed(it.title),
        phase=it.facts[Game].phase,
        clock_ms=it.clock_ms,
        names_hidden=naming.hides,
    )


def present_heading(room: Room) -> GameHeading:
    """Without reading the game back from the log."""
    number, phase = room.game_number, room[Game].phase
    return GameHeading(
        number=number, title=None, phase=phase, clock_ms=room.clock.ms, names_hidden=False
    )


def story(it: Recalled, naming: Named) -> Story | None:
    """None before the end, when the balance may still be hidden from the moderators."""
    game = it.facts[Game]
    if game.phase != "ended":
        return None
    snapshot = figures.snapshot(game, it.clock_ms)
    contests, teams = figures.contests(snapshot), naming.names.teams
    return Story(
        clock_ms=it.clock_ms,
        ended_early=it.clock_ms < ms(game.timings.game),
        players=len(game.contenders),
        duels=game.duels_counted,
        classes=[
            ClassColor(klass=naming.klass(name), color=color)
            for name, color in game.class_colors.items()
        ],
        verdict=_verdict(game, naming),
        history=[
            Moment(m.clock_ms, _by_class(m.top_levels, naming), _by_class(m.class_sizes, naming))
            for m in figures.history(snapshot)
        ],
        base_win_rates=_win_rates(game, contests, 0, naming),
        patches=[_patch(game, contests, n, naming) for n in range(1, len(game.rulesets))],
        complaints=[
            Grievance(
                id=c.id, text=naming.typed(c.text), votes=len(c.voters(game.people)), patch=c.patch
            )
            for c in complaints.having(game, "approved")
        ],
        poll=poll_result(game.poll),
        triggers=rules_at_work(game, naming),
        counters=final_counters(game, naming),
        guilds=[FinalGuild(name=teams[it.id], wins=it.wins) for it in guilds(game)],
    )


def _by_class(values: Mapping[str, int], naming: Named) -> dict[str, int]:
    return {naming.klass(name): value for name, value in values.items()}


def _verdict(game: Game, naming: Named) -> FinalVerdict:
    verdict = judge(game.players.values(), game.ruleset.classes)
    return FinalVerdict(
        moderators_win=verdict.moderators_win,
        level_gap=verdict.level_gap,
        players_to_move=figures.players_to_move(verdict),
        fair_share={"min": verdict.fair_share.start, "max": verdict.fair_share.stop - 1},
        classes=[
            FinalClass(
                klass=naming.klass(name),
                players=result.players,
                top_level=result.top_level,
                champions=[naming.player(it) for it in result.champions],
            )
            for name, result in verdict.classes.items()
        ],
    )


def _win_rates(game: Game, contests: list[Outcome], patch: int, naming: Named) -> list[WinRate]:
    tally = figures.tally(it for it in contests if it.patch == patch)
    classes = game.rulesets[patch].classes
    return [win_rate(naming.klass(it), tally.wins[it], tally.losses[it]) for it in classes]


def _patch(game: Game, contests: list[Outcome], number: int, naming: Named) -> PatchStory:
    clock_ms, published = game.published_ms[number], game.rulesets[number]
    before, after = (
        replace(it, rules={key: naming.rule(rule) for key, rule in it.rules.items()})
        for it in (game.rulesets[number - 1].at(clock_ms), published)
    )
    # A note's key is left out, since it is made from the rule's own words.
    notes = wording.patch_notes(before, after, naming.names)
    return PatchStory(
        patch=number,
        title=naming.typed(patch_title(published.title)),
        clock_ms=clock_ms,
        changes=[Amendment(old=note.old, new=note.new) for note in notes],
        win_rates=_win_rates(game, contests, number, naming),
        forecast=forecast_review(game, number, naming),
    )
