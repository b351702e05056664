"""Everything that one table remembers. It is stored, so a restart carries on mid-duel."""

from dataclasses import dataclass, field
from typing import Literal

from hub.core.kit.colors import Color
from hub.core.tables.sides import SIDES, Side
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.duel import Character, Course, Outcome, Party, Play, Unplayed
from hub.games.rulecraft.rules.live_ruling import NO_RULING, LiveRuling
from hub.messages import Said

Stage = Literal["idle", "bidding", "illusion", "tie", "result"]
Flash = Literal["refused", "fault", "pickpocket", "joined", "void", "welcome"]


@dataclass
class Newcomer:
    """A check-in under way. ``bag`` maps a chip's UID to its colour."""

    badge: str
    bag: dict[str, Color] = field(default_factory=dict)
    read_at: int = 0

    @property
    def chips(self) -> Hand:
        return Hand.of(self.bag.values())


@dataclass
class Tray:
    """``bid`` and ``hand`` map a chip's UID to its colour; ``hand`` is the bid after illusions.

    ``items`` and ``late_items``, which came after the reveal, map a UID to an item's name.
    Only a flat tray has tags ``present``. Its ``leftovers`` lay there before this bid began.
    Fields that end in ``_at`` are the start of a running timer, on the node's clock.
    A tray with a ``newcomer`` has no ``player``. ``welcomed`` is the last who checked in here.
    One that ``is_tapped`` takes tags one at a time. Any tag sets ``tapped_at``, new or not.
    """

    player: int | None = None
    mates: list[int] = field(default_factory=list)
    bid: dict[str, Color] = field(default_factory=dict)
    hand: dict[str, Color] = field(default_factory=dict)
    present: list[str] = field(default_factory=list)
    leftovers: list[str] = field(default_factory=list)
    bid_at: int = 0
    conceding: bool = False
    concede_at: int = 0
    flash: Flash | None = None
    flash_at: int = 0
    newcomer: Newcomer | None = None
    welcomed: int | None = None
    items: dict[str, str] = field(default_factory=dict)
    late_items: dict[str, str] = field(default_factory=dict)
    is_tapped: bool = False
    tapped_at: int | None = None

    @property
    def play(self) -> Play:
        bid = Hand.of(self.bid.values())
        return Play(
            bid,
            Hand.of(self.hand.values()) - bid,
            items=(*sorted(self.items.values()),),
            unplayed=(*(Unplayed(it, "late") for it in self.late_items.values()),),
        )

    def clear_bid(self) -> None:
        self.bid, self.hand, self.conceding = {}, {}, False
        self.items, self.late_items = {}, {}
        self.leftovers = [*self.present]


@dataclass
class Duel:
    """A duel under way. Its rules and levels were fixed when the second seat was taken.

    ``pool`` is the chips of tied rounds. ``duels_before`` is how many the game had logged then.
    Its ``number`` at this table, and its count of ``rulings``, let a moderator name what they saw.
    """

    sides: dict[Side, Party]
    patch: int
    clock_ms: int
    duels_before: int
    practice: bool
    late: bool = False
    was_cut_off: bool = False
    maybe_practice: bool = False
    thief: Character | None = None
    ties: list[dict[Side, Play]] = field(default_factory=list)
    pool: list[str] = field(default_factory=list)
    flags: list[Said] = field(default_factory=list)
    rung_out: bool = False
    paused: bool = False
    course: Course | None = None
    item_tags: list[str] = field(default_factory=list)  # Of tied rounds. They are in no pool.
    number: int = 0
    ruling: LiveRuling = NO_RULING
    rulings: int = 0


@dataclass
class Result:
    """The table's last duel. ``duel`` is its id in the log, or None for practice."""

    outcome: Outcome
    duel: int | None
    chips: list[str]
    items: list[str] = field(default_factory=list)


@dataclass
class TableState:
    stage: Stage = "idle"
    trays: dict[Side, Tray] = field(default_factory=lambda: {side: Tray() for side in SIDES})
    duel: Duel | None = None
    result: Result | None = None
    chip_was_bid: bool = False
    saw_unknown_tag: bool = False
    unknown_tags: list[str] = field(default_factory=list)
    now: int = 0
    reading_at: int = 0
    reveal_at: int = 0
    illusion_at: int = 0
    result_at: int = 0
    bell_at: int = 0
    duels_begun: int = 0
    refusal: Said | None = (
        None  # Why a rule refused the last duel, until there has been time to read it.
    )

    @property
    def is_taken(self) -> bool:
        return self.stage != "result" and bool(self.trays["a"].player or self.trays["b"].player)

    @property
    def plays(self) -> dict[Side, Play]:
        """A secret until the reveal."""
        plays = {side: tray.play for side, tray in self.trays.items()}
        return self.duel.ruling.upon(plays) if self.duel else plays

    def flash(self, cue: Flash, *sides: Side) -> None:
        self.refusal = None
        for side in sides or SIDES:
            self.trays[side].flash, self.trays[side].flash_at = cue, self.now

    def stir(self, side: Side, grew: bool) -> None:
        """A hidden bid has changed. Chips and items do just the same here, so none can tell."""
        self.trays[side].bid_at = self.now
        if grew:
            self.trays[side].conceding, self.chip_was_bid = False, True

    def clear_seats(self) -> None:
        self.stage, self.duel = "idle", None
        self.chip_was_bid = self.saw_unknown_tag = False
        for tray in self.trays.values():
            tray.player, tray.mates = None, []
            tray.clear_bid()

    def restart_timers(self, now: int) -> None:
        """The node's clock has started afresh, as after a reboot."""
        self.now = self.reading_at = self.reveal_at = now
        self.illusion_at = self.result_at = self.bell_at = now
        for tray in self.trays.values():
            tray.bid_at = tray.concede_at = tray.flash_at = now
            tray.tapped_at = None
            if tray.newcomer:
                tray.newcomer.read_at = now
