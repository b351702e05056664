"""The general blocks that every rule is made of. They are data, and are stored in the log."""

from dataclasses import dataclass
from typing import Annotated, Literal, assert_never

from pydantic import ConfigDict, Discriminator

from hub.core.kit.colors import Color
from hub.games.rulecraft.rules.chips import Hand

Power = Literal["duel", "illusion", "pickpocket", "immunity"]
Per = Literal["once", "level", "level-gap", "red", "white", "blue"]
DeskJob = Literal["refill", "class-change", "trade"]


class Block:
    __slots__ = ()
    # A misspelt field would otherwise make a rule quietly mean something else.
    __pydantic_config__ = ConfigDict(extra="forbid")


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
    who take on a raid boss."""

    size: int
    boss_level: int | None = None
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


Rule = Annotated[
    Sentence | Setting | DeskAction | Teams | PlayerClass | HouseRule, Discriminator("block")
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
        case Sentence() | HouseRule():
            return None
        case _:
            assert_never(rule)
