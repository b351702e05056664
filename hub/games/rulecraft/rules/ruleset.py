"""A numbered set of rules. The base game is number 0, and each patch makes the next."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property

from hub.errors import Invalid
from hub.games.rulecraft.rules import stock
from hub.games.rulecraft.rules.blocks import (
    ChipValue,
    Clause,
    Counter,
    DeskAction,
    DeskJob,
    Permission,
    PlayerClass,
    Rule,
    Sentence,
    Setting,
    Teams,
    Trigger,
    Who,
)
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.engine.compiler import Compiler
from hub.games.rulecraft.rules.engine.programs import Lineup, Program, compiled
from hub.games.rulecraft.rules.engine.scenes import Reading
from hub.games.rulecraft.rules.settings import Settings
from hub.words import _, listed

BOX = "setting:box_size"

# What a patch does to each key that it names. None repeals the rule.
Changes = Mapping[str, Rule | None]


def implies_rage(key: str, sentence: Sentence) -> bool:
    """Logs, rules files and requests that give no ``role`` mean Rage by its key or its name."""
    return key.partition("@")[0] == "rage" or sentence.name == stock.RAGE


@dataclass(frozen=True)
class Ruleset:
    """``rules`` maps a key to a rule, oldest first. A patch that repeats a key replaces it.

    ``afterwards`` has each lasting rule that was changed for a time, and returns when that is up.
    """

    number: int
    title: str
    rules: dict[str, Rule]
    afterwards: dict[str, Clause] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for key, rule in self.rules.items():
            if isinstance(rule, Sentence) and not rule.role and implies_rage(key, rule):
                self.rules[key] = replace(rule, role="rage")
        for key, rule in self.afterwards.items():
            if isinstance(rule, Sentence) and not rule.role and implies_rage(key, rule):
                self.afterwards[key] = replace(rule, role="rage")

    @cached_property
    def settings(self) -> Settings:
        rules = self.rules.values()
        return Settings(**{rule.name: rule.value for rule in rules if isinstance(rule, Setting)})

    @cached_property
    def sentences(self) -> list[Sentence]:
        return [rule for rule in self.rules.values() if isinstance(rule, Sentence)]

    @cached_property
    def clauses(self) -> dict[str, Clause]:
        return {key: rule for key, rule in self.rules.items() if isinstance(rule, Clause)}

    @cached_property
    def triggers(self) -> dict[str, Trigger]:
        return {key: rule for key, rule in self.rules.items() if isinstance(rule, Trigger)}

    @cached_property
    def counters(self) -> dict[str, Counter]:
        return {rule.name: rule for rule in self.rules.values() if isinstance(rule, Counter)}

    @property
    def items(self) -> list[str]:
        return [it.name for it in self.counters.values() if it.item]

    @cached_property
    def has_memory(self) -> bool:
        """Whether a duel may depend on, or change, more than its own players' classes and
        levels.
        """
        return bool(self.triggers or self.counters) or any(it.is_limited for it in self.programs)

    @cached_property
    def programs(self) -> list[Program]:
        return [
            compiled(key, rule, self.settings, Compiler(self.counters, number))
            for number, (key, rule) in enumerate(self.clauses.items())
        ]

    @cached_property
    def befores(self) -> dict[str, Reading]:
        """All that its triggers read as a duel began."""
        return {what: read for it in self.programs for what, read in it.befores.items()}

    @cached_property
    def gives_to_groups(self) -> bool:
        return any(it.gives_to_groups for it in self.programs)

    @cached_property
    def bans_duels(self) -> bool:
        return any(it.effect == Permission("duel", allowed=False) for it in self.sentences)

    @cached_property
    def limits_powers(self) -> bool:
        return any(it.is_limited for it in self.on("permission"))

    def program(self, key: str) -> Program:
        return next(it for it in self.programs if it.key == key)

    def on(self, *moments: str) -> Lineup:
        if (found := self._by_moments.get(moments)) is None:
            found = self._by_moments[moments] = Lineup(
                it for it in self.programs if it.on in moments
            )
        return found

    @cached_property
    def _by_moments(self) -> dict[tuple[str, ...], Lineup]:
        return {}

    @cached_property
    def _later(self) -> dict[int, "Ruleset"]:
        """By how many rules have run out, so that each stage is compiled only once."""
        return {}

    def __getstate__(self) -> dict[str, object]:
        """A forecast's process compiles its own."""
        return {it.name: getattr(self, it.name) for it in fields(self)}

    @cached_property
    def classes(self) -> dict[str, PlayerClass]:
        return {rule.name: rule for rule in self.rules.values() if isinstance(rule, PlayerClass)}

    @cached_property
    def desk(self) -> dict[DeskJob, int]:
        rules = self.rules.values()
        return {rule.job: rule.value for rule in rules if isinstance(rule, DeskAction)}

    @cached_property
    def team_size(self) -> int:
        teams = self.rules.get("teams")
        return teams.size if isinstance(teams, Teams) else 1

    @cached_property
    def has_guilds(self) -> bool:
        teams = self.rules.get("teams")
        return isinstance(teams, Teams) and teams.solo

    @property
    def side_size(self) -> int:
        """How many of one team may share a side."""
        return 1 if self.has_guilds else self.team_size

    @cached_property
    def raid(self) -> Teams | None:
        raid = self.rules.get("raid")
        return raid if isinstance(raid, Teams) else None

    @cached_property
    def deadlines(self) -> dict[str, int]:
        """When each timed rule ends, on the game clock."""
        return {
            key: rule.until_ms
            for key, rule in self.rules.items()
            if isinstance(rule, Clause) and rule.until_ms is not None
        }

    @property
    def lasting(self) -> dict[str, Rule]:
        """The rules, with each that was changed for a time as it will be again."""
        return {**self.rules, **self.afterwards}

    def spelt(self, name: str) -> str:
        """As its counter spells it, since a tag or an award may have other capitals."""
        return next((it for it in self.counters if it.lower() == name.lower()), name)

    def class_named(self, name: str) -> PlayerClass:
        try:
            return self.classes[" ".join(name.split()).lower()]
        except KeyError:
            known = listed(self.classes, "unit")
            raise Invalid(
                "no_such_class",
                _(
                    "There is no class %(name)r; choose from %(known)s.",
                    name=name[:40],
                    known=known,
                ),
            ) from None

    def at(self, clock_ms: int) -> "Ruleset":
        """Without the timed rules that have run out, and with those that they stood in for."""
        over = self.deadlines and {key for key, ms in self.deadlines.items() if ms <= clock_ms}
        if not over:
            return self
        if len(over) in self._later:
            return self._later[len(over)]
        rules = {
            key: self.afterwards[key] if key in over else rule
            for key, rule in self.rules.items()
            if key not in over or key in self.afterwards
        }
        afterwards = {key: rule for key, rule in self.afterwards.items() if key not in over}
        return self._later.setdefault(len(over), replace(self, rules=rules, afterwards=afterwards))

    def patched(self, title: str, changes: Changes, clock_ms: int = 0) -> "Ruleset":
        now = self.at(clock_ms)
        rules, afterwards = dict(now.rules), dict(now.afterwards)
        for key, rule in changes.items():
            old = afterwards.pop(key, rules.get(key))
            if isinstance(rule, Clause) and rule.minutes:
                if rule.until_ms is None:
                    rule = replace(rule, until_ms=clock_ms + rule.minutes * 60_000)
                if isinstance(old, Clause) and not old.minutes:
                    afterwards[key] = old
            # A changed sentence becomes the newest, which wins a clash. One that is changed only
            # for a time keeps its place, so that afterwards all is as it was.
            if rule is None or (isinstance(rule, Sentence) and key not in afterwards):
                rules.pop(key, None)
            if rule is not None:
                rules[key] = rule
        # There is no game without a box, so repealing its size only puts the first one back.
        rules.setdefault(BOX, BASE_RULES.rules[BOX])
        return Ruleset(self.number + 1, title, rules, afterwards)


# Unbalanced on purpose: mending it is the moderators' game.
BASE_RULES = Ruleset(
    0,
    stock.BASE_GAME,
    {
        "class:fighter": PlayerClass("fighter", "#ff2020", Hand(red=3, white=1, blue=1)),
        "class:wizard": PlayerClass("wizard", "#ffffff", Hand(red=1, white=3, blue=1)),
        "class:thief": PlayerClass("thief", "#2060ff", Hand(red=1, white=1, blue=3)),
        "rage": Sentence(stock.RAGE, Who("fighter"), ChipValue("red", 2), role="rage"),
        "illusion": Sentence(stock.ILLUSION, Who("wizard"), Permission("illusion")),
        "pickpocket": Sentence(stock.PICKPOCKET, Who("thief"), Permission("pickpocket")),
        BOX: Setting("box_size", Settings().box_size),
    },
)
