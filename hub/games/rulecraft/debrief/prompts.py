"""Questions for the class, each raised by something that this game's figures show.

A prompt is offered only if enough was played to bear it out. None names a player.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice, pairwise

from hub.core.tables.sides import OTHER
from hub.games.rulecraft.balance import figures
from hub.games.rulecraft.balance.views import WinRate
from hub.games.rulecraft.debrief.views import Story
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.duel import Outcome
from hub.games.rulecraft.rules.stock import class_label, term_label
from hub.view import View
from hub.words import _, ngettext

MOST = 6
FEWEST_DUELS = 8
FEWEST_ANSWERS = 5
FEWEST_PLAYERS = 6
WIDE_GAP = 0.2  # Between two win rates.
MOSTLY = 0.65


class Prompt(View):
    code: str
    finding: str
    question: str


Finder = Callable[[Game, Story], Iterator[Prompt]]


def prompts(game: Game, story: Story | None) -> list[Prompt]:
    """Typed words come only from ``story``, where they may be hidden."""
    if not story:
        return []
    return [*islice((it for find in _FINDERS for it in find(game, story)), MOST)]


def _telling(rates: list[WinRate]) -> dict[str, WinRate]:
    return {it.klass: it for it in rates if it.duels >= FEWEST_DUELS}


def _rate(it: WinRate) -> float:
    return it.wins / it.duels


def _contests(game: Game) -> list[Outcome]:
    return figures.contests(figures.snapshot(game, 0))


def _uneven_start(game: Game, story: Story) -> Iterator[Prompt]:
    rates = sorted(_telling(story.base_win_rates).values(), key=_rate)
    if rates and _rate(best := rates[-1]) - _rate(worst := rates[0]) >= WIDE_GAP:
        yield Prompt(
            code="uneven_start",
            finding=_(
                "Under the base rules the %(best)s won %(wins)s of %(duels)s duels, "
                "and the %(worst)s %(few)s of %(others)s.",
                best=best.klass,
                wins=best.wins,
                duels=best.duels,
                worst=worst.klass,
                few=worst.wins,
                others=worst.duels,
            ),
            question=_("Was that the rules, the players or luck? How could you tell them apart?"),
        )


def _swing(game: Game, story: Story) -> Iterator[Prompt]:
    eras = map(_telling, (story.base_win_rates, *(it.win_rates for it in story.patches)))
    swings = [
        (abs(_rate(after[klass]) - _rate(was)), patch, was, after[klass])
        for patch, (before, after) in enumerate(pairwise(eras), 1)
        for klass, was in before.items()
        if klass in after
    ]
    if not swings:
        return
    size, patch, was, now = max(swings, key=lambda it: it[0])
    if size >= WIDE_GAP:
        yield Prompt(
            code="swing",
            finding=_(
                "The %(klass)s won %(won)s of %(played)s duels just before patch %(patch)s, "
                "and %(wins)s of %(duels)s under it.",
                klass=class_label(was.klass),
                won=was.wins,
                played=was.duels,
                patch=patch,
                wins=now.wins,
                duels=now.duels,
            ),
            question=_("Did the patch do that, or did people play differently? Who paid for it?"),
        )


def _fair_or_fun(game: Game, story: Story) -> Iterator[Prompt]:
    happy, answers = story.poll.happy, story.poll.answers
    if answers < FEWEST_ANSWERS:
        return
    if story.verdict.moderators_win and happy * 2 < answers:
        finding = _(
            "The game ended balanced, yet the poll found only %(happy)s of %(answers)s happy.",
            happy=happy,
            answers=answers,
        )
    elif not story.verdict.moderators_win and happy / answers >= MOSTLY:
        finding = _(
            "The game ended unbalanced, yet the poll found %(happy)s of %(answers)s happy.",
            happy=happy,
            answers=answers,
        )
    else:
        return
    question = _("Is a fair game the same as a good one? What should the moderators have aimed at?")
    yield Prompt(code="fair_or_fun", finding=finding, question=question)


def _unheard(game: Game, story: Story) -> Iterator[Prompt]:
    unanswered = [it for it in story.complaints if not it.patch and it.votes > 1]
    if not unanswered:
        return
    it = max(unanswered, key=lambda it: it.votes)
    finding = (
        ngettext(
            "“%(text)s” had %(num)s vote, and no patch answered it.",
            "“%(text)s” had %(num)s votes, and no patch answered it.",
            it.votes,
            text=it.text,
        )
        if it.text
        else ngettext(
            "Complaint %(number)s had %(num)s vote, and no patch answered it.",
            "Complaint %(number)s had %(num)s votes, and no patch answered it.",
            it.votes,
            number=it.id,
        )
    )
    question = _("When should those who make the rules say no to those who live by them?")
    yield Prompt(code="unheard", finding=finding, question=question)


def _snowball(game: Game, story: Story) -> Iterator[Prompt]:
    leads = [
        max(it.level for it in duel.sides[duel.winner])
        - max(it.level for it in duel.sides[OTHER[duel.winner]])
        for duel in _contests(game)
        if duel.winner
    ]
    wins, duels = sum(it > 0 for it in leads), sum(it != 0 for it in leads)
    if duels >= FEWEST_DUELS and wins / duels >= MOSTLY:
        yield Prompt(
            code="snowball",
            finding=_(
                "When levels differed, the higher level won %(wins)s of %(duels)s duels.",
                wins=wins,
                duels=duels,
            ),
            question=_("Should winning make the next win easier? What would let a latecomer in?"),
        )


def _surprise(game: Game, story: Story) -> Iterator[Prompt]:
    """Only where the comparison is fair, so of the last patch of a game that ran its time."""
    patch = story.patches[-1] if story.patches and not story.ended_early else None
    if not patch or not patch.forecast or patch.forecast.stale:
        return
    telling = _telling(patch.win_rates)
    misses = [
        (max(it.drafted.low - it.happened, it.happened - it.drafted.high), it.drafted, it.klass)
        for it in patch.forecast.rows
        if it.measure == "win_rate" and it.klass in telling and it.drafted
        if it.happened is not None
    ]
    if misses and (miss := max(misses, key=lambda it: it[0]))[0] >= 5:
        rate = telling[miss[2] or ""]
        yield Prompt(
            code="surprise",
            finding=_(
                "Bots foretold that the %(klass)s would win %(low).0f to %(high).0f%% under patch "
                "%(patch)s. Here it won %(wins)s of %(duels)s duels.",
                klass=class_label(rate.klass or ""),
                low=miss[1].low,
                high=miss[1].high,
                patch=patch.patch,
                wins=rate.wins,
                duels=rate.duels,
            ),
            question=_(
                "What did you do that a bot would not? What is a simulation still good for?"
            ),
        )


def _broke(game: Game, story: Story) -> Iterator[Prompt]:
    broke = sum(not it.stash_estimate for it in game.contenders)
    if broke > 1 and broke * 5 >= story.players:
        yield Prompt(
            code="broke",
            finding=_(
                "As far as the hub knows, %(broke)s of %(players)s players ended with no chips.",
                broke=broke,
                players=story.players,
            ),
            question=_("What is left to do in a game that you cannot afford? Whose problem is it?"),
        )


def _migration(game: Game, story: Story) -> Iterator[Prompt]:
    moved = sum(it.class_changes > 0 for it in game.contenders)
    if moved > 1 and moved * 10 >= story.players:
        yield Prompt(
            code="migration",
            finding=_(
                "%(moved)s of %(players)s players changed class.",
                moved=moved,
                players=story.players,
            ),
            question=_("Why did you move, or stay? Does leaving say more than complaining?"),
        )


def _crowd(game: Game, story: Story) -> Iterator[Prompt]:
    if story.players < FEWEST_PLAYERS or story.verdict.players_to_move < 2:
        return
    classes = sorted(story.verdict.classes, key=lambda it: it.players)
    least, most = classes[0], classes[-1]
    yield Prompt(
        code="crowd",
        finding=_(
            "Of %(players)s players, the %(crowded)s class ended with %(most)s, "
            "and the %(empty)s class with %(least)s.",
            players=story.players,
            crowded=most.klass,
            most=most.players,
            empty=least.klass,
            least=least.players,
        ),
        question=_("What made you choose yours? Is a class balanced if few want to play it?"),
    )


def _farming(game: Game, story: Story) -> Iterator[Prompt]:
    pairs = Counter(frozenset(it.duellists) for it in _contests(game))
    most = max(pairs.values(), default=0)
    met = story.players * (story.players - 1) / 2
    if story.players >= FEWEST_PLAYERS and most >= max(FEWEST_DUELS, 5 * story.duels / met):
        yield Prompt(
            code="farming",
            finding=_(
                "The same opponents met in %(most)s of all %(duels)s duels.",
                most=most,
                duels=story.duels,
            ),
            question=_("Is that a rivalry, a bargain or an exploit? Should a rule stop it?"),
        )


def _idle_rule(game: Game, story: Story) -> Iterator[Prompt]:
    idle = sum(not it.fired for it in story.triggers)
    if idle and story.duels >= FEWEST_DUELS:
        yield Prompt(
            code="idle_rule",
            finding=ngettext(
                "%(num)s new rule never fired in the whole game: %(name)s.",
                "%(num)s new rules never fired in the whole game, among them %(name)s.",
                idle,
                name=term_label(story.triggers[-1].name),
            ),
            question=_("Can a rule change how people play without ever being used?"),
        )


def _unpatched(game: Game, story: Story) -> Iterator[Prompt]:
    if not story.patches and story.duels >= FEWEST_DUELS and story.verdict.level_gap:
        yield Prompt(
            code="unpatched",
            finding=_(
                "Nobody patched the game, and after %(duels)s duels "
                "the top levels were %(gap)s apart.",
                duels=story.duels,
                gap=story.verdict.level_gap,
            ),
            question=_("Which one rule would you change first? What might that break?"),
        )


# Those that say most about making rules come first.
_FINDERS: tuple[Finder, ...] = (
    *(_uneven_start, _swing, _unpatched, _fair_or_fun, _unheard, _surprise),
    *(_snowball, _broke, _migration, _crowd, _farming, _idle_rule),
)
