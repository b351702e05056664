"""Two seated sides play one duel, and go by the lights as people would.

No chip leaves a stash until the lights show a result, so a duel may be given up at any point.
"""

from collections.abc import Iterable
from random import Random

from hub.core.kit.colors import COLORS
from hub.core.tables.sides import OTHER, SIDES, Side
from hub.games.rulecraft.bots import styles
from hub.games.rulecraft.bots.bots import Bot, Chips, hand_of, pick, without
from hub.games.rulecraft.bots.matchmaking import Sides
from hub.games.rulecraft.bots.trays import Trays
from hub.games.rulecraft.bots.worth import Worth
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.duel import Play
from hub.games.rulecraft.rules.scoring import Matchup
from hub.games.rulecraft.rules.timings import Timings

WON = ("win", "level_up")
RESULT = (*WON, "lose")
NO_DUEL = {"idle", "seated", "patch", "ended"}


class BotDuel:
    """Each side's captain makes its moves and stakes its chips."""

    def __init__(
        self, trays: Trays, sides: Sides, matchup: Matchup, times: Timings, rng: Random
    ) -> None:
        self._trays = trays
        self._sides = sides
        self._captains = {side: bots[0] for side, bots in sides.items()}
        self._matchup = matchup
        self._times = times
        self._rng = rng
        self._pool: Chips = {}
        self._items: dict[Side, tuple[str, ...]] = dict.fromkeys(SIDES, ())
        self._thief: Bot | None = None

    def pickpocket(self, thief: Bot, side: Side) -> bool:
        """Say whether the duel can go on: not if the table took the thief for a team-mate."""
        self._trays.wait(self._rng.uniform(0.5, 1.5))
        self._feed(side, [thief.badge])
        self._trays.shows("pickpocket", "refused", "joined")
        cues = self._trays.cues
        if "pickpocket" in cues:
            self._thief = thief
        self._let_pass(self._times.flash)
        return "joined" not in cues

    def play(self) -> bool:
        """Say whether it came to a result. If not, it was refused, voided or dropped."""
        while self._round():
            if "tie" not in self._trays.cues or self._concede():
                return self._trays.shows(*RESULT)
        return False

    def share_loot(self) -> None:
        """Divide the pool as the lights say. The winners write a name in their boxes."""
        lights, ruleset = self._trays.lights.trays, self._matchup.ruleset
        side = next((side for side in SIDES if lights[side].cue in WON), None)
        if side is None:
            return  # Both conceded, and keep their chips.
        winner, loser, thief = self._captains[side], self._captains[OTHER[side]], self._thief
        won, left = lights[side].loot or 0, lights[OTHER[side]].loot or 0

        pool = self._pool | (pick(thief.stash, Hand(blue=1)) if thief else {})
        for bot in filter(None, (winner, loser, thief)):
            bot.stash = without(bot.stash, pool)
        if thief:
            # No light is the thief's: their share is what the duellists' lights leave over.
            share = max(0, len(pool) - won - left)
            stolen = pick(pool, styles.choose_stolen(hand_of(pool), share, self._rng))
            thief.stash |= stolen
            pool = without(pool, stolen)
            if stolen and ruleset.settings.pickpocket_wins:
                thief.box.add(winner.character.id)
        for each, chips in ((side, won), (OTHER[side], left)):
            shares = styles.split_loot(ruleset, self._matchup.sides[each], chips)
            for bot, share in zip(self._sides[each], shares, strict=True):
                favourite = styles.favourite_color(ruleset, bot.character)
                loot = pick(pool, styles.choose_loot(hand_of(pool), share, favourite))
                bot.stash |= loot
                pool = without(pool, loot)
        for bot in self._sides[side]:
            bot.box.add(loser.character.id)

    def _round(self) -> bool:
        """Bid, reveal and conjure. Say whether the table judged the hands."""
        hands = {side: self._choose_bid(side) for side in SIDES}
        self._items = {side: self._choose_items(side) for side in SIDES}
        self._reveal(hands)
        if "refused" in self._trays.cues:
            # The table knows a rule that the bots have missed, so they bid the least there is.
            self._let_pass(self._times.flash)
            hands = {side: dict([hands[side].popitem()]) for side in SIDES}
            self._reveal(hands)
        if "illusion" in self._trays.cues:
            self._illusions(hands)
        self._pool |= hands["a"] | hands["b"]
        return self._trays.shows("tie", *RESULT)

    def _choose_bid(self, side: Side) -> Chips:
        spare, style, tied = self._spare(side), self._captains[side].style, bool(self._pool)
        bid = styles.choose_bid(style, hand_of(spare), self._matchup, side, self._rng, tied)
        return pick(spare, bid)

    def _choose_items(self, side: Side) -> tuple[str, ...]:
        """In the first round only, since it has one tag for each."""
        matchup, bot = self._matchup, self._captains[side]
        if self._pool or not bot.item_tags or not matchup.pad:
            return ()
        me, lead = bot.character, matchup.level(side) - matchup.level(OTHER[side])
        chosen = Worth(matchup.ruleset).choose_items(matchup.pad.sheet(me.id), me, lead)
        return (*(it for it in chosen if it in bot.item_tags),)

    def _reveal(self, hands: dict[Side, Chips]) -> None:
        self._trays.wait(self._rng.uniform(2, 4))
        for side in self._rng.sample(SIDES, 2):
            self._trays.wait(self._rng.uniform(0.3, 1))
            tags = self._captains[side].item_tags
            self._feed(side, [*hands[side], *(tags[it] for it in self._items[side])])
        self._let_pass(self._times.reveal)
        self._trays.shows("illusion", "refused", "tie", *RESULT)

    def _illusions(self, hands: dict[Side, Chips]) -> None:
        window = min(self._times.illusion, self._times.illusion_limit)
        for side in self._rng.sample(SIDES, 2):
            if self._trays.lights.trays[side].cue != "illusion":
                continue  # A timed power may have run out, and a chip now would be a fumble.
            plays = {each: Play(hand_of(hands[each]), items=self._items[each]) for each in SIDES}
            spare, tied = without(self._spare(side), hands[side]), bool(self._pool)
            change = styles.choose_illusion(hand_of(spare), self._matchup, side, plays, tied)
            source = spare if change.size > 0 else hands[side]
            moved = pick(source, Hand(*(abs(change.count(color)) for color in COLORS)))
            if moved:
                self._trays.wait(window * self._rng.uniform(0.15, 0.4))
            # One at a time, so that a refusal says exactly which chips counted.
            for uid, color in moved.items():
                self._feed(side, [uid])
                if self._trays.lights.trays[side].cue != "illusion":
                    break
                if hands[side].pop(uid, None) is None:
                    hands[side][uid] = color
        self._let_pass(self._times.illusion)

    def _concede(self) -> bool:
        quitters = [
            side
            for side, bot in self._captains.items()
            if styles.concedes(bot.style, hand_of(self._spare(side)), self._rng)
        ]
        if quitters:
            self._trays.wait(self._rng.uniform(1, 2))
            for side in quitters:
                self._feed(side, [self._captains[side].badge])
            self._let_pass(self._times.concede)
        return bool(quitters)

    def _feed(self, side: Side, uids: Iterable[str]) -> None:
        """Not once the duel is called off, when it would start something that nobody meant."""
        if self._trays.cues.isdisjoint({"void", *NO_DUEL}):
            self._trays.feed(side, uids)

    def _spare(self, side: Side) -> Chips:
        return without(self._captains[side].stash, self._pool)

    def _let_pass(self, seconds: float) -> None:
        self._trays.wait(seconds)
        self._trays.look()
