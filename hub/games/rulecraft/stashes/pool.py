"""Dividing a decided duel's pool by colour: the thief first, then the winner, then the loser."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from hub.core.tables.sides import OTHER, SIDES
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.phones.events import Picker
from hub.games.rulecraft.rules.chips import NO_CHIPS, Hand
from hub.games.rulecraft.rules.duel import Outcome
from hub.games.rulecraft.stashes.events import Net
from hub.games.rulecraft.stashes.stakes import THIEFS_BLUE
from hub.games.rulecraft.stashes.tastes import first, liking

Picks = Mapping[Picker, Hand]


@dataclass(frozen=True)
class Turn:
    """A player has ``picked`` some chips, and has so many ``more`` to take from those ``on_offer``.

    ``takes`` is all that they end with if they choose no further.
    """

    picker: Picker
    player: int
    picked: Hand
    more: int
    on_offer: Hand
    takes: Hand

    @property
    def has_choice(self) -> bool:
        colors = sum(number > 0 for _, number in self.on_offer.items())
        return 0 < self.more < self.on_offer.size and colors > 1


def stakes_of(outcome: Outcome) -> Net:
    """A side's captain puts up its chips."""
    stakes = {
        outcome.sides[side][0].id: sum((it.plays[side].hand for it in outcome.rounds), NO_CHIPS)
        for side in SIDES
    }
    return stakes | ({outcome.thief.id: THIEFS_BLUE} if outcome.thief else {})


def pool_of(outcome: Outcome) -> Hand:
    return sum(stakes_of(outcome).values(), NO_CHIPS)


def turns(game: Game, outcome: Outcome, picks: Picks) -> list[Turn]:
    """In order. A captain picks for the whole side."""
    if not outcome.winner:
        return []
    pickers: list[tuple[Picker, int, int]] = [
        ("winner", outcome.sides[outcome.winner][0].id, outcome.loot.winner)
    ]
    if outcome.thief:
        pickers.insert(0, ("thief", outcome.thief.id, outcome.loot.thief))
    pool, found = pool_of(outcome), []
    for picker, player, share in pickers:
        picked = picks.get(picker, NO_CHIPS)
        on_offer = (replace(pool, blue=0) if picker == "thief" else pool) - picked
        more = share - picked.size
        takes = picked + first(on_offer, more, liking(game, player))
        found.append(Turn(picker, player, picked, more, on_offer, takes))
        pool -= takes
    return found


def divided(game: Game, outcome: Outcome, picks: Picks) -> Net:
    """Everyone's share. Within a side, the lowest level has first choice."""
    assert outcome.winner
    taken = {it.picker: it.takes for it in turns(game, outcome, picks)}
    rest = pool_of(outcome) - sum(taken.values(), NO_CHIPS)
    shares = {outcome.thief.id: taken["thief"]} if outcome.thief else {}
    for side, pile in ((outcome.winner, taken["winner"]), (OTHER[outcome.winner], rest)):
        for member in sorted(outcome.sides[side], key=lambda it: it.level):
            shares[member.id] = first(pile, outcome.shares[member.id], liking(game, member.id))
            pile -= shares[member.id]
    return shares
