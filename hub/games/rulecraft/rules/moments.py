"""The moments of a duel at which triggers fire: its start, each round, a tie, and its result."""

from collections.abc import Mapping
from dataclasses import replace

from hub.core.tables.sides import OTHER, SIDES, Side
from hub.errors import Invalid
from hub.games.rulecraft.rules import faults
from hub.games.rulecraft.rules.caused import Deed
from hub.games.rulecraft.rules.duel import (
    Course,
    Outcome,
    Party,
    Play,
    Round,
    Term,
    total,
)
from hub.games.rulecraft.rules.engine.measures import Stake
from hub.games.rulecraft.rules.engine.programs import Program
from hub.games.rulecraft.rules.engine.run import Part, Run
from hub.games.rulecraft.rules.sentences import level_of

Sides = Mapping[Side, Party]


def start(run: Run, sides: Sides) -> Course:
    """A duel that is refused goes no further, so nothing is carried out."""
    ruleset, a, b = run.pad.ruleset, sides["a"][0], sides["b"][0]
    parts = [Part(run, "start", "a", a, b, "a"), Part(run, "start", "b", b, a, "b")]
    run.before = {}
    for part in parts if ruleset.befores else ():
        remember(run, part)
        for member in sides["a" if part.me is a else "b"][1:]:
            remember(run, Part(run, "start", "", member, part.them))
    fired = run.read(ruleset.on("start"), parts)
    for program, _, steps in fired:
        for step, _ in steps:
            if step.action.outcome:
                return Course(run.before, refused_by=program.name)
    course = Course(run.before)
    for _, action, amount, player in run.carry_out(fired):
        if (led := _led_by(sides, player)) and action.target == "illusions":
            course.illusions[led] = course.illusions.get(led, 0) + amount
        elif led:
            course.max_bids[led] = max(1, amount)
    return course


def remember(run: Run, part: Part) -> None:
    part.before = run.before[part.my.id] = measures = {}
    for what, read in run.pad.ruleset.befores.items():
        measures[what] = read(part)


def score(
    run: Run,
    sides: Sides,
    plays: dict[Side, Play],
    stakes: dict[Side, Stake],
    round_: int,
    pool: int,
) -> tuple[dict[tuple[Side, Program], int], dict[Side, str]]:
    """What each trigger adds to each score, and the rule by which a side would win outright."""
    for side in SIDES:
        if plays[side].items:
            _use_items(run, side, sides[side][0].id, plays[side].items)
    parts = captains(run, "score", sides, stakes, round_, pool)
    if plays["a"].rolls or plays["b"].rolls:
        for side, part in zip(SIDES, parts, strict=True):
            part.real_dice = [*plays[side].rolls]
    points: dict[tuple[Side, Program], int] = {}
    outright: dict[Side, str] = {}
    programs = run.pad.ruleset.on("score")
    for program, action, amount, player in run.moment(programs, parts):
        if (amount or action.outcome) and (led := _led_by(sides, player)):
            if action.outcome:
                outright.setdefault(led, program.name)
            else:
                points[led, program] = points.get((led, program), 0) + amount
    for part in parts:
        if part.real_dice:
            raise Invalid.of(faults.SPARE_ROLLS(side=part.seat, num=len(part.real_dice)))
    return points, outright


def tie(run: Run, sides: Sides, stakes: dict[Side, Stake], round_: int, pool: int) -> None:
    """After a round that neither side won."""
    if programs := run.pad.ruleset.on("tie"):
        run.moment(programs, captains(run, "tie", sides, stakes, round_, pool))


def captains(
    run: Run, on: str, sides: Sides, stakes: dict[Side, Stake], round_: int, pool: int
) -> tuple[Part, Part]:
    """As a round's triggers see them."""
    a, b = sides["a"][0], sides["b"][0]
    return (
        Part(run, on, "a", a, b, "a", stakes["a"], stakes["b"], round_, pool),
        Part(run, on, "b", b, a, "b", stakes["b"], stakes["a"], round_, pool),
    )


def result(run: Run, outcome: Outcome, stakes: dict[Side, Stake]) -> None:
    """After the ordinary result: win, lose and pickpocket as one moment, and then level-up.

    ``stakes`` are the last round's, to which it adds how they came out.
    """
    ruleset, sides, thief = run.pad.ruleset, outcome.sides, outcome.thief
    programs = ruleset.on("win", "lose", "pickpocket")
    run.pad.count(outcome)
    if programs and (winner := outcome.winner):
        rounds, shares, parts, loot = outcome.rounds, outcome.shares, [], outcome.loot
        round_, pool = len(rounds), pool_of(rounds)
        for side, it in stakes.items():
            it.score, it.loot, it.leads = rounds[-1].scores[side], shares[sides[side][0].id], True
        for side, other in OTHER.items():
            on, them, theirs = "win" if side == winner else "lose", sides[other][0], stakes[other]
            for place, me in enumerate(sides[side]):
                mine = stakes[side]
                if place:
                    mine = replace(mine, loot=shares[me.id], leads=False)
                seat = f"{side}{place}"
                parts.append(Part(run, on, seat, me, them, side, mine, theirs, round_, pool))
        if thief and loot.thief:
            them, mine, theirs = sides[winner][0], Stake(loot=loot.thief), stakes[winner]
            part = Part(run, "pickpocket", "thief", thief, them, None, mine, theirs, round_, pool)
            parts.append(part)
        run.moment(programs, parts)
    if run.pad.raised:
        run.level_ups({it.id: it for it in (*sides["a"], *sides["b"], thief) if it})


def stakes_of(
    sides: Sides, plays: dict[Side, Play], base: Mapping[Side, tuple[Term, ...]]
) -> dict[Side, Stake]:
    """``base`` is each side's terms before any trigger, of which the last is its level's."""
    stakes = {}
    for side, terms in base.items():
        play, level = plays[side], level_of(sides[side])
        stakes[side] = Stake(
            play.hand, level, play.items, terms[-1].points, total(terms), play.illusion
        )
    return stakes


def pool_of(rounds: tuple[Round, ...]) -> int:
    pool = 0
    for it in rounds:
        pool += it.plays["a"].hand.size + it.plays["b"].hand.size
    return pool


def so_far(run: Run, course: Course) -> Course:
    """Fill in a new course. Its impacts are worked out at the end, as the room then stands."""
    course.deeds, course.caused = (*run.pad.deeds,), run.caused_besides_impacts()
    return course


def _use_items(run: Run, side: Side, player: int, items: tuple[str, ...]) -> None:
    for name in dict.fromkeys(items):
        counter = run.pad.ruleset.counters.get(name)
        if not counter or not counter.item:
            raise Invalid.of(faults.NO_SUCH_ITEM(item=name[:40]))
        if (has := run.pad.sheet(player).value_of(counter)) < items.count(name):
            raise Invalid.of(faults.ITEM_NOT_OWNED(side=side, has=has, item=name))
        spent = Deed(f"counter:{name}", "add", name, -items.count(name), (player,))
        run.pad.enact(spent, early=True)


def _led_by(sides: Sides, player: int | None) -> Side | None:
    return "a" if sides["a"][0].id == player else "b" if sides["b"][0].id == player else None
