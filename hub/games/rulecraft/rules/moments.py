"""The moments of a duel at which triggers fire: its start, each round, and its result."""

from collections.abc import Mapping
from dataclasses import replace

from hub.core.tables.sides import OTHER, SIDES, Side
from hub.errors import Invalid
from hub.games.rulecraft.rules import faults
from hub.games.rulecraft.rules.caused import Deed
from hub.games.rulecraft.rules.duel import Course, Outcome, Party, Play, Round, Term
from hub.games.rulecraft.rules.engine.measures import Stake
from hub.games.rulecraft.rules.engine.programs import before_key
from hub.games.rulecraft.rules.engine.run import Part, Run
from hub.games.rulecraft.rules.sentences import level_of

Sides = Mapping[Side, Party]


def start(run: Run, sides: Sides) -> Course:
    ruleset = run.pad.ruleset
    before: dict[str, int] = {}
    befores = {what: read for it in ruleset.programs for what, read in it.befores.items()}
    for side in SIDES if befores else ():
        for member in sides[side]:
            scene = run.scene(Part("start", "", member, sides[OTHER[side]][0]))
            before |= {before_key(scene, what): read(scene) for what, read in befores.items()}
    parts = [Part("start", it, sides[it][0], sides[OTHER[it]][0], it) for it in SIDES]
    course = Course(before)
    for program, action, amount, player in run.moment(ruleset.on("start"), parts):
        if action.outcome:
            course = replace(course, refused_by=course.refused_by or program.name)
        elif (led := _led_by(sides, player)) and action.target == "illusions":
            course.illusions[led] = course.illusions.get(led, 0) + amount
        elif led:
            course.max_bids[led] = max(1, amount)
    return so_far(run, course)


def score(
    run: Run,
    sides: Sides,
    plays: dict[Side, Play],
    stakes: dict[Side, Stake],
    round_: int,
    pool: int,
) -> tuple[dict[Side, list[Term]], dict[Side, str]]:
    """The terms that triggers add to each score, and the rule by which a side would win
    outright.
    """
    for side in SIDES:
        _use_items(run, side, sides[side][0].id, plays[side].items)
    parts = [
        Part("score", it, sides[it][0], sides[other][0], it, stakes[it], stakes[other])
        for it, other in OTHER.items()
    ]
    for part, side in zip(parts, OTHER, strict=True):
        part.rolls += plays[side].rolls
    points: dict[Side, dict[str, Term]] = {side: {} for side in SIDES}
    outright: dict[Side, str] = {}
    programs = run.pad.ruleset.on("score")
    for program, action, amount, player in run.moment(programs, parts, round_, pool):
        if (led := _led_by(sides, player)) and action.outcome:
            outright.setdefault(led, program.name)
        elif led:
            earlier = points[led].get(program.key)
            points[led][program.key] = Term(
                program.name, amount + (earlier.points if earlier else 0)
            )
    for part in parts:
        if part.rolls:
            raise Invalid.of(faults.SPARE_ROLLS(side=part.seat, num=len(part.rolls)))
    return {side: [it for it in points[side].values() if it.points] for side in SIDES}, outright


def result(run: Run, outcome: Outcome, stakes: dict[Side, Stake]) -> None:
    """After the ordinary result: win, lose and pickpocket as one moment, and then level-up."""
    ruleset, sides, thief = run.pad.ruleset, outcome.sides, outcome.thief
    programs = ruleset.on("win", "lose", "pickpocket")
    if programs or ruleset.on("level-up"):
        run.pad.count(outcome)
    if programs and (winner := outcome.winner):
        last, parts = outcome.rounds[-1], []

        def stake(side: Side, player: int) -> Stake:
            return replace(stakes[side], score=last.scores[side], loot=outcome.shares[player])

        for side, other in OTHER.items():
            on, them = "win" if side == winner else "lose", sides[other][0]
            theirs = stake(other, them.id)
            parts += [
                Part(on, f"{side}{place}", it, them, side, stake(side, it.id), theirs)
                for place, it in enumerate(sides[side])
            ]
        if thief and outcome.loot.thief:
            them, mine = sides[winner][0], Stake(loot=outcome.loot.thief)
            parts.append(
                Part("pickpocket", "thief", thief, them, None, mine, stake(winner, them.id))
            )
        run.moment(programs, parts, len(outcome.rounds), pool_of(outcome.rounds))
    run.level_ups({it.id: it for it in (*sides["a"], *sides["b"], thief) if it})


def stakes_of(
    sides: Sides, plays: dict[Side, Play], base: Mapping[Side, tuple[Term, ...]]
) -> dict[Side, Stake]:
    """``base`` is each side's terms before any trigger, of which the last is its level's."""
    return {
        side: Stake(
            plays[side].hand,
            level_of(sides[side]),
            plays[side].items,
            level_bonus=terms[-1].points,
            base_score=sum(it.points for it in terms),
        )
        for side, terms in base.items()
    }


def pool_of(rounds: tuple[Round, ...]) -> int:
    return sum(play.hand.size for it in rounds for play in it.plays.values())


def so_far(run: Run, course: Course) -> Course:
    """Its impacts are worked out again at the end, against the room as it then stands."""
    return replace(course, deeds=(*run.deeds,), caused=replace(run.caused, impacts=()))


def _use_items(run: Run, side: Side, player: int, items: tuple[str, ...]) -> None:
    for name in dict.fromkeys(items):
        counter = run.pad.ruleset.counters.get(name)
        if not counter or not counter.item:
            raise Invalid.of(faults.NO_SUCH_ITEM(item=name[:40]))
        if (has := run.pad.sheet(player).value_of(counter)) < items.count(name):
            raise Invalid.of(faults.ITEM_NOT_OWNED(side=side, has=has, item=name))
        run.enact(Deed(f"counter:{name}", "add", name, -items.count(name), (player,)), early=True)


def _led_by(sides: Sides, player: int | None) -> Side | None:
    return next((side for side in SIDES if sides[side][0].id == player), None)
