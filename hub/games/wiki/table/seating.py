"""Before the deal: each badge in seat order, then its role card; a seated badge starts the game."""

from collections.abc import Sequence

from hub.core.kit.tags import Tag
from hub.core.tables.jobs import Loan
from hub.errors import Invalid, NotNow
from hub.games.wiki import commands
from hub.games.wiki.deck.tagged import role_of
from hub.games.wiki.matches import Match
from hub.games.wiki.rules.cards import FEWEST_PLAYERS
from hub.games.wiki.table.taps import Tap, role_taps


def name_of(loan: Loan, badge: str) -> str:
    holder = loan.people.badges.get(badge)
    if holder is None:
        return f"Badge {loan.kit.numbers[badge]}"
    return loan.people.label(holder)[: commands.MAX_NAME]


def owes_role(match: Match, taps: Sequence[Tap]) -> int | None:
    seat = len(role_taps(taps))
    return seat if seat < len(match.sitters) else None


def take(loan: Loan, match: Match, taps: Sequence[Tap], tag: Tag) -> Tap | None:
    """None for a tap that does no harm. Which role a card is makes no difference until the deal."""
    owing, dealt = owes_role(match, taps), role_taps(taps)
    if role := role_of(tag):
        if owing is None:
            raise NotNow("A role card follows its owner's badge; tap the badge first.")
        if any(tap.uid == tag.uid for tap in dealt):
            raise NotNow("That very card was tapped for another seat; tap your own.")
        return Tap("role", tag.uid, owing, role=role)
    if tag.kind != "badge":
        raise NotNow("The game has not started; tap only badges and role cards.")
    seat = match.seat_of(loan.wearer(tag.uid))
    if owing is not None:
        if seat != owing:
            raise NotNow("A seat has no role yet; tap its role card first.")
        return None
    if seat is None:
        loan.record(commands.sit(match, name_of(loan, tag.uid), loan.wearer(tag.uid)))
        return Tap("seat", tag.uid, len(dealt))
    if len(dealt) < FEWEST_PLAYERS:
        raise NotNow(f"The game needs {FEWEST_PLAYERS} players to start; tap another badge.")
    try:
        started = commands.referee(match, [tap.role for tap in dealt if tap.role])
    except Invalid:  # Even that says something about the roles, so they are all dealt again.
        return Tap("redeal", tag.uid, seat)
    loan.record(started)
    return Tap("badge", tag.uid, seat)
