"""The general blocks that every rule is made of. They are data, and are stored in the log."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal, TypeVar, assert_never

from pydantic import ConfigDict, Discriminator, Field

from hub.core.kit.colors import Color
from hub.games.rulecraft.rules.chips import Hand

Power = Literal["duel", "illusion", "pickpocket", "immunity"]
Per = Literal["once", "level", "level-gap", "red", "white", "blue"]
DeskJob = Literal["refill", "class-change", "trade"]
Moment = Literal[
    "start", "score", "tie", "win", "lose", "pickpocket", "level-up", "use", "clock", "publish"
]
Comparator = Literal["<", "<=", "=", "!=", ">=", ">"]
Whom = Literal["me", "them", "team", "class", "everyone", "richest", "poorest"]
# The measures of one player that are about the other.
BETWEEN_TWO = ("wins-over-them", "streak-over-them", "streak-with-them", "same-team")

T = TypeVar("T")
# Left out of JSON unless it is set, so that the first release still reads a rule that it could say.
IfSet = Annotated[T, Field(exclude_if=lambda it: it is None or it is False or it == ())]


class Block:
    __slots__ = ()
    # A misspelt field would otherwise make a rule quietly mean something else.
    __pydantic_config__ = ConfigDict(extra="forbid", serialize_by_alias=True)


@dataclass(frozen=True, slots=True)
class Who(Block):
    """The players that a sentence is about. Each field that is set narrows it."""

    klass: str | None = None
    min_level: int | None = None
    max_level: int | None = None
    leader: bool = False
    in_team: bool | None = None
    team: int | None = None
    player: int | None = None
    boss: Annotated[bool | None, Field(exclude_if=lambda it: it is None)] = None


@dataclass(frozen=True, slots=True)
class When(Block):
    """``standing`` is their level beside their opponent's. ``hand`` is judged after illusions."""

    against: Who | None = None
    standing: Literal["lower", "equal", "higher"] | None = None
    hand: Literal["rainbow", "one-color"] | None = None
    after_tie: bool = False


ANYONE, ALWAYS = Who(), When()


@dataclass(frozen=True, slots=True)
class ChipValue(Block):
    """Each chip of this colour counts ``points`` instead of 1."""

    color: Color
    points: int
    effect: Literal["chip-value"] = "chip-value"


@dataclass(frozen=True, slots=True)
class Bonus(Block):
    """Points added to a round's score, or taken from it."""

    points: int
    per: Per = "once"
    effect: Literal["bonus"] = "bonus"


@dataclass(frozen=True, slots=True)
class Reward(Block):
    """Chips from the bank for a win."""

    chips: int
    per: Per = "once"
    effect: Literal["reward"] = "reward"


@dataclass(frozen=True, slots=True)
class Places(Block):
    """How much of the box a win fills."""

    places: int
    effect: Literal["places"] = "places"


@dataclass(frozen=True, slots=True)
class Permission(Block):
    """A ban beats a grant. Everyone may duel unless banned; the other powers need a grant."""

    power: Power
    allowed: bool = True
    effect: Literal["permission"] = "permission"


Effect = Annotated[ChipValue | Bonus | Reward | Places | Permission, Discriminator("effect")]


@dataclass(frozen=True, slots=True)
class Sentence(Block):
    """Who + when + effect + cap + duration. ``name`` labels its points in a duel's arithmetic.

    ``until_ms`` is set from ``minutes`` at publishing, on the game clock. ``role`` is how a
    setting knows the sentence that it is about, whatever its name.
    """

    name: str
    who: Who
    effect: Effect
    when: When = ALWAYS
    cap: int | None = None
    minutes: int | None = None
    until_ms: int | None = None
    role: Literal["rage"] | None = None
    uses: IfSet[int | None] = None
    cooldown: IfSet[int | None] = None
    block: Literal["sentence"] = "sentence"

    @property
    def whos(self) -> tuple[Who, Who]:
        """Whom it is about, and whom against."""
        return self.who, self.when.against or ANYONE


@dataclass(frozen=True, slots=True)
class Setting(Block):
    """A value for one field of ``Settings``. A switch is on at 1."""

    name: str
    value: int
    block: Literal["setting"] = "setting"


@dataclass(frozen=True, slots=True)
class DeskAction(Block):
    """Something that the desk may do: ``value`` is a refill's chips, or how many class changes."""

    job: DeskJob
    value: int = 1
    block: Literal["desk"] = "desk"


@dataclass(frozen=True, slots=True)
class Teams(Block):
    """Up to ``size`` players share a side: as a registered team, or, with ``boss_level``, as any
    who take on a raid boss. Teams that are ``solo`` are guilds, whose members duel singly."""

    size: int
    boss_level: int | None = None
    solo: IfSet[bool] = False
    block: Literal["teams"] = "teams"


@dataclass(frozen=True, slots=True)
class PlayerClass(Block):
    name: str
    color: str
    starting_chips: Hand
    block: Literal["class"] = "class"


@dataclass(frozen=True, slots=True)
class HouseRule(Block):
    """Announced, and settled by the moderators with awards."""

    text: str
    block: Literal["house"] = "house"


@dataclass(frozen=True, slots=True)
class Counter(Block):
    """A whole number that each player has, or the room if it is ``shared``.

    A player may play some of an ``item`` into a round. The projector ranks a ``ranked`` one.
    """

    name: str
    start: int = 0
    max: int | None = None
    shared: bool = False
    item: bool = False
    ranked: bool = False
    block: Literal["counter"] = "counter"


@dataclass(frozen=True, slots=True)
class Amount(Block):
    """One measure or die, then ``floor(it * times / over) + plus``, within ``cap`` either way.

    With ``up``, the division is rounded up instead.
    Dice that have one ``name`` in a trigger share a roll. ``before`` is as the duel began.
    """

    my: IfSet[str | None] = None
    their: IfSet[str | None] = None
    top: IfSet[str | None] = None
    bottom: IfSet[str | None] = None
    room: IfSet[str | None] = None
    dice: IfSet[int | None] = None
    name: Annotated[IfSet[str | None], Field(alias="as")] = None
    times: Annotated[int, Field(exclude_if=lambda it: it == 1)] = 1
    over: Annotated[int, Field(exclude_if=lambda it: it == 1)] = 1
    up: IfSet[bool] = False
    plus: Annotated[int, Field(exclude_if=lambda it: it == 0)] = 0
    cap: IfSet[int | None] = None
    before: IfSet[bool] = False

    @property
    def measures(self) -> list[tuple[str, str]]:
        """Whose, and which. A sound amount has one, or else a die."""
        scopes = ("my", "their", "top", "bottom", "room")
        return [(it, getattr(self, it)) for it in scopes if getattr(self, it) is not None]

    @property
    def needs_them(self) -> bool:
        return self.their is not None or self.my in BETWEEN_TWO

    def __neg__(self) -> "Amount":
        """Exactly, so it rounds the other way."""
        up = not self.up and abs(self.over) > 1
        return replace(self, times=-self.times, plus=-self.plus, up=up)


Quantity = int | Amount
Conditions = Annotated[IfSet[tuple[tuple[Quantity, Comparator, Quantity], ...]], Field(alias="if")]


@dataclass(frozen=True, slots=True)
class Action(Block):
    """One of: ``add`` or ``set`` with ``to``; ``take`` with ``of``; ``outcome``; ``announce``.

    ``color`` is that of the chips which change hands. Only virtual chips are held to it.
    """

    add: IfSet[Quantity | None] = None
    set: IfSet[Quantity | None] = None
    take: IfSet[Quantity | None] = None
    outcome: IfSet[Literal["win", "refuse"] | None] = None
    announce: IfSet[str | None] = None
    to: IfSet[str | None] = None
    of: IfSet[str | None] = None
    color: IfSet[Color | None] = None
    whom: Annotated[Whom, Field(alias="for", exclude_if=lambda it: it == "me")] = "me"
    conditions: Conditions = ()

    @property
    def verbs(self) -> list[str]:
        """A sound action has one."""
        verbs = ("add", "set", "take", "outcome", "announce")
        return [it for it in verbs if getattr(self, it) is not None]

    @property
    def quantity(self) -> Quantity:
        return next((it for it in (self.add, self.set, self.take) if it is not None), 0)

    @property
    def target(self) -> str:
        return self.to or self.of or ""


@dataclass(frozen=True, slots=True)
class Trigger(Block):
    """When, if, then (docs/reference/triggers.md). ``cooldown`` and ``every`` are in seconds.

    With ``once``, it fires for the room and not for each player.
    """

    name: str
    on: Moment
    do: tuple[Action, ...]
    who: Who = ANYONE
    against: IfSet[Who | None] = None
    conditions: Conditions = ()
    uses: IfSet[int | None] = None
    cooldown: IfSet[int | None] = None
    every: IfSet[int | None] = None
    once: IfSet[bool] = False
    minutes: IfSet[int | None] = None
    until_ms: IfSet[int | None] = None
    block: Literal["trigger"] = "trigger"

    @property
    def whos(self) -> tuple[Who, Who]:
        return self.who, self.against or ANYONE

    @property
    def amounts(self) -> list[Amount]:
        """In the order in which their dice are rolled."""
        mentioned = [it for left, _, right in self.conditions for it in (left, right)]
        for action in self.do:
            mentioned += [it for left, _, right in action.conditions for it in (left, right)]
            mentioned.append(action.quantity)
        return [it for it in mentioned if isinstance(it, Amount)]

    @property
    def rolls(self) -> int:
        """How many dice it rolls. Mentions that share a name are one."""
        return len({it.name or place for place, it in enumerate(self.amounts) if it.dice})

    @property
    def comparisons(self) -> int:
        return len(self.conditions) + sum(len(it.conditions) for it in self.do)

    @property
    def words(self) -> set[str]:
        """Every measure and target that it names, which includes its counters."""
        measures = (it for amount in self.amounts for _, it in amount.measures)
        return {*(it.removeprefix("played:") for it in measures), *(it.target for it in self.do)}

    @property
    def needs_them(self) -> bool:
        return (
            self.against is not None
            or any(it.take is not None or it.whom == "them" for it in self.do)
            or any(it.needs_them for it in self.amounts)
        )


# The rules that are about some players, and may last for a time.
Clause = Sentence | Trigger

Rule = Annotated[
    Sentence | Trigger | Counter | Setting | DeskAction | Teams | PlayerClass | HouseRule,
    Discriminator("block"),
]


def natural_key(rule: Rule) -> str | None:
    """The key of a rule that a ruleset can hold only one of."""
    match rule:
        case Setting(name):
            return f"setting:{name}"
        case DeskAction(job):
            return f"desk:{job}"
        case Teams(_, boss_level):
            return "teams" if boss_level is None else "raid"
        case PlayerClass(name):
            return f"class:{name}"
        case Counter(name):
            return f"counter:{name}"
        case Sentence() | Trigger() | HouseRule():
            return None
        case _:
            assert_never(rule)
