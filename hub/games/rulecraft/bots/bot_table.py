"""One table of the demo: it seats sides from the crowd, one after another."""

import logging
import threading
from contextlib import suppress
from itertools import product
from random import Random

from hub.core.tables.sides import SIDES, Side
from hub.games.rulecraft.bots.bot_duel import NO_DUEL, BotDuel
from hub.games.rulecraft.bots.bots import Bot
from hub.games.rulecraft.bots.client import GameGone, HubClient, RequestFailed
from hub.games.rulecraft.bots.crowd import Crowd
from hub.games.rulecraft.bots.desk import REFEREE, Desk
from hub.games.rulecraft.bots.matchmaking import Sides, matchup_of
from hub.games.rulecraft.bots.news import News
from hub.games.rulecraft.bots.trays import Stopped, Trays

log = logging.getLogger(__name__)

MID_DUEL = {"bidding", "illusion", "shown", "tie"}
RETRY_S = 5


class BotTable:
    """``cleared`` is set once nothing is left on the table from an earlier run.

    It ``is_resting`` after the bell, until a moderator reopens the game.
    """

    def __init__(self, trays: Trays, crowd: Crowd, desk: Desk, hub: HubClient, rng: Random) -> None:
        self.cleared = threading.Event()
        self.is_resting = False
        self._trays = trays
        self._crowd = crowd
        self._desk = desk
        self._hub = hub
        self._rng = rng

    def run(self) -> None:
        try:
            self._clear()
            self.cleared.set()
            while True:
                cues = self._trays.cues
                if cues == {"ended"} and not self.is_resting:
                    with suppress(RequestFailed):
                        self._crowd.square_up()
                self.is_resting = cues == {"ended"}
                if cues == {"idle"} and self._host_a_duel():
                    self._clear()
                else:
                    self._trays.linger()
        except (Stopped, GameGone):
            pass

    def _clear(self) -> None:
        """Have the referee void any duel that its players have left."""
        self._trays.look()
        while not self._trays.cues <= NO_DUEL:
            # Only then: at any other time the referee's tag would void the last finished duel.
            if self._trays.cues & MID_DUEL:
                self._trays.feed("a", [REFEREE])
            self._trays.wait(1)
            self._trays.look()

    def _host_a_duel(self) -> bool:
        try:
            with self._crowd.challenge(self._rng) as match:
                if match:
                    self._duel(*match)
                return bool(match)
        except RequestFailed as error:
            self._trays.leave_if_stopping()  # A hub that is stopping refuses, and that is no news.
            log.warning("%s", error)
            self._trays.wait(RETRY_S)
            return True

    def _duel(self, sides: Sides, news: News) -> None:
        if not self._seat(sides, news):
            return
        matchup = matchup_of(news.ruleset, sides, news.books).begun(None)
        duel = BotDuel(self._trays, sides, matchup, news.timings, self._rng)
        with self._crowd.pickpocket(matchup, self._rng) as theft:
            if (theft and not duel.pickpocket(*theft)) or not duel.play():
                return
            duel.share_loot()
            after = News.read(self._hub)
            for bot in sides["a"] + sides["b"] + ([theft[0]] if theft else []):
                self._desk.square(bot, after.sheets[bot.character.id], after.ruleset)
        for one, other in product(sides["a"], sides["b"]):
            one.met[other.character.id] = other.met[one.character.id] = after.clock_ms
        self._trays.wait(news.timings.result)

    def _seat(self, sides: Sides, news: News) -> bool:
        """The captains, and then their mates. After any refusal they all walk away."""
        if not (self._walk_up(2, 6) and self._tap("a", sides["a"][0], "seated")):
            return False
        if not (self._walk_up(0.5, 2) and self._tap("b", sides["b"][0], "bidding")):
            return False
        if self._trays.lights.patch != news.ruleset.number:
            return False  # They agreed to this duel under other rules.
        for side in SIDES:
            for mate in sides[side][1:]:
                if not self._tap(side, mate, "joined"):
                    return False
                self._trays.wait(news.timings.flash)
                self._trays.look()
        return True

    def _walk_up(self, least_s: float, most_s: float) -> bool:
        """Whether the table still takes duels. At a card table, a badge would open a game."""
        self._trays.wait(self._rng.uniform(least_s, most_s))
        return self._trays.cues <= NO_DUEL

    def _tap(self, side: Side, bot: Bot, cue: str) -> bool:
        """A freeze or the bell may come before any tap."""
        self._trays.feed(side, [bot.badge])
        return self._trays.shows(cue, "refused", "patch", "ended") and cue in self._trays.cues
