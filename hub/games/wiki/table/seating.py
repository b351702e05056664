"""Whose seat a badge is, and taking seats: each badge in seat order, then its role card."""

from collections.abc import Sequence

from hub.core.kit.tags import Tag
from hub.core.languages.stand_ins import named_after
from hub.core.people.identity import Identity
from hub.core.tables.jobs import Loan
from hub.errors import Invalid, NotNow
from hub.games.wiki import commands
from hub.games.wiki.deck.tagged import role_of
from hub.games.wiki.matches import Match, Sitter
from hub.games.wiki.rules.cards import FEWEST_PLAYERS
from hub.games.wiki.table import said
from hub.games.wiki.table.taps import Tap, role_taps


def name_of(loan: Loan, badge: str) -> str:
    holder = loan.people.badges.get(badge)
    if holder is None:
        return named_after(loan.kit, badge)
    return loan.people.label(holder)[: commands.MAX_NAME]


def person_of(loan: Loan, sitter: Sitter) -> int | None:
    """None for a guest, and for anyone once a new game has begun."""
    here = ((it, Identity.of("", loan.people, loan.kit.game_id, it)) for it in loan.people.here)
    return next((it for it, who in here if who.place_among([sitter.identity]) is not None), None)


def has_lost_badge(loan: Loan, sitter: Sitter) -> bool:
    """Whether the badge that took this seat is its person's no longer."""
    return person_of(loan, sitter) not in (None, loan.people.badges.get(sitter.key))


def seat_of(loan: Loan, match: Match, badge: str) -> int | None:
    lost = [it for it in match.sitters if it.key == badge and has_lost_badge(loan, it)]
    sitters = [Identity("", it.person) if it in lost else it.identity for it in match.sitters]
    return loan.wearer(badge).place_among(sitters)


def owes_role(match: Match, taps: Sequence[Tap]) -> int | None:
    seat = len(role_taps(taps))
    return seat if seat < len(match.sitters) else None


def take(loan: Loan, match: Match, taps: Sequence[Tap], tag: Tag) -> Tap | None:
    """None for a tap that does no harm. Which role a card is makes no difference until the deal."""
    owing, dealt = owes_role(match, taps), role_taps(taps)
    if role := role_of(tag):
        if owing is None:
            raise NotNow.of(said.ROLE_BEFORE_BADGE())
        if any(tap.uid == tag.uid for tap in dealt):
            raise NotNow.of(said.ROLE_TAKEN())
        return Tap("role", tag.uid, owing, role=role)
    if tag.kind != "badge":
        raise NotNow.of(said.NOT_STARTED())
    seat = seat_of(loan, match, tag.uid)
    if owing is not None:
        if seat != owing:
            raise NotNow.of(said.ROLE_OWED())
        return None
    if seat is None:
        loan.record(commands.sit(match, name_of(loan, tag.uid), loan.wearer(tag.uid)))
        return Tap("seat", tag.uid, len(dealt))
    if len(dealt) < FEWEST_PLAYERS:
        raise NotNow.of(said.TOO_FEW(fewest=FEWEST_PLAYERS))
    try:
        started = commands.referee(match, [tap.role for tap in dealt if tap.role])
    except Invalid:  # Even that says something about the roles, so they are all dealt again.
        return Tap("redeal", tag.uid, seat)
    loan.record(started)
    return Tap("badge", tag.uid, seat)
