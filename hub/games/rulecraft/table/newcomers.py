"""Check-in at a tray: a badge that is no player's, then a starter bag. It uses that tray only.

Someone whom a roster has made a player already does the same as the rest of the queue. Their tap
takes a seat, so their bag is told from a bid only once it is in.
"""

from hub.core.kit.colors import Color
from hub.core.languages.stand_ins import named_after
from hub.core.people.commands import give_badge
from hub.core.tables.sides import OTHER, Side
from hub.games.rulecraft.check_in import commands as check_in
from hub.games.rulecraft.check_in import starter_bags
from hub.games.rulecraft.check_in.events import BagShown
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.table.state import Newcomer
from hub.games.rulecraft.table.table import Table


def begin(table: Table, side: Side, badge: str) -> None:
    state, tray = table.state, table.state.trays[side]
    if tray.player or table.game.phase == "ended":
        state.flash("refused", side)
    else:
        tray.newcomer = Newcomer(badge, read_at=state.now)
        if tray.flash == "welcome":  # A refusal stays, for whoever was before them in the queue.
            tray.flash = None


def make_way(table: Table, side: Side) -> None:
    """Somebody else has tapped. A queue need not wait for each light, so judge the bag now."""
    tray = table.state.trays[side]
    if tray.newcomer and tray.newcomer.bag:
        finish(table, side, tray.newcomer)
    elif bid_is_bag(table, side):
        welcome_from_seat(table, side)
    tray.newcomer = None


def bid_is_bag(table: Table, side: Side) -> bool:
    """Whether these are the first chips of someone from the roster, and a whole starter bag."""
    state, tray, game = table.state, table.state.trays[side], table.game
    who = tray.player
    if not (who and tray.bid) or tray.mates or state.stage not in ("idle", "bidding"):
        return False
    return (
        game.people.pasts[who].listed
        and who not in game.bags_shown
        and starter_bags.looks_unopened(Hand.of(tray.bid.values()), game.ruleset)
        and not any(who in duel.outcome.parts for duel in game.duels)
    )


def welcome_from_seat(table: Table, side: Side) -> None:
    """They keep the roster's class. Whoever is at the other tray keeps their seat and their bid."""
    state, tray = table.state, table.state.trays[side]
    assert tray.player
    table.record(BagShown(tray.player))
    tray.player, tray.welcomed = None, tray.player
    tray.clear_bid()
    state.stage, state.duel = "idle", None
    state.chip_was_bid = bool(state.trays[OTHER[side]].bid)
    state.flash("welcome", side)


def fill_bag(table: Table, newcomer: Newcomer, chips: dict[str, Color]) -> None:
    """A chip stays counted when it is lifted, so nobody need wait before sweeping a flat tray."""
    if chips.keys() - newcomer.bag.keys():
        newcomer.bag, newcomer.read_at = newcomer.bag | chips, table.state.now


def finish(table: Table, side: Side, newcomer: Newcomer) -> None:
    state, tray = table.state, table.state.trays[side]
    tray.newcomer = None
    klass = starter_bags.class_of(newcomer.chips, table.game.ruleset)
    player = _admit(table, newcomer.badge, klass) if klass else None
    if player is None:
        state.flash("refused", side)  # A flat tray's chips still count, for another try.
    else:
        tray.welcomed = player
        tray.clear_bid()
        state.flash("welcome", side)


def _admit(table: Table, badge: str, klass: str) -> int | None:
    """The game and the kit may have changed since the tap."""
    game, tag = table.game, table.kit.tags.get(badge)
    holder = game.people.badges.get(badge)
    if holder in game.players:
        return holder
    if game.phase == "ended" or tag is None or tag.kind != "badge":
        return None
    if holder is not None:
        table.record(check_in.admit(game, holder, klass))
        table.record(BagShown(holder))
        return holder
    joined = check_in.arrive_unnamed(game, named_after(table.kit, badge), klass)
    table.record(joined)
    table.record(give_badge(game.people, joined.id, badge))
    return joined.id
