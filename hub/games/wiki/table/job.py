"""The job of a table that referees one match after another (docs/running/card-game.md)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from hub.core.kit.tags import Tag
from hub.core.tables.jobs import Job, Loan
from hub.core.tables.sides import Side
from hub.errors import Invalid, NotNow
from hub.games.wiki import commands, longer_timers
from hub.games.wiki.deck.tagged import card_of, role_of
from hub.games.wiki.matches import Match, Matches, WikiMoved
from hub.games.wiki.rules.sight import sight
from hub.games.wiki.rules.state import Move
from hub.games.wiki.table import lights, said, seating
from hub.games.wiki.table.lights import Flash
from hub.games.wiki.table.moves import Begun, left_open, moves_after, was_meant_for
from hub.games.wiki.table.taps import Tap, TapKind, in_order, of_step, whereabouts
from hub.messages import Said
from hub.words import _
from table_node.messages import TrayLight

# A tap this soon after a limit ran out was already on its way.
LATE_MS = 750


@dataclass
class CardTable(Job):
    """``taps`` are those accepted in match ``number``, and undoing one is dropping it.

    ``next_up`` is a badge tapped after the end. Only its role card begins the next match, so that a
    stray tap leaves the result on show, and the winning move can still be undone.
    ``asked_at`` is when the present wait began, or None if the next tick begins it. ``turn_used``
    is how long the turn's player had taken before it, and ``lapsed_at`` when a limit ran out.
    ``badge_for`` is a seat that the next stranger's badge takes. ``withdrawn`` is the tap last
    undone, until the next move. ``version`` goes up whenever what an undo would take back changes.
    hub/core/log/erasing.py knows the fields ``number``, ``refusal`` and ``undone`` by name.
    """

    number: int | None = None
    taps: list[Tap] = field(default_factory=list)
    next_up: str | None = None
    asked_at: int | None = None
    turn_used: int = 0
    lapsed_at: int | None = None
    badge_for: int | None = None
    withdrawn: Tap | None = None
    version: int = 0
    flash: Flash | None = None
    refusal: Said | None = None
    undone: Said | None = None
    job: Literal["wiki"] = "wiki"

    @property
    def label(self) -> str:
        return _("Playing the wiki game")

    def screen(self, table: str) -> str:
        return f"/wiki/table/{table}"

    def match(self, loan: Loan) -> Match | None:
        """None once it is called off or deleted. In an old log, its number may be another's."""
        match = loan[Matches].all.get(self.number or 0)
        return match if match and match.table == loan.table and not match.called_off else None

    def begun(self, match: Match) -> Begun | None:
        return Begun.of(of_step(self.taps, len(match.steps)))

    def seconds_left(self, loan: Loan) -> int | None:
        if (wait := self._wait_ms(loan)) is None:
            return None
        waited = 0 if self.asked_at is None else loan.now - self.asked_at
        return max(0, math.ceil((wait - waited) / 1000))

    def heeds(self, loan: Loan, game_id: str) -> bool:
        """A match goes on through a new Rulecraft game, and must lose no tap to it."""
        match = self.match(loan)
        return match is not None and match.during == game_id

    def end(self, loan: Loan) -> None:
        if (match := self.match(loan)) and not match.is_over:
            loan.record(commands.call_off(match))

    def restart_timers(self, now: int) -> None:
        self._wait_afresh(now)
        self.flash = None

    def advance(self, loan: Loan) -> bool:
        match = self.match(loan)
        if match is None:
            changed = self.number is not None
            if changed:
                self._turn_to(None)
            return changed
        if self.asked_at is None:
            self.asked_at = loan.now
            return True
        steps = len(match.steps)
        while (wait := self._wait_ms(loan)) is not None and self.asked_at + wait <= loan.now:
            self._skip(replace(loan, now=self.asked_at + wait), match)
            self.lapsed_at = self.asked_at
        return len(match.steps) != steps

    def read(self, loan: Loan, side: Side, arrived: Sequence[str], late: bool) -> None:
        arrived = loan.kit.without_items(arrived)
        for uid in in_order(arrived, loan.kit.tags, self.match(loan), self.taps):
            self.refusal = self.undone = None
            self.flash = Flash("accepted", loan.now, side=side)
            try:
                self._tap(loan, loan.kit.tags.get(uid))
            except (Invalid, NotNow) as error:
                self.refusal = error.message or said.REFUSED()
                self.flash = Flash("refused", loan.now)
                return  # What came with it was meant to follow it.

    def undo(self, loan: Loan) -> None:
        match = self.match(loan)
        if match and self.next_up:
            self.next_up, self.undone = None, said.BADGE_UNDONE()
        elif match and self.taps:
            tap = self.withdrawn = self.taps.pop()
            while len(match.steps) > tap.since:
                loan.record(commands.undo(match))
            if tap.kind == "seat":
                loan.record(commands.unseat(match, len(match.sitters) - 1))
            self.undone = said.undone(tap)
        else:
            raise NotNow.of(said.NOTHING_TAPPED())
        self.version += 1
        self.refusal, self.flash = None, Flash("undone", loan.now)
        self._wait_afresh(None)

    def skip(self, loan: Loan, match: Match) -> None:
        """For a moderator, who acts between the node's ticks."""
        self._skip(loan, match)
        self.asked_at = None

    def light(self, loan: Loan, side: Side) -> TrayLight:
        if self.flash and (light := self.flash.light(loan.now, side)):
            return light
        match = self.match(loan)
        if match is None:
            return lights.SEATING
        if self.next_up:
            return lights.waiting_for("role", 0)
        if match.state:
            return lights.during_play(sight(match.state, None), bool(self.begun(match)))
        owing = seating.owes_role(match, self.taps)
        return lights.SEATING if owing is None else lights.waiting_for("role", owing)

    def _tap(self, loan: Loan, tag: Tag | None) -> None:
        # Its UID is not kept, since it may be a role card that is enrolled later.
        if tag is None:
            raise NotNow.of(said.UNKNOWN_TAG())
        if tag.kind == "chip":
            raise NotNow.of(said.CHIP())
        match = self.match(loan)
        if tag.kind == "referee":
            self.undo(loan)
            self.asked_at = loan.now
        elif match is None or match.is_over:
            self._between_matches(loan, tag, shows_result=match is not None)
        elif match.state is None:
            self._seat(loan, match, tag)
        else:
            self._play(loan, match, tag)

    def _between_matches(self, loan: Loan, tag: Tag, shows_result: bool) -> None:
        first = loan.kit.tags.get(self.next_up or "")
        if tag.kind == "badge" and shows_result:
            self.next_up = tag.uid
            self.version += 1
        elif tag.kind == "badge":
            self._open(loan, tag)
        elif role_of(tag) and first and first.kind == "badge":
            self._open(loan, first, tag)
        else:
            raise NotNow.of(said.NO_GAME())

    def _open(self, loan: Loan, *tags: Tag) -> None:
        opened = commands.open_match(loan[Matches], loan.table, loan.kit.game_id)
        loan.record(opened)
        self._turn_to(opened.match)
        for tag in tags:
            self._seat(loan, loan[Matches].numbered(opened.match), tag)

    def _turn_to(self, number: int | None) -> None:
        self.number, self.taps = number, []
        self.next_up = self.badge_for = self.withdrawn = self.refusal = self.undone = None

    def _keep(self, tap: Tap) -> None:
        self.taps.append(tap)
        self.version, self.lapsed_at = self.version + 1, None

    def _seat(self, loan: Loan, match: Match, tag: Tag) -> None:
        if tap := seating.take(loan, match, self.taps, tag):
            self._keep(tap)
            self._wait_afresh(loan.now)  # It may have begun the first turn.
            self.badge_for = self.withdrawn = None
            if tap.kind == "redeal":
                raise NotNow.of(said.REDEAL(players=len(match.sitters)))

    def _play(self, loan: Loan, match: Match, tag: Tag) -> None:
        assert match.state
        if role_of(tag):
            raise NotNow.of(said.ROLE_IN_PLAY())
        card = card_of(tag)
        seat = None if card else seating.seat_of(loan, match, tag.uid)
        if seat is None and not card:
            self._give_seat(loan, match, tag)
            return
        since = len(match.steps)
        lying, spent = whereabouts(match, self.taps)
        if card and any(it.uid == tag.uid for it in of_step(self.taps, since)):
            raise NotNow.of(said.TAPPED_TWICE())
        if tag.uid in spent:
            raise NotNow.of(said.SPENT())
        tap = Tap("card" if card else "badge", tag.uid, seat, card)
        if self._is_late(loan, match, tap):
            raise NotNow.of(said.TOO_LATE())
        settled, completed = moves_after(match.state, self.begun(match), tap, lying)
        self._move(loan, match, settled)
        self._keep(replace(tap, step=len(match.steps), since=since))
        self._move(loan, match, completed)

    def _give_seat(self, loan: Loan, match: Match, tag: Tag) -> None:
        if self.badge_for is None or tag.kind != "badge":
            raise NotNow.of(said.NO_SEAT())
        loan.record(commands.reseat(match, self.badge_for, loan.wearer(tag.uid)))
        self.badge_for = None

    def _skip(self, loan: Loan, match: Match) -> None:
        assert match.state
        since, seat = len(match.steps), match.state.waiting_on
        kind: TapKind = "skip" if match.state.in_own_turn else "silence"
        self._move(loan, match, left_open(match.state, self.begun(match)))
        self._keep(Tap(kind, seat=seat, step=len(match.steps), since=since))
        self._record(loan, match, commands.skip(match))
        self.refusal = self.undone = None

    def _move(self, loan: Loan, match: Match, move: Move | None) -> None:
        assert match.state
        if move and match.state.waiting_on is not None:
            self._record(loan, match, commands.move(match, match.state.waiting_on, move))

    def _record(self, loan: Loan, match: Match, moved: WikiMoved) -> None:
        if match.state and match.state.in_own_turn and self.asked_at is not None:
            self.turn_used += loan.now - self.asked_at
        loan.record(moved)
        self.asked_at, self.withdrawn = loan.now, None
        for fact in moved.facts:
            if fact.kind == "turn":
                self.turn_used = 0
            elif fact.kind == "hit" or fact.kind == "out":
                self.flash = Flash(fact.kind, loan.now, fact.seat)

    def _wait_afresh(self, now: int | None) -> None:
        self.asked_at, self.turn_used, self.lapsed_at = now, 0, None

    def _wait_ms(self, loan: Loan) -> int | None:
        """How long after ``asked_at`` the answer or the turn is cut short, if it ever is."""
        match = self.match(loan)
        if not (match and match.state and match.limit_s):
            return None
        limit_ms = math.ceil(longer_timers.limit_s(loan.facts, match) * 1000)
        return limit_ms - (self.turn_used if match.state.in_own_turn else 0)

    def _is_late(self, loan: Loan, match: Match, tap: Tap) -> bool:
        just_lapsed = self.lapsed_at is not None and loan.now - self.lapsed_at < LATE_MS
        return just_lapsed and was_meant_for(match.steps[-2].state, tap)
