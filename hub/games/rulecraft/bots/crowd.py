"""The bots who are not at a table, and the lending of them to one."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from hub.core.tables.sides import Side
from hub.games.rulecraft.bots import styles
from hub.games.rulecraft.bots.between_duels import Errands
from hub.games.rulecraft.bots.bots import Bot, hand_of
from hub.games.rulecraft.bots.client import HubClient
from hub.games.rulecraft.bots.matchmaking import Matchmaker, Sides, pickpocket_trays
from hub.games.rulecraft.bots.news import News
from hub.games.rulecraft.rules.scoring import Matchup

# These two keep empty tables from working the machine when nobody can play.
CHALLENGERS_ASKED = 10
LULL_S = 0.25


class Crowd:
    """Free bots are kept in the order that they have waited."""

    def __init__(self, hub: HubClient, errands: Errands) -> None:
        self._hub = hub
        self._errands = errands
        self._lock = threading.Lock()
        self._free: list[Bot] = []
        self._lull_until = 0.0
        self._has_dispersed = False

    def disperse(self) -> None:
        """Tables that are queueing for bots get none, or each would take its turn at a stop."""
        self._has_dispersed = True

    def join(self, *bots: Bot) -> None:
        with self._lock:
            self._free += bots
            self._lull_until = 0.0

    def square_up(self) -> None:
        """At the bell, for what the rules have ordered since the last challenge."""
        with self._lock:
            if not self._has_dispersed:
                self._errands.square_up(self._free, News.read(self._hub))

    @contextmanager
    def challenge(self, rng: Random) -> Iterator[tuple[Sides, News] | None]:
        """Borrow two sides, with the news that they went by, or nobody if no duel can be had."""
        with self._lock:
            match = self._match(rng) if self._free and time.monotonic() > self._lull_until else None
            called = match[0]["a"] + match[0]["b"] if match else []
            self._free = [bot for bot in self._free if bot not in called]
        try:
            yield match
        finally:
            if called:
                self.join(*called)

    @contextmanager
    def pickpocket(self, matchup: Matchup, rng: Random) -> Iterator[tuple[Bot, Side] | None]:
        """One free thief walks past the duel. Borrow them if they care to try it, at that tray."""
        theft = None
        with self._lock:
            free = [] if self._has_dispersed else self._free
            trays = {bot: pickpocket_trays(matchup, bot.character) for bot in free}
            allowed = [bot for bot in trays if trays[bot] and not bot.character.boss]
            passing = rng.choice(allowed) if allowed else None
            if passing and styles.pickpockets(passing.style, hand_of(passing.stash), rng):
                theft = passing, rng.choice(trays[passing])
                self._free.remove(passing)
        try:
            yield theft
        finally:
            if theft:
                self.join(theft[0])

    def _match(self, rng: Random) -> tuple[Sides, News] | None:
        if self._has_dispersed:
            return None
        # Read under the lock, so that no bot comes back from a table newer than the news.
        news = News.read(self._hub)
        self._errands.square_up(self._free, news)
        self._errands.run(self._free, news)
        if any(bot.character.id not in news.sheets for bot in self._free):
            news = News.read(self._hub)  # Somebody has just arrived.
        matchmaker = Matchmaker(self._free, news.ruleset, news.clock_ms, rng, news.books)
        challengers = [bot for bot in self._free if bot.stash and not bot.character.boss]
        for bot in challengers[:CHALLENGERS_ASKED]:
            if sides := matchmaker.match(bot):
                return sides, news
            self._free.remove(bot)
            self._free.append(bot)
        self._lull_until = time.monotonic() + LULL_S
        return None
