"""A player's character sheet: wins, the box of names, level, and what rules remember."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from hub.core.people.state import Person
from hub.core.tables.sides import OTHER
from hub.games.rulecraft.rules.blocks import Counter
from hub.games.rulecraft.rules.caused import Firing, Impact
from hub.games.rulecraft.rules.duel import Outcome, Win

# In a box, a place that a trigger filled.
NAMELESS = 0


def _in_range(count: int, most: int | None) -> int:
    return 0 if count < 0 else count if most is None or count < most else most


@dataclass(kw_only=True, slots=True)
class Memory:
    """A player's or the room's counters, and by rule how often it has fired and when last."""

    counters: dict[str, int] = field(default_factory=dict)
    fired: dict[str, tuple[int, int]] = field(default_factory=dict)

    def value_of(self, counter: Counter) -> int:
        value, most = self.counters.get(counter.name, counter.start), counter.max
        return value if most is None or value < most else most

    def feel(self, impact: Impact) -> None:
        """Within limits again, since a duel that came before may have been voided."""
        value, most = self.counters.get(impact.to, impact.start), impact.most
        self.counters[impact.to] = _in_range(_in_range(value, most) + impact.amount, most)

    def change(self, counter: Counter, amount: int, is_set: bool) -> None:
        """As ``feel`` would, for a caller that keeps no record."""
        had = self.value_of(counter)
        value = _in_range(amount if is_set else had + amount, counter.max)
        if value != had:
            self.counters[counter.name] = value

    def note(self, firing: Firing) -> None:
        uses, last_ms = self.fired.get(firing.rule, (0, 0))
        self.fired[firing.rule] = uses + 1, max(last_ms, firing.clock_ms)

    def copy(self) -> Self:
        twin = object.__new__(type(self))  # ``replace`` is slower, and a forecast copies many.
        for name in self.__dataclass_fields__:
            setattr(twin, name, getattr(self, name))
        twin.counters, twin.fired = dict(self.counters), dict(self.fired)
        return twin

    def wipe(self) -> None:
        """Forget every duel and award, before a recount."""
        self.counters, self.fired = {}, {}


@dataclass(slots=True)
class Sheet(Memory):
    """``plays_as_moderator`` marks a valid opponent who is outside the titles.

    ``idle_since_ms`` is their last duel, or else their arrival. By opponent, ``streaks_over`` is
    their wins since they last lost to that one, and ``streaks_with`` how many of their latest
    duels in a row were against that one.
    """

    person: Person
    klass: str
    starting_chips: int
    plays_as_moderator: bool = False
    is_boss: bool = False
    team: int | None = None
    class_changes: int = 0
    free_class_changes: int = 0
    classes_held: frozenset[str] = frozenset()
    level: int = 1
    wins: int = 0
    box: list[int] = field(default_factory=list)
    chips_gained: int = 0
    chips_from_bank: int = 0
    chips_handed: int = 0
    stickers_handed: int = 0
    boxes_filled: int = 0
    has_virtual_chips: bool = False
    left: bool = False
    losses: int = 0
    win_streak: int = 0
    loss_streak: int = 0
    wins_over: dict[int, int] = field(default_factory=dict)
    streaks_over: dict[int, int] = field(default_factory=dict)
    streaks_with: Mapping[int, int] = field(default_factory=dict)
    classes_beaten: set[str] = field(default_factory=set)
    idle_since_ms: int | None = None
    id: int = field(init=False)

    def __post_init__(self) -> None:
        self.id = self.person.id  # No property, since a forecast reads it millions of times.

    @property
    def name(self) -> str:
        return self.person.name

    @property
    def label(self) -> str:
        return self.person.label

    @property
    def contends(self) -> bool:
        """Whether they can win a title, and count towards their class's share."""
        return not self.plays_as_moderator and not self.left

    @property
    def class_changes_used(self) -> int:
        """Of those that the rules allow. Joining a new class uses none."""
        return self.class_changes - self.free_class_changes

    @property
    def stash_balance(self) -> int:
        return self.starting_chips + self.chips_gained

    @property
    def stash_estimate(self) -> int:
        """Only an estimate, since real chips change hands unseen. Of virtual ones it is exact."""
        balance = self.starting_chips + self.chips_gained
        return balance if balance > 0 else 0

    @property
    def stash_debt(self) -> int:
        """How many more chips the records have them lose than they were known to have."""
        return max(0, -self.stash_balance)

    @property
    def chips_owed(self) -> int:
        """By the desk, for levels and bounties. A correction can make it negative."""
        return 0 if self.has_virtual_chips else self.chips_from_bank - self.chips_handed

    @property
    def stickers_owed(self) -> int:
        return 0 if self.has_virtual_chips else self.level - 1 - self.stickers_handed

    def credit(self, win: Win) -> bool:
        """Write a win on the sheet, and say whether it gave a level, with its chip."""
        self.wins += 1
        if self.is_boss or not win.places or (win.beaten in self.box and not win.repeats_count):
            return False
        return self._fill([win.beaten] * win.places, win.box_size)

    def affordable(self, chips: int) -> int:
        """As much of a loss, which is negative, as their stash allows."""
        balance = self.starting_chips + self.chips_gained
        return chips if balance + chips >= 0 else -balance if balance > 0 else 0

    def receive(self, chips: int) -> None:
        """From the bank, or if negative to it. A gift first wipes out any debt."""
        if chips > 0 > self.starting_chips + self.chips_gained:
            self.chips_gained += self.stash_debt
        self.chips_gained += chips
        self.chips_from_bank += chips

    def feel(self, impact: Impact) -> None:
        to, amount = impact.to, impact.amount
        if to == "chips":
            self.receive(amount)
        elif to == "level":
            self.level = max(1, self.level + amount)
        elif to != "places":
            Memory.feel(self, impact)
        elif amount < 0:
            del self.box[amount:]
        else:
            self._fill([NAMELESS] * amount, impact.most or 1)

    def copy(self) -> Self:
        twin = Memory.copy(self)
        twin.box, twin.wins_over = [*self.box], dict(self.wins_over)
        twin.classes_beaten, twin.streaks_over = {*self.classes_beaten}, dict(self.streaks_over)
        return twin

    def wipe(self) -> None:
        Memory.wipe(self)
        self.level, self.wins, self.box, self.chips_gained = 1, 0, [], 0
        self.chips_from_bank, self.left, self.idle_since_ms = 0, False, None
        self.losses = self.win_streak = self.loss_streak = 0
        self.wins_over, self.classes_beaten = {}, set()
        self.streaks_over, self.streaks_with, self.boxes_filled = {}, {}, 0
        self.classes_held = frozenset()

    def _fill(self, names: list[int], box_size: int) -> bool:
        self.box += names
        if len(self.box) < box_size:
            return False
        self.box = []
        self.level += 1
        self.boxes_filled += 1
        self.chips_gained += 1
        self.chips_from_bank += 1
        return True


def count_result(sheets: Mapping[int, Sheet], outcome: Outcome, clock_ms: int) -> list[int]:
    """Write a duel's ordinary result on those of its sheets that are given. Say who levelled."""
    sides, won = outcome.sides, outcome.winner
    for side, party in sides.items():
        opponents = sides[OTHER[side]]
        for member in party:
            if not (sheet := sheets.get(member.id)):
                continue
            sheet.idle_since_ms, met = clock_ms, sheet.streaks_with
            sheet.streaks_with = streaks = {}
            for it in opponents:
                streaks[it.id] = met.get(it.id, 0) + 1
            if side == won:
                sheet.win_streak, sheet.loss_streak = sheet.win_streak + 1, 0
                for beaten in opponents:
                    sheet.streaks_over[beaten.id] = sheet.streaks_over.get(beaten.id, 0) + 1
                    sheet.wins_over[beaten.id] = sheet.wins_over.get(beaten.id, 0) + 1
                    sheet.classes_beaten.add(beaten.klass)
            elif won:
                sheet.win_streak, sheet.loss_streak = 0, sheet.loss_streak + 1
                sheet.losses += 1
                for winner in opponents:
                    sheet.streaks_over.pop(winner.id, None)
    if outcome.thief and won and outcome.wins[-1].player == outcome.thief.id:
        robbed = sides[won][0]
        if sheet := sheets.get(outcome.thief.id):
            sheet.wins_over[robbed.id] = sheet.wins_over.get(robbed.id, 0) + 1
            sheet.classes_beaten.add(robbed.klass)
    for player, chips in outcome.gains.items():
        if sheet := sheets.get(player):
            sheet.chips_gained += chips
    for player, chips in outcome.rewards.items():
        if sheet := sheets.get(player):
            sheet.chips_gained += chips
            sheet.chips_from_bank += chips
    levelled = []
    for win in outcome.wins:
        if (sheet := sheets.get(win.player)) and sheet.credit(win):
            levelled.append(win.player)
    return levelled
