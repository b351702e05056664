"""The chips that a duel moves, as it is played and each time that it is corrected."""

from dataclasses import replace

from hub.games.rulecraft.duels.events import DuelAmended
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.chips import NO_CHIPS
from hub.games.rulecraft.rules.duel import Outcome
from hub.games.rulecraft.standings.tally import count_outcome
from hub.games.rulecraft.stashes import pool
from hub.games.rulecraft.stashes.events import Net
from hub.games.rulecraft.stashes.pool import Picks
from hub.games.rulecraft.stashes.state import net_of, without_levels
from hub.games.rulecraft.stashes.till import Till


def play(game: Game, outcome: Outcome, picks: Picks) -> tuple[Outcome, Till]:
    """For one not yet counted. Gives the outcome with its effects as far as they came to pass."""
    till = Till(game, {it: game.stashes[it] for it in outcome.parts})
    sheets = {it: game.players[it].copy() for it in outcome.concerned if it in game.players}
    count_outcome(sheets, outcome)
    for player, sheet in sheets.items():
        if sheet.boxes_filled > game.players[player].boxes_filled:
            due = till.level_chips_due(player, sheet.boxes_filled)
            till.adjust(player, max(0, due), for_level=True)
    return _pay_out(till, outcome, picks), till


def amend(game: Game, event: DuelAmended) -> tuple[Outcome, Net]:
    """As ``play``, but with what it would have moved, in stashes that had enough for its bids.

    The players' picks stand, as long as the pool and who gets what of it are the same.
    """
    if event.back_to:
        return event.outcome, game.stashes.aims[event.duel][event.back_to - 1]
    before = _moved_so_far(game, event.duel)
    stakes = pool.stakes_of(event.outcome)
    starting = {}
    for player in {*before, *stakes}:
        stake = stakes.get(player, NO_CHIPS)
        spare = game.stashes[player] - before.get(player, NO_CHIPS) - stake
        starting[player] = spare.at_least_none + stake
    till = Till(game, starting)
    outcome = _pay_out(till, event.outcome, _picks_that_stand(game, event))
    return outcome, net_of(till.moves)


def put_right(till: Till, duel_id: int, aim: Net) -> None:
    """From wherever earlier corrections got to, so that an undo returns only what was taken."""
    so_far, wanted = _moved_so_far(till.game, duel_id), as_now_known(till.game, aim)
    everyone = {**so_far, **wanted}
    till.settle({it: wanted.get(it, NO_CHIPS) - so_far.get(it, NO_CHIPS) for it in everyone})


def aim_of(game: Game, duel_id: int) -> Net:
    """What it should have moved, as it now stands."""
    return game.stashes.aims[duel_id][-1] if game.duel(duel_id).counts else {}


def loot_of(game: Game, duel_id: int) -> Net:
    """What each player took from its pool, when it was played."""
    moves = (it for it in game.stashes.by_duel[duel_id][0].moves if it.giver == "pool")
    return as_now_known(game, net_of(moves))


def as_now_known(game: Game, net: Net) -> Net:
    merged: Net = {}
    for player, chips in net.items():
        if (who := game.people.who(player)) in game.players:
            merged[who] = merged.get(who, NO_CHIPS) + chips
    return merged


def _moved_so_far(game: Game, duel_id: int) -> Net:
    return as_now_known(game, net_of(without_levels(game.stashes.by_duel[duel_id])))


def _pay_out(till: Till, outcome: Outcome, picks: Picks) -> Outcome:
    """The pool comes first, so that a bid is never spent on anything else."""
    loot, rewards = {}, {}
    if outcome.winner:
        for player, stake in pool.stakes_of(outcome).items():
            till.move(player, "pool", stake)
        loot = pool.divided(till.game, outcome, picks)
        for player, share in loot.items():
            till.move("pool", player, share)
    for player, number in outcome.rewards.items():
        if number > 0:
            rewards[player] = till.pay("bank", player, number).size
        elif paid := till.pay(player, "bank", -number).size:
            rewards[player] = -paid
    impacts = till.carry_out(outcome.caused.impacts, loot)
    if (rewards, impacts) == (outcome.rewards, outcome.caused.impacts):
        return outcome
    return replace(outcome, rewards=rewards, caused=replace(outcome.caused, impacts=impacts))


def _picks_that_stand(game: Game, event: DuelAmended) -> Picks:
    played, now = game.duel(event.duel).versions[0], event.outcome
    if not played.winner or _terms(played) != _terms(now):
        return {}
    loot = loot_of(game, event.duel)
    winners = sum((loot.get(it.id, NO_CHIPS) for it in played.sides[played.winner]), NO_CHIPS)
    thiefs = loot.get(played.thief.id, NO_CHIPS) if played.thief else NO_CHIPS
    return {"thief": thiefs, "winner": winners}


def _terms(it: Outcome) -> object:
    return pool.pool_of(it), it.loot, it.winner and it.sides[it.winner][0].id
