"""The kit's two jobs for a table: enrolling tags, and counting them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from hub.core.kit import piles
from hub.core.kit.colors import CHIP_PIXELS
from hub.core.kit.commands import open_batch
from hub.core.kit.events import AT_TABLE, CountBegun, TagsCounted, TagsEnrolled
from hub.core.kit.tags import Tag, is_virtual
from hub.core.tables.jobs import Job, Loan
from hub.core.tables.sides import Side
from hub.errors import NotNow
from hub.words import N_, _
from table_node.messages import TrayLight

Answer = Literal["accepted", "repeat", "clash", "fault"]

# Colour, motion, and milliseconds shown. A warning outlasts the chips that roll in behind it.
ANSWERS: dict[Answer, tuple[str, str, int]] = {
    "accepted": ("#00ff40", "solid", 400),
    "repeat": ("#ffd000", "solid", 400),
    "clash": ("#ff0000", "blink", 2000),
    "fault": ("#ff7000", "blink", 2000),
}
WARNINGS = ("clash", "fault")
PILE_COLORS: dict[str, str] = {"badge": "#ffb000", "referee": "#b040ff"}
PILE_COLORS.update(CHIP_PIXELS.items())
CARD_COLOR = "#ff40b0"
ITEM_COLOR = "#a0ff40"
COUNTING_COLOR = "#00e0ff"
ENROLLING = {
    "red": N_("Enrolling red chips"),
    "white": N_("Enrolling white chips"),
    "blue": N_("Enrolling blue chips"),
    "badge": N_("Enrolling badges"),
    "referee": N_("Enrolling referee tags"),
}


@dataclass
class _Rolling(Job):
    """What both jobs keep. ``missed`` counts late tags, which may date from before the job."""

    last: str | None = None
    repeats: int = 0
    missed: int = 0
    answers: dict[Side, tuple[Answer, int]] = field(default_factory=dict)

    def _fresh(self, arrived: Sequence[str], late: bool) -> list[str]:
        uids = [uid for uid in arrived if not is_virtual(uid)]
        if late:
            self.missed += len(uids)
            return []
        self.last = uids[-1] if uids else self.last
        return uids

    def _answer(self, loan: Loan, side: Side, answer: Answer) -> None:
        if answer in WARNINGS or self._showing(loan, side) not in WARNINGS:
            self.answers[side] = answer, loan.now

    def _showing(self, loan: Loan, side: Side) -> Answer | None:
        if side not in self.answers:
            return None
        answer, since = self.answers[side]
        return answer if 0 <= loan.now - since < ANSWERS[answer][2] else None

    def _light(self, loan: Loan, side: Side, cue: str, color: str) -> TrayLight:
        if answer := self._showing(loan, side):
            color, motion, _lasts = ANSWERS[answer]
            return TrayLight(cue=answer, color=color, motion=motion)
        return TrayLight(cue=cue, color=color, motion="pulse")


@dataclass(kw_only=True)
class Enrolling(_Rolling):
    """Each new tag joins ``pile``. One that is known as something else waits in ``clashes``.

    For cards, ``deck`` says which of the kit's decks is being made up, from 1.
    """

    pile: str
    deck: int = 1
    batch: int = 0
    clashes: list[str] = field(default_factory=list)
    job: Literal["enrolling"] = "enrolling"

    @property
    def label(self) -> str:
        if self.pile in ENROLLING:
            return _(ENROLLING[self.pile])
        if item := piles.item_in(self.pile):
            return _("Enrolling %(item)s tags", item=piles.item_label(item))
        return _("Enrolling %(title)s cards", title=piles.title(self.pile))

    def begin(self, loan: Loan) -> None:
        batch = open_batch(loan.kit, AT_TABLE(table=loan.table))
        loan.record(batch)
        self.batch = batch.id
        # Known tags are most likely the last pile, not yet swept off, so they are no clash.
        for side, lying in loan.lying.items():
            self.read(loan, side, [uid for uid in lying if uid not in loan.kit.tags], late=False)

    def read(self, loan: Loan, side: Side, arrived: Sequence[str], late: bool) -> None:
        uids, known = self._fresh(arrived, late), loan.kit.tags
        new = [uid for uid in uids if uid not in known]
        clashes = [uid for uid in uids if uid in known and known[uid].pile != self.pile]
        self.repeats += len(uids) - len(new) - len(clashes)
        self.clashes += [uid for uid in clashes if uid not in self.clashes]
        if new:
            self._enrol(loan, new)
        if uids:
            self._answer(loan, side, "clash" if clashes else "accepted" if new else "repeat")

    def light(self, loan: Loan, side: Side) -> TrayLight:
        other = ITEM_COLOR if piles.item_in(self.pile) else CARD_COLOR
        return self._light(loan, side, "enrolling", PILE_COLORS.get(self.pile, other))

    def clashing(self, loan: Loan) -> list[Tag]:
        """Less any that have been mended elsewhere since."""
        tags = (loan.kit.tags.get(uid) for uid in self.clashes)
        return [tag for tag in tags if tag and tag.pile != self.pile]

    def overrule(self, loan: Loan, seen: int) -> None:
        """Move the clashing tags to this pile: the first ``seen``, which the moderator saw."""
        uids = [it.uid for it in self.clashing(loan)[:seen] if it.uid not in loan.people.badges]
        if not uids:
            raise NotNow(
                "nothing_to_overrule",
                _("No tag here can be changed; a badge stays while a player wears it."),
            )
        self._enrol(loan, uids)
        self.clashes = [uid for uid in self.clashes if uid not in uids]

    def _enrol(self, loan: Loan, uids: list[str]) -> None:
        loan.record(TagsEnrolled(tuple(Tag.of(uid, self.pile) for uid in uids), self.batch))
        if found := tuple(uid for uid in uids if uid in (loan.kit.uncounted or ())):
            loan.record(TagsCounted(found))


@dataclass(kw_only=True)
class Counting(_Rolling):
    """Ticks tags off the kit's count, which tables share. ``strangers`` are not in the kit."""

    afresh: bool = True
    strangers: list[str] = field(default_factory=list)
    job: Literal["counting"] = "counting"

    @property
    def label(self) -> str:
        return _("Counting the kit")

    def begin(self, loan: Loan) -> None:
        if self.afresh or loan.kit.uncounted is None:
            loan.record(CountBegun())
        for side, lying in loan.lying.items():
            self.read(loan, side, lying, late=False)

    def read(self, loan: Loan, side: Side, arrived: Sequence[str], late: bool) -> None:
        uids, kit = self._fresh(arrived, late), loan.kit
        strangers = [uid for uid in uids if uid not in kit.tags]
        found = tuple(uid for uid in uids if uid in kit.tags and uid in (kit.uncounted or ()))
        self.repeats += len(uids) - len(found) - len(strangers)
        self.strangers += [uid for uid in strangers if uid not in self.strangers]
        if found:
            loan.record(TagsCounted(found))
        if uids:
            self._answer(loan, side, "fault" if strangers else "accepted" if found else "repeat")

    def light(self, loan: Loan, side: Side) -> TrayLight:
        return self._light(loan, side, "counting", COUNTING_COLOR)
