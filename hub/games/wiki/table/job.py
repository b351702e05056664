"""The job of a table that referees one match after another (docs/running/card-game.md)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from hub.core.kit.tags import Tag
from hub.core.tables.jobs import Job, Loan
from hub.core.tables.sides import Side
from hub.errors import Invalid, NotNow
from hub.games.wiki import commands
from hub.games.wiki.deck.tagged import card_of, role_of
from hub.games.wiki.matches import Match, Matches
from hub.games.wiki.rules import engine
from hub.games.wiki.rules.sight import sight
from hub.games.wiki.rules.state import Move
from hub.games.wiki.table import lights, said, seating
from hub.games.wiki.table.lights import Flash
from hub.games.wiki.table.moves import Begun, moves_after
from hub.games.wiki.table.taps import Tap, of_step, whereabouts
from hub.messages import Said
from hub.words import _
from table_node.messages import TrayLight


@dataclass
class CardTable(Job):
    """``taps`` are those accepted in match ``number``, and undoing one is dropping it.

    ``next_up`` is a badge tapped after the end. Only its role card begins the next match, so that a
    stray tap leaves the result on show, and the winning move can still be undone.
    ``asked_at`` is when the wait for an answer began, or None if the next tick begins it.
    hub/core/log/erasing.py knows the fields ``number``, ``refusal`` and ``undone`` by name.
    """

    number: int | None = None
    taps: list[Tap] = field(default_factory=list)
    next_up: str | None = None
    asked_at: int | None = None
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
        """None once it is called off or deleted, when another table may get its number."""
        match = loan[Matches].all.get(self.number or 0)
        return match if match and match.table == loan.table and not match.called_off else None

    def begun(self, match: Match) -> Begun | None:
        return Begun.of(of_step(self.taps, len(match.steps)))

    def seconds_left(self, loan: Loan) -> int | None:
        if not (wait := self._wait_ms(loan)):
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
        self.asked_at, self.flash = now, None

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
        while (wait := self._wait_ms(loan)) and self.asked_at + wait <= loan.now:
            assert match.state
            step = len(match.steps)
            self.taps.append(Tap("silence", seat=match.state.waiting_on, step=step, since=step))
            self.refusal = self.undone = None
            self._move(replace(loan, now=self.asked_at + wait), match, engine.silence(match.state))
        return len(match.steps) != steps

    def read(self, loan: Loan, side: Side, arrived: Sequence[str], late: bool) -> None:
        for uid in self._in_order(loan, arrived):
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
            tap = self.taps.pop()
            while len(match.steps) > tap.since:
                loan.record(commands.undo(match))
            if tap.kind == "seat":
                loan.record(commands.unseat(match, len(match.sitters) - 1))
            self.undone = said.undone(tap)
        else:
            raise NotNow.of(said.NOTHING_TAPPED())
        self.refusal, self.asked_at, self.flash = None, None, Flash("undone", loan.now)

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

    def _in_order(self, loan: Loan, arrived: Sequence[str]) -> list[str]:
        """Tags that are put down together are read in any order. Around one badge, it is plain."""
        tags, match = loan.kit.tags, self.match(loan)
        badges = [uid for uid in arrived if uid in tags and tags[uid].kind == "badge"]
        if len(badges) != 1 or len(arrived) == 1:
            return [*arrived]
        lying = whereabouts(match, self.taps)[0] if match else {}
        after = [uid for uid in arrived if uid in lying or (uid in tags and role_of(tags[uid]))]
        return [uid for uid in arrived if uid not in (*badges, *after)] + badges + after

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
        self.next_up = self.refusal = self.undone = None

    def _seat(self, loan: Loan, match: Match, tag: Tag) -> None:
        if tap := seating.take(loan, match, self.taps, tag):
            self.taps.append(tap)
            if tap.kind == "redeal":
                raise NotNow.of(said.REDEAL(players=len(match.sitters)))

    def _play(self, loan: Loan, match: Match, tag: Tag) -> None:
        assert match.state
        if role_of(tag):
            raise NotNow.of(said.ROLE_IN_PLAY())
        card = card_of(tag)
        seat = None if card else match.seat_of(loan.wearer(tag.uid))
        if seat is None and not card:
            raise NotNow.of(said.NO_SEAT())
        since = len(match.steps)
        lying, spent = whereabouts(match, self.taps)
        if card and any(it.uid == tag.uid for it in of_step(self.taps, since)):
            raise NotNow.of(said.TAPPED_TWICE())
        if tag.uid in spent:
            raise NotNow.of(said.SPENT())
        tap = Tap("card" if card else "badge", tag.uid, seat, card)
        settled, completed = moves_after(match.state, self.begun(match), tap, lying)
        self._move(loan, match, settled)
        self.taps.append(replace(tap, step=len(match.steps), since=since))
        self._move(loan, match, completed)

    def _move(self, loan: Loan, match: Match, move: Move | None) -> None:
        if move is None:
            return
        assert match.state
        assert match.state.waiting_on is not None
        moved = commands.move(match, match.state.waiting_on, move)
        loan.record(moved)
        self.asked_at = loan.now
        for fact in moved.facts:
            if fact.kind == "hit" or fact.kind == "out":
                self.flash = Flash(fact.kind, loan.now, fact.seat)

    def _wait_ms(self, loan: Loan) -> int:
        """How long silence takes to be a pass, or 0 if it never is."""
        match = self.match(loan)
        if not (match and match.state and engine.silence(match.state)):
            return 0
        return math.ceil(match.settings.answer_s * 1000)
