"""Running triggers through the moments of one thing that happens."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import groupby
from operator import itemgetter

from hub.core.tables.sides import Side
from hub.errors import Invalid
from hub.games.rulecraft.rules import faults
from hub.games.rulecraft.rules.blocks import Action
from hub.games.rulecraft.rules.caused import Announcement, Caused, Roll
from hub.games.rulecraft.rules.duel import Character, Course, Party
from hub.games.rulecraft.rules.engine.books import Pad
from hub.games.rulecraft.rules.engine.dice import Dice
from hub.games.rulecraft.rules.engine.programs import Amounts, Lineup, Program, Step
from hub.games.rulecraft.rules.engine.scenes import NO_STAKE, Scene, Stake

# When one trigger fires for more players than this at once, their gifts to a group are pooled.
# In a large room fewer are a crowd, so that no action makes more than MOST_GIFTS changes.
CROWD, MOST_GIFTS = 10, 500


class Part(Scene):
    """Someone for whom a moment's triggers fire; with no ``me``, the room.

    It is good for one moment, since a pad may then swap its sheets for copies.
    ``seat`` keys their dice, so that those stay when a duel is amended to another player.
    ``by_wealth`` has the richest and the poorest as the moment began, if a trigger needs them.
    """

    __slots__ = ("by_wealth", "me", "seat", "side", "them")

    by_wealth: Mapping[str, tuple[int, ...]]

    def __init__(
        self,
        pad: Pad,
        seat: str,
        me: Character | None,
        them: Character | None = None,
        side: Side | None = None,
        mine: Stake = NO_STAKE,
        theirs: Stake = NO_STAKE,
        round_: int = 1,
        pool: int = 0,
    ) -> None:
        self.pad = pad
        self.seat = seat
        self.side = side
        self.me = me
        self.them = them
        self.mine = mine
        self.theirs = theirs
        self.round = round_
        self.pool = pool
        if me is None:
            self.player = None
        else:
            self.player = me.id
            self.my = pad.sheet(me.id)
        if them is not None:
            self.their = pad.sheet(them.id)

    def note_wealth(self) -> None:
        self.by_wealth = self.pad.total("by wealth", Pad.by_wealth)


# By whom a trigger ``fires_for``.
Parts = Mapping[str, Sequence[Part]]
# A trigger that held for someone, with the amount of each step.
Fired = tuple[Program, Part, Amounts]
# An action that is the duel's to carry out, for that player.
ForTheDuel = tuple[Program, Action, int, int | None]


class Run:
    """With no ``dice`` it only previews, and passes over any trigger that would roll.

    A seat's ``real_dice`` are used up first, as they are asked for.
    """

    def __init__(self, pad: Pad, dice: Dice | None, course: Course | None = None) -> None:
        self.pad, self._ruleset, self._dice, books = pad, pad.ruleset, dice, pad.books
        self._crowd = max(1, min(CROWD, MOST_GIFTS // max(1, len(books.sheets))))
        self._rolls: list[Roll] = []
        self._announcements: list[Announcement] = []
        self.real_dice: dict[str, list[int | None]] = {}
        if course:
            self.pad.before = course.before
            self._rolls += course.caused.rolls
            self._announcements += course.caused.announcements
            for firing in course.caused.firings:
                if firing.player is None or firing.player in books.sheets:
                    self.pad.note(firing)
            for deed in course.deeds:
                self.pad.enact(deed, early=True)

    @property
    def caused(self) -> Caused:
        pad = self.pad
        return Caused((*pad.impacts,), (*pad.firings,), (*self._rolls,), (*self._announcements,))

    def caused_besides_impacts(self) -> Caused:
        return Caused((), (*self.pad.firings,), (*self._rolls,), (*self._announcements,))

    def captains(self, sides: Mapping[Side, Party]) -> tuple[Part, Part]:
        """For the next moment of a duel."""
        a, b = sides["a"][0], sides["b"][0]
        return Part(self.pad, "a", a, b, "a"), Part(self.pad, "b", b, a, "b")

    def moment(self, programs: Lineup, parts: Parts) -> list[ForTheDuel]:
        """Everything is read first, and then done in the ruleset's order."""
        fired = programs.read(self, parts)
        return self.carry_out(fired) if fired else []

    def carry_out(self, fired: list[Fired]) -> list[ForTheDuel]:
        """A take, or a change to what the room shares, happens once for a whole side."""
        pad = self.pad
        for_the_duel: list[ForTheDuel] = []
        done: set[tuple[int, Side]] = set()
        pad.all_fired(fired)
        if len(fired) > self._crowd and self._ruleset.gives_to_groups:
            fired = [*_pooled(fired, self._crowd)]
        for program, part, steps in fired:
            for step, amount in steps:
                if step.is_own:
                    pad.take_step(program, step, amount, (part.player,))
                elif step.for_the_duel:
                    if not amount and step.verb == "add":
                        continue  # Such as a bonus for each item, when none was played.
                    for player in self._players(step.action, part):
                        for_the_duel.append((program, step.action, amount, player))
                elif (text := step.action.announce) is not None:
                    self._announcements.append(Announcement(program.key, part.player, text))
                else:
                    is_take = step.verb == "take"
                    if part.side and (step.is_shared or is_take):
                        if (id(step), part.side) in done:
                            continue
                        done.add((id(step), part.side))
                    whose = (None,) if step.is_shared else self._players(step.action, part)
                    pad.take_step(program, step, amount, whose, _id(part.them) if is_take else None)
        return for_the_duel

    def level_ups(self, known: Mapping[int, Character]) -> None:
        """The last moment of all. ``known`` are the duellists as the duel began."""
        if self.pad.raised and (programs := self._ruleset.on("level-up")):
            everyone = self.pad.books.characters
            raised = [it for it in known if it in self.pad.raised]
            raised += sorted(self.pad.raised - known.keys())
            parts = [Part(self.pad, f"{it}", known.get(it) or everyone[it]) for it in raised]
            self.moment(programs, {"level-up": parts})

    def has_rolled(self, program: Program, part: Part) -> bool:
        """Whether one with dice may fire for them. If so, their part has its rolls."""
        is_allowed = not program.is_limited or self.pad.allows(program, part.player)
        # At a table with real dice, nobody can know beforehand which rules will fire.
        if self._dice is None or not (is_allowed or program.on == "score"):
            return False
        part.rolls = self._roll(self._dice, program, part)
        return is_allowed

    def _roll(self, dice: Dice, program: Program, part: Part) -> list[int]:
        round_, values = part.round if program.on == "score" else 0, []
        when = part.round if program.on == "tie" else round_  # A duel may be tied twice.
        real_dice = self.real_dice.get(part.seat)
        for place, sides in enumerate(program.dice):
            key = f"{program.key}/{when}/{part.seat}/{place}"
            real = real_dice.pop(0) if real_dice else None
            value = dice(key, sides) if real is None else real
            if not 1 <= value <= sides:
                raise Invalid.of(faults.IMPOSSIBLE_ROLL(roll=value, rule=program.name, sides=sides))
            self._rolls.append(Roll(key, program.key, part.player, round_, sides, value))
            values.append(value)
        return values

    def _players(self, action: Action, part: Part) -> tuple[int | None, ...]:
        if action.whom == "me":
            return (part.player,)
        pad, me = self.pad, part.player
        if action.whom in ("richest", "poorest"):
            return part.by_wealth[action.whom]
        if action.whom == "everyone":
            chosen = [it.id for it in pad.in_the_room()]
        elif action.whom == "them":
            return (_id(part.them),)
        elif me is None:
            return (me,)
        elif action.whom == "team":
            chosen = [it.id for it in pad.team_of(pad.sheet(me))]
        else:
            chosen = [it.id for it in pad.in_the_room() if it.klass == pad.sheet(me).klass]
        return (*chosen,) if me is None or me in chosen else (me, *chosen)


def _pooled(fired: list[Fired], crowd: int) -> Iterator[Fired]:
    """The last to give to a group gives for all, or else the work would be players squared."""
    for program, of_one_rule in groupby(fired, itemgetter(0)):
        firings = [*of_one_rule]
        if len(firings) <= crowd or not program.gives_to_groups:
            yield from firings
            continue
        pools: dict[Hashable, tuple[Part, int]] = {}
        for _, part, steps in firings:
            for step, amount in steps:
                group = _group(step, part)
                so_far = pools[group][1] if group in pools and step.verb == "add" else 0
                pools[group] = part, so_far + amount
        for _, part, steps in firings:
            givers = ((step, *pools[_group(step, part)]) for step, _ in steps)
            yield program, part, [(step, total) for step, last, total in givers if last is part]


def _group(step: Step, part: Part) -> Hashable:
    assert part.me
    if step.is_shared:
        return id(step), part.me
    groups = {"me": None, "them": None, "class": part.me.klass, "team": part.me.team}
    return id(step), groups.get(step.action.whom, "the same for all") or part.me


def _id(it: Character | None) -> int | None:
    return it.id if it else None
