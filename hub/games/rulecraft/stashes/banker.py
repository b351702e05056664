"""Follows each event of a game with virtual chips by the moves that it comes to.

So no feature need know of stashes: it records its own event, as it would with real chips. The
moves are worked out once, as the event is recorded, and a replay only reads them.
"""

from collections.abc import Iterator
from dataclasses import replace

from hub.core.people.events import PeopleEvent
from hub.games.rulecraft.check_in.events import MergeUndone, PlayerJoined, PlayersMerged, Recast
from hub.games.rulecraft.desk.events import Awarded, ChipsTraded, Refilled
from hub.games.rulecraft.duels.events import DuelAmended, DuelPlayed, DuelRestored, DuelVoided
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.phones.events import ChallengeBidReturned, ChallengeDropped
from hub.games.rulecraft.play.events import ChipsChosen
from hub.games.rulecraft.rules.chips import NO_CHIPS
from hub.games.rulecraft.stashes import duels
from hub.games.rulecraft.stashes.events import ChipsMoved, Holder, Net, Why
from hub.games.rulecraft.stashes.stakes import staked
from hub.games.rulecraft.stashes.state import net_of, without_levels
from hub.games.rulecraft.stashes.tastes import starter_bag
from hub.games.rulecraft.stashes.till import Till
from hub.games.rulecraft.triggers.events import Triggered
from hub.messages import Phrase

MERGE_FELL_SHORT = Phrase(
    "merge_fell_short",
    "Merging or separating %(name)s could not move %(chips)s of the chips that it should have, "
    "since they had been spent or staked.",
)

# Each is applied before the next is asked for, so code after a ``yield`` sees the game changed.
# A message among them is an alert for the moderators.
Events = Iterator[object]


def with_moves(game: Game, event: object) -> Events:
    match event:
        case ChipsChosen("virtual"):
            yield event
            yield from _open_stashes(game)
        case _ if not game.virtual_chips:
            yield event
        case DuelPlayed():
            yield from _duel(game, event)
        case DuelAmended(duel_id):
            outcome, aim = duels.amend(game, event)
            yield from _correction(game, replace(event, outcome=outcome), duel_id, aim)
        case DuelVoided(duel_id) | DuelRestored(duel_id):
            yield from _correction(game, event, duel_id)
        case Triggered():
            yield from _triggered(game, event)
        case PlayersMerged():
            yield from _merge(game, event)
        case MergeUndone():
            yield from _unmerge(game, event)
        case PlayerJoined(player, klass=klass) | Recast(player, klass):
            yield from _bag(game, event, player, klass)
        case Refilled() | Awarded() | ChipsTraded():
            yield event
            yield from _at_the_desk(Till(game), event)
        case _ if isinstance(event, PeopleEvent):
            yield event
            yield from _sweep(game)
        case _:
            yield event


def _record(till: Till, why: Why, about: int | None = None, aim: Net | None = None) -> Events:
    """And see to it that every duel under way is still covered."""
    game = till.game
    yield till.event(why, about, aim)
    paid_out = game.duel(about).parts if about and why == "duel" else ()
    for duel in [*game.challenges.open.values()]:
        if duel.practice or duel.captains["a"] in paid_out:
            continue
        if not all(game.stashes[it].covers(staked(game, it)) for it in duel.everyone):
            yield ChallengeDropped(duel.id, "no-chips")  # Only undoing a merge can come to this.
            continue
        for side, play in [*duel.plays.items()]:
            if not game.stashes[duel.captains[side]].covers(duel.pooled(side) + play.hand):
                yield ChallengeBidReturned(duel.id, side)


def _open_stashes(game: Game) -> Events:
    """Those who came before the choice get their bags, and whatever they have gained since."""
    till = Till(game)
    for sheet in game.players.values():
        bag = till.move("bank", sheet.id, starter_bag(game, sheet.klass))
        levels = till.pay("bank", sheet.id, sheet.boxes_filled, for_level=True)
        till.adjust(sheet.id, sheet.stash_estimate - bag.size - levels.size)
    if till.moves:
        yield till.event("bag")


def _bag(game: Game, event: object, player: int, klass: str) -> Events:
    """Mending a check-in swaps the bag."""
    sheet = game.players.get(player)
    old = starter_bag(game, sheet.klass) if sheet else NO_CHIPS
    yield event
    till = Till(game)
    till.settle({player: starter_bag(game, klass) - old})
    if till.moves or till.short or game.players[player].stash_balance != game.stashes[player].size:
        yield from _record(till, "bag")


def _sweep(game: Game) -> Events:
    """The chips of anyone who has been struck off go back to the bank."""
    till = Till(game)
    for player in game.stashes.chips.keys() - game.players.keys():
        till.move(player, "bank", game.stashes[player])
    if till.moves:
        yield till.event("bag")


def _duel(game: Game, event: DuelPlayed) -> Events:
    by_phone = game.challenges.engaged.get(event.outcome.parts[0])
    outcome, till = duels.play(game, event.outcome, by_phone.picks if by_phone else {})
    yield replace(event, outcome=outcome)
    yield from _record(till, "duel", event.id)


def _correction(game: Game, event: object, duel_id: int, aim: Net | None = None) -> Events:
    boxes = _boxes(game)
    yield event
    till = Till(game)
    _levels(till, boxes, gained=True)
    duels.put_right(till, duel_id, duels.aim_of(game, duel_id) if aim is None else aim)
    _levels(till, boxes, gained=False)
    yield from _record(till, "correction", duel_id, aim)


def _triggered(game: Game, event: Triggered) -> Events:
    till, boxes = Till(game), _boxes(game)
    impacts = till.carry_out(event.caused.impacts)
    yield replace(event, caused=replace(event.caused, impacts=impacts))
    _levels(till, boxes, gained=True)
    if till.moves or _boxes(game) != boxes:
        yield from _record(till, "rule")


def _merge(game: Game, event: PlayersMerged) -> Events:
    """One person gets one starter bag, so the other goes back."""
    gone, kept, boxes = game.players.get(event.player), game.players.get(event.into), _boxes(game)
    spare = kept and gone and starter_bag(game, (kept if event.takes_class else gone).klass)
    yield event
    if gone:
        # Any duel under way is now the other's, whose free chips may be less than none at first.
        till = Till(game, {event.into: game.stashes[event.into] - staked(game, event.into)})
        till.move(gone.id, event.into, game.stashes[gone.id])
        _levels(till, boxes | {event.into: -1}, gained=True)
        till.settle({event.into: NO_CHIPS - (spare or NO_CHIPS)})
        _levels(till, boxes | {event.into: -1}, gained=False)
        yield from _record(till, "merge", gone.id)
        yield from _fell_short(till, event.into)


def _unmerge(game: Game, event: MergeUndone) -> Events:
    player, kept, boxes = event.player, game.people.who(event.player), _boxes(game)
    yield event
    if player not in game.players:
        return
    merge = next(it for it in game.stashes.history[::-1] if (it.why, it.about) == ("merge", player))
    till, boxes = Till(game), boxes | {kept: -1, player: -1}  # Look at both, whatever changed.
    _levels(till, boxes, gained=True)
    till.settle({who: NO_CHIPS - it for who, it in net_of(without_levels([merge])).items()})
    if kept not in game.players:  # They are only expected again.
        till.move(kept, player, till.free(kept))
    _levels(till, boxes, gained=False)
    yield from _record(till, "unmerge", player)
    yield from _fell_short(till, player)
    for duel in game.duels_of({player}):
        if duel.rulings:  # A correction made meanwhile was settled with the other.
            till = Till(game)
            duels.put_right(till, duel.id, duels.aim_of(game, duel.id))
            if till.moves:
                yield from _record(till, "correction", duel.id)


def _fell_short(till: Till, player: int) -> Events:
    if chips := sum(it.chips for it in till.short):
        yield MERGE_FELL_SHORT(name=till.game.player(player).label, chips=chips)


def _at_the_desk(till: Till, event: Refilled | Awarded | ChipsTraded) -> Events:
    match event:
        case Refilled(player, hand=chosen) if chosen:
            till.move("bank", player, chosen)
            yield from _record(till, "refill")
        case Refilled(player, number):
            till.adjust(player, number)
            yield from _record(till, "refill")
        case Awarded(player, number, gift=gift) if number:
            if gift or not _undo(till, "award", {player: number}):
                till.adjust(player, number)
            yield from _record(till, "award")
        case ChipsTraded(a, b, a_gives, b_gives, gift, a_hand, b_hand):
            due = {a: b_gives - a_gives, b: a_gives - b_gives}
            if gift or a_hand or b_hand or not _undo(till, "trade", due):
                # Both choose first, so that nobody hands back what they have just been given.
                a_hand = a_hand or Till(till.game).pay(a, b, a_gives)
                b_hand = b_hand or Till(till.game).pay(b, a, b_gives)
                till.move(a, b, a_hand)
                till.move(b, a, b_hand)
            yield from _record(till, "trade")


def _undo(till: Till, why: Why, due: dict[int, int]) -> bool:
    """Send back the very chips of these players' last award or trade, if this is its opposite."""
    for earlier in reversed(till.game.stashes.history):
        if earlier.why == why and (asked := _asked_for(earlier)).keys() == due.keys():
            if any(asked[player] != -number for player, number in due.items()):
                return False
            till.settle({who: NO_CHIPS - it for who, it in net_of(earlier.moves).items()})
            return True
    return False


def _asked_for(event: ChipsMoved) -> dict[Holder, int]:
    asked: dict[Holder, int] = {who: it.size for who, it in net_of(event.moves).items()}
    for it in event.short:
        asked[it.giver] = asked.get(it.giver, 0) - it.chips
    return asked


def _boxes(game: Game) -> dict[int, int]:
    return {it.id: it.boxes_filled for it in game.players.values()}


def _levels(till: Till, boxes_before: dict[int, int], gained: bool) -> None:
    """Pay the chips for the levels that were gained, or else take back those for the lost.

    One that cannot be taken back counts for that player's next level.
    """
    for sheet in till.game.players.values():
        if sheet.boxes_filled != boxes_before.get(sheet.id, 0):
            due = till.level_chips_due(sheet.id, sheet.boxes_filled)
            if (due > 0) == gained:
                till.adjust(sheet.id, due, for_level=True)
