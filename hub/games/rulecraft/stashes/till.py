"""Working out moves, none of which overdraws a stash. The game itself is not changed."""

from collections.abc import Iterable
from dataclasses import replace

from hub.core.kit.colors import COLORS, Color
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.caused import Impact
from hub.games.rulecraft.rules.chips import NO_CHIPS, Hand
from hub.games.rulecraft.stashes.events import ChipsMoved, Holder, Move, Net, Shortfall, Why
from hub.games.rulecraft.stashes.stakes import free_chips
from hub.games.rulecraft.stashes.state import net_of
from hub.games.rulecraft.stashes.tastes import first, liking


class Till:
    """``starting`` stands in for some players' free chips."""

    def __init__(self, game: Game, starting: Net | None = None) -> None:
        self.game = game
        self.moves: list[Move] = []
        self.short: list[Shortfall] = []
        self._free = dict(starting or {})

    def free(self, player: int) -> Hand:
        return self._free[player] if player in self._free else free_chips(self.game, player)

    def event(self, why: Why, about: int | None = None, aim: Net | None = None) -> ChipsMoved:
        return ChipsMoved(why, (*self.moves,), (*self.short,), about, aim)

    def move(self, giver: Holder, taker: Holder, chips: Hand, for_level: bool = False) -> Hand:
        """Just these chips, as far as the giver has them. Returns what moved."""
        if isinstance(giver, int):
            chips = chips.within(self.free(giver))
        if chips.size:
            self.moves.append(Move(giver, taker, chips, for_level))
            for player, change in net_of(self.moves[-1:]).items():
                self._free[player] = self.free(player) + change
        return chips

    def pay(
        self,
        giver: Holder,
        taker: Holder,
        number: int,
        color: Color | None = None,
        for_level: bool = False,
    ) -> Hand:
        """With no colour, the bank gives a player their best, and a player gives their worst.

        But a level's chip goes back as it came.
        """
        if isinstance(giver, int):
            liked = liking(self.game, giver)
            colors = [color] if color else liked if for_level else liked[::-1]
            chips = first(self.free(giver), number, colors)
        else:
            assert isinstance(taker, int)
            chips = Hand(**{color or liking(self.game, taker)[0]: number})
        return self.move(giver, taker, chips, for_level)

    def adjust(self, player: int, number: int, for_level: bool = False) -> None:
        """From the bank, or to it if ``number`` is negative. What they cannot pay is noted."""
        if number > 0:
            self.pay("bank", player, number, for_level=for_level)
        elif lacking := -number - self.pay(player, "bank", -number, for_level=for_level).size:
            self.short.append(Shortfall(player, "bank", lacking))

    def level_chips_due(self, player: int, boxes_filled: int) -> int:
        """Negative if they hold chips for levels that a correction has taken away."""
        game = self.game
        paid = game.stashes.level_chips.items()
        return boxes_filled - sum(number for it, number in paid if game.people.who(it) == player)

    def carry_out(self, impacts: Iterable[Impact], loot: Net | None = None) -> tuple[Impact, ...]:
        """Returns them as far as they came to pass. A take goes for its victim's ``loot`` first.

        A take is two impacts, of which the victim's comes first.
        """
        done: list[Impact] = []
        victim: Impact | None = None
        for it in impacts:
            if it.to != "chips" or it.player is None:
                done.append(it)
            elif it.source and it.amount < 0:
                victim = it
            elif it.source and victim:
                taken = self._take(it.source, it.player, it, (loot or {}).get(it.source, NO_CHIPS))
                done += [replace(victim, amount=-taken), replace(it, amount=taken)] if taken else []
            elif it.amount > 0:
                self.pay("bank", it.player, it.amount, it.color)
                done.append(it)
            elif paid := self.pay(it.player, "bank", -it.amount, it.color).size:
                done.append(replace(it, amount=-paid))
        return (*done,)

    def settle(self, dues: Net) -> None:
        """Change stashes by just so much, with the bank making up the balance.

        Whoever no longer has a colour gives another. What they cannot give at all is noted.
        """
        unpaid = []
        for giver, taker, chips in _paired(dues):
            unpaid.append(Shortfall(giver, taker, chips.size - self.move(giver, taker, chips).size))
        moved = None
        while moved != len(self.moves):  # What one player is paid, they may owe to the next.
            moved = len(self.moves)
            unpaid = [
                replace(it, chips=it.chips - self.pay(it.giver, it.taker, it.chips).size)
                for it in unpaid
                if it.chips
            ]
        self.short += unpaid

    def _take(self, victim: int, taker: int, take: Impact, loot: Hand) -> int:
        if take.color:
            return self.pay(victim, taker, take.amount, take.color).size
        looted = first(loot.within(self.free(victim)), take.amount, liking(self.game, taker))
        taken = self.move(victim, taker, looted).size
        return taken + self.pay(victim, taker, take.amount - taken).size


def _paired(dues: Net) -> list[tuple[Holder, Holder, Hand]]:
    """Who gives what to whom."""
    pairs: dict[tuple[Holder, Holder], Hand] = {}
    for color in COLORS:
        due: dict[Holder, int] = {player: it.count(color) for player, it in dues.items()}
        due["bank"] = -sum(due.values())
        while any(due.values()):  # Each turn settles at least one of them.
            pair = giver, taker = min(due, key=due.__getitem__), max(due, key=due.__getitem__)
            number = min(-due[giver], due[taker])
            due[giver] += number
            due[taker] -= number
            pairs[pair] = pairs.get(pair, NO_CHIPS) + Hand(**{color: number})
    return [(*pair, chips) for pair, chips in pairs.items()]
