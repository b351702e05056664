"""What a use, an item or a counter is worth to a bot, in chips. Pure, and for any rules.

It knows no template. It tries the rules that mention a counter in a few typical duels, with and
without it, and prices what they would do.
"""

from collections.abc import Hashable, Sequence
from random import Random
from statistics import fmean

from hub.core.people.state import Person
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.duel import Character, is_about
from hub.games.rulecraft.rules.engine.books import Books, Pad
from hub.games.rulecraft.rules.engine.programs import THE_ROOM, Amounts, Program, Step
from hub.games.rulecraft.rules.engine.scenes import NO_STAKE, Scene, Stake
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.sheet import Memory, Sheet

PRICES = {"chips": 1.0, "score": 1.0, "illusions": 0.5, "places": 2.0, "level": 15.0}
SURE_WIN = 6.0
SPITE = 0.5  # A rival's loss, as a share of a gain of one's own.
KEEPS = 3  # Chips that it will not spend, since it needs them to duel.
CARRIES = 2  # Of each item.
TASTE = (0.6, 1.4)  # People differ, so what a use gives is multiplied by something in this range.
LOOKS_AHEAD = 15  # Duels.
DUEL_S = 60
# How often each moment comes for a player, per duel.
CHANCES = {"start": 1, "score": 1, "win": 0.5, "lose": 0.5}
CHANCES |= dict.fromkeys(("tie", "pickpocket", "level-up"), 0.1)
# The typical duels: its level, the opponent's, and its streak.
TYPICAL = ((3, 3, 0), (5, 2, 3), (2, 5, -3))
SAVES_UP_TO = (1, 2, 3, 5, 10)
MOST_FACES = 20
TARGETS_WEIGHED = 3


class Worth:
    """Under one ruleset. It remembers what it has worked out."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset, self.uses = ruleset, ruleset.on("use")
        self.items = [it for it in ruleset.counters.values() if it.item]
        self._mentioning: dict[str, list[Program]] = {name: [] for name in ruleset.counters}
        for key, rule in ruleset.triggers.items():
            for name in rule.words & ruleset.counters.keys():
                self._mentioning[name].append(ruleset.program(key))
        self._particular = [
            it for its in self._mentioning.values() for it in its if not it.is_for_all
        ]
        self._aimed = {key for key, rule in ruleset.triggers.items() if rule.needs_them}
        self._known: dict[Hashable, float] = {}
        self._tried: dict[Hashable, tuple[float, float]] = {}
        self._trying: set[str] = set()

    def choose_use(
        self, pad: Pad, me: Character, others: Sequence[int], rng: Random
    ) -> tuple[Program, int | None] | None:
        """It thinks of one rule, and takes it if it gives more than it costs. Also says on whom."""
        program = self.uses[int(rng.random() * len(self.uses))]
        if not program.is_plain and not (pad.allows(program, me.id) and is_about(program.who, me)):
            return None
        targets: Sequence[int | None] = (None,)
        if program.key in self._aimed:
            drawn = rng.sample(others, min(len(others), TARGETS_WEIGHED))
            everyone, against = pad.books.characters, program.against
            targets = [
                it
                for it in drawn
                if it != me.id and (not against or is_about(against, everyone[it]))
            ]
        best, chosen, taste = 0.0, None, 0.0
        for them in targets:
            scene, merit = _scene(pad, me.id, them), 0.0
            for share, steps in _outcomes(program, scene):
                if not _can_spare(steps, scene):
                    return None
                taste = taste or rng.uniform(*TASTE)
                for step, amount in steps:
                    value = self._price(step, amount, scene, me)
                    merit += share * (value * taste if value > 0 else value)
            if merit > best:
                best, chosen = merit, (program, them)
        return chosen

    def choose_items(self, sheet: Memory, me: Character, lead: int) -> tuple[str, ...]:
        """One of each that helps, unless its ``lead`` in levels makes the round safe or
        hopeless.
        """
        chosen: tuple[str, ...] = ()
        for item in self.items:
            if sheet.value_of(item) and (gain := self._of_playing(item.name, me)) > 0:
                reach = max(gain, 2)
                chosen += (item.name,) * (-2 * reach <= lead < reach)
        return chosen

    def _price(self, step: Step, amount: int, scene: Scene, me: Character) -> float:
        """Of one action, to the player for whom it fires."""
        action, pad, to = step.action, scene.pad, step.target
        if action.outcome:
            return SURE_WIN * (action.outcome == "win")
        counter = self.ruleset.counters.get(to)
        if (counter and counter.shared) or not (counter or to in PRICES):
            return 0
        if action.whom in ("richest", "poorest"):
            return 0  # It does not ask whether it is one of them.
        whose, share = (scene.their.id, -SPITE) if action.whom == "them" else (scene.my.id, 1.0)
        if step.for_the_duel:
            return PRICES[to] * amount * (1 if share > 0 else -1)
        if action.whom == "everyone":
            share -= SPITE
        elif step.verb == "take":
            amount, share = max(0, min(amount, pad.value(scene.their.id, to))), share + SPITE
        has = pad.value(whose, to)
        amount = pad.possible(whose, to, amount - has if step.verb == "set" else amount)
        if not counter or not amount:
            return share * amount * PRICES.get(to, 0)
        duels = min(LOOKS_AHEAD, pad.books.ms_left // (1000 * DUEL_S))
        return share * self._of_change(to, has, amount, me, duels)

    def _of_change(self, name: str, has: int, amount: int, me: Character, duels: int) -> float:
        if name in self._trying:
            return 0  # What a counter does for itself is in how long it lasts.
        key = name, has, amount, duels, self._kind(me), *self._trying
        if key not in self._known:
            # To spend it on a use is not to lose that use.
            now = self._of_holding(name, has, me, duels, amount > 0)
            if amount < 0:
                value = self._of_holding(name, has + amount, me, duels, False) - now
            else:  # It may be a step towards something.
                most = self.ruleset.counters[name].max
                more = {
                    amount,
                    *(it for it in SAVES_UP_TO if amount < it <= (most or it + has) - has),
                }
                gains = (
                    (self._of_holding(name, has + it, me, duels, True) - now) / it for it in more
                )
                value = amount * max(gains, key=abs)
            if self.ruleset.counters[name].item:
                carried = min(has + amount, CARRIES, duels) - min(has, CARRIES, duels)
                value += carried * max(0, self._of_playing(name, me))
            self._known[key] = value
        return self._known[key]

    def _of_holding(self, name: str, count: int, me: Character, duels: int, uses: bool) -> float:
        """What it brings in each duel, for as long as it lasts; or else what it would buy."""
        (gain, spent), (without, _) = (self._try(name, it, me) for it in (count, 0))
        value = (gain - without) * (min(duels, count / spent) if spent > 0 else duels)
        if uses:
            value += self._try(name, count, me, uses=True)[0] - self._try(name, 0, me, uses=True)[0]
        return value

    def _of_playing(self, name: str, me: Character) -> float:
        return self._try(name, 0, me, played=True)[0] - self._try(name, 0, me)[0]

    def _kind(self, me: Character) -> Hashable:
        return (*[is_about(it.who, me) for it in self._particular],) if self._particular else ()

    def _try(
        self, name: str, count: int, me: Character, played: bool = False, uses: bool = False
    ) -> tuple[float, float]:
        """What its rules give in a typical duel, or by ``uses``; and how much of it they spend."""
        key = name, count, played, uses, self._kind(me), *self._trying
        if key not in self._tried:
            self._trying.add(name)
            programs = [it for it in self._mentioning[name] if (it.on == "use") == uses]
            scenes = (self._typical(name, count, played, me, *it) for it in TYPICAL)
            gains, spent = zip(
                *(self._in_a_duel(name, programs, it, me) for it in scenes), strict=True
            )
            self._trying.remove(name)
            self._tried[key] = fmean(gains), fmean(spent)
        return self._tried[key]

    def _in_a_duel(
        self, name: str, programs: list[Program], mine: Scene, me: Character
    ) -> tuple[float, float]:
        pad = mine.pad
        theirs = _scene(pad, mine.their.id, mine.my.id, mine.theirs, mine.mine, mine.pool)
        gain = spent = 0.0
        for program in programs:
            every = self.ruleset.triggers[program.key].every
            chance = DUEL_S / every if every else CHANCES.get(program.on, program.on == "use")
            for scene in (mine, theirs) if is_about(program.who, me) else (theirs,):
                value = 0.0
                for share, steps in (
                    () if program.fires_for == THE_ROOM else _outcomes(program, scene)
                ):
                    for step, amount in steps:
                        value += share * self._price(step, amount, scene, me)
                        if scene is mine and step.target == name and step.action.whom != "them":
                            left = pad.value(mine.my.id, name) if step.verb == "set" else 0
                            spent += chance * share * max(0, left - amount)
                value = max(0, value) if program.on == "use" else value
                gain += chance * (value if scene is mine else -value)
        return gain, spent

    def _typical(
        self,
        name: str,
        count: int,
        played: bool,
        me: Character,
        level: int,
        theirs: int,
        streak: int,
    ) -> Scene:
        sheets = {
            1: Sheet(Person(1, ""), me.klass, 10, level=level, counters={name: count}),
            2: Sheet(Person(2, ""), me.klass, 10, level=theirs),
        }
        sheets[1].win_streak = sheets[2].loss_streak = max(0, streak)
        sheets[2].win_streak = sheets[1].loss_streak = max(0, -streak)
        ours, others = (
            Stake(Hand(1, 1, 1), it, (), it, 3 + it, score=3 + it, loot=3) for it in (level, theirs)
        )
        ours.items = (name,) * played
        pad = Pad(Books(sheets, {}, Memory(), 0, 1000 * DUEL_S * LOOKS_AHEAD), self.ruleset)
        return _scene(pad, 1, 2, ours, others, pool=6)


def _scene(
    pad: Pad,
    me: int,
    them: int | None,
    mine: Stake = NO_STAKE,
    theirs: Stake = NO_STAKE,
    pool: int = 0,
) -> Scene:
    scene = Scene(mine, theirs, 1, pool)
    scene.pad, scene.my, scene.player = pad, pad.sheet(me), me
    if them:
        scene.their = pad.sheet(them)
    return scene


def _outcomes(program: Program, scene: Scene) -> list[tuple[float, Amounts]]:
    """What it may do, each with its chance. Its dice are taken to fall high or low together."""
    if not program.dice:
        return [(1, steps)] if (steps := program.run(scene)) else []
    faces, outcomes = min(max(program.dice), MOST_FACES), []
    for face in range(faces):
        scene.rolls = [1 + (it - 1) * face // max(1, faces - 1) for it in program.dice]
        if steps := program.run(scene):
            outcomes.append((1 / faces, steps))
    return outcomes


def _can_spare(steps: Amounts, scene: Scene) -> bool:
    change = 0
    for step, amount in steps:
        if step.target == "chips" and step.action.whom != "them":
            change += amount
    return change >= 0 or scene.my.stash_estimate + change >= KEEPS
