"""The moments of a duel at which triggers fire: its start, each round, a tie, and its result."""

from collections.abc import Mapping
from dataclasses import replace

from hub.core.tables.sides import SIDES, Side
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
from hub.games.rulecraft.rules.engine.programs import Program
from hub.games.rulecraft.rules.engine.run import Part, Run
from hub.games.rulecraft.rules.engine.scenes import Stake
from hub.games.rulecraft.rules.sentences import level_of

Sides = Mapping[Side, Party]


def start(run: Run, sides: Sides) -> Course:
    """A duel that is refused goes no further, so nothing is carried out."""
    pad, a, b = run.pad, sides["a"], sides["b"]
    parts = run.captains(sides)
    pad.before = {}
    if pad.ruleset.befores:
        remember(parts[0])
        remember(parts[1])
        for party, opponents in ((a, b), (b, a)) if len(a) + len(b) > 2 else ():
            for member in party[1:]:
                remember(Part(pad, "", member, opponents[0]))
    fired = pad.ruleset.on("start").read(run, {"start": parts})
    for program, _, steps in fired:
        for step, _ in steps:
            if step.action.outcome:
                return Course(pad.before, refused_by=program.name)
    course = Course(pad.before)
    for _, action, amount, player in run.carry_out(fired):
        if (led := _led_by(sides, player)) and action.target == "illusions":
            course.illusions[led] = course.illusions.get(led, 0) + amount
        elif led:
            course.max_bids[led] = max(1, amount)
    return course


def remember(part: Part) -> None:
    part.pad.before[part.my.id] = measures = {}
    for what, read in part.pad.ruleset.befores.items():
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
        play = plays[side]
        if play.items:
            _use_items(run, side, sides[side][0].id, play.items)
        if play.rolls:
            run.real_dice[side] = [*play.rolls]
    parts = {"score": captains(run, sides, stakes, round_, pool)}
    points: dict[tuple[Side, Program], int] = {}
    outright: dict[Side, str] = {}
    programs = run.pad.ruleset.on("score")
    for program, action, amount, player in run.moment(programs, parts):
        if led := _led_by(sides, player):
            if action.outcome:
                outright.setdefault(led, program.name)
            else:
                points[led, program] = points.get((led, program), 0) + amount
    for seat, spare in run.real_dice.items():
        if spare:
            raise Invalid.of(faults.SPARE_ROLLS(side=seat, num=len(spare)))
    return points, outright


def tie(run: Run, sides: Sides, stakes: dict[Side, Stake], round_: int, pool: int) -> None:
    """After a round that neither side won."""
    if programs := run.pad.ruleset.on("tie"):
        run.moment(programs, {"tie": captains(run, sides, stakes, round_, pool)})


def captains(
    run: Run, sides: Sides, stakes: dict[Side, Stake], round_: int, pool: int
) -> tuple[Part, Part]:
    """As a round's triggers see them."""
    a, b = both = run.captains(sides)
    a.mine = b.theirs = stakes["a"]
    b.mine = a.theirs = stakes["b"]
    a.round = b.round = round_
    a.pool = b.pool = pool
    return both


def result(run: Run, outcome: Outcome, stakes: dict[Side, Stake]) -> None:
    """After the ordinary result: win, lose and pickpocket as one moment, and then level-up.

    ``stakes`` are the last round's, to which it adds how they came out.
    """
    pad, sides, thief = run.pad, outcome.sides, outcome.thief
    programs = pad.ruleset.on("win", "lose", "pickpocket")
    pad.count(outcome)
    if programs and (winner := outcome.winner):
        round_, pool = len(outcome.rounds), pool_of(outcome.rounds)
        a, b = captains(run, sides, stakes, round_, pool)
        of_a, of_b = _whole_side(a, "a", outcome), _whole_side(b, "b", outcome)
        won, lost = (of_a, of_b) if winner == "a" else (of_b, of_a)
        parts = {"win": won, "lose": lost, "pickpocket": []}
        if thief and (loot := outcome.loot.thief):
            them, mine, theirs = sides[winner][0], Stake(loot=loot), stakes[winner]
            parts["pickpocket"] = [
                Part(pad, "thief", thief, them, None, mine, theirs, round_, pool)
            ]
        run.moment(programs, parts)
    if pad.raised:
        run.level_ups({it.id: it for it in (*sides["a"], *sides["b"], thief) if it})


def _whole_side(captain: Part, side: Side, outcome: Outcome) -> list[Part]:
    """Each member, with how the duel came out for them."""
    stake, party, parts = captain.mine, outcome.sides[side], [captain]
    stake.score, stake.leads = outcome.rounds[-1].scores[side], True
    stake.loot, captain.seat = outcome.shares[captain.my.id], side + "0"
    for me in party[1:]:
        mine, seat = replace(stake, loot=outcome.shares[me.id], leads=False), f"{side}{len(parts)}"
        shared = captain.theirs, captain.round, captain.pool
        parts.append(Part(captain.pad, seat, me, captain.them, side, mine, *shared))
    return parts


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
