"""A player's character sheet: wins, the box of names, and level."""

from dataclasses import dataclass, field

from hub.core.people.state import Person
from hub.games.rulecraft.rules.duel import Win


@dataclass
class Sheet:
    """``plays_as_moderator`` marks a valid opponent who is outside the titles."""

    person: Person
    klass: str
    starting_chips: int
    plays_as_moderator: bool = False
    is_boss: bool = False
    team: int | None = None
    class_changes: int = 0
    level: int = 1
    wins: int = 0
    box: list[int] = field(default_factory=list)
    chips_gained: int = 0
    chips_from_bank: int = 0
    chips_handed: int = 0
    stickers_handed: int = 0
    left: bool = False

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
    def stash_balance(self) -> int:
        return self.starting_chips + self.chips_gained

    @property
    def stash_estimate(self) -> int:
        """Only an estimate, since chips change hands unseen."""
        return max(0, self.stash_balance)

    @property
    def stash_debt(self) -> int:
        """How many more chips the records have them lose than they were known to have."""
        return max(0, -self.stash_balance)

    @property
    def chips_owed(self) -> int:
        """By the desk, for levels and bounties. A correction can make it negative."""
        return self.chips_from_bank - self.chips_handed

    @property
    def stickers_owed(self) -> int:
        return self.level - 1 - self.stickers_handed

    def credit(self, win: Win) -> bool:
        """Write a win on the sheet, and say whether it gave a level, with its chip."""
        self.wins += 1
        if self.is_boss or not win.places or (win.beaten in self.box and not win.repeats_count):
            return False
        self.box += [win.beaten] * win.places
        if len(self.box) < win.box_size:
            return False
        self.box = []
        self.level += 1
        self.chips_gained += 1
        self.chips_from_bank += 1
        return True

    def wipe(self) -> None:
        """Forget every duel and award, before a recount."""
        self.level, self.wins, self.box, self.chips_gained = 1, 0, [], 0
        self.chips_from_bank, self.left = 0, False
