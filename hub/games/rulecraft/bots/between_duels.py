"""What free bots do between duels, as far as the rules allow. Each goes through the HTTP API."""

import logging
from dataclasses import replace
from random import Random

from hub.games.rulecraft.bots import desk_requests
from hub.games.rulecraft.bots.bots import Bot, hand_of, pick, without
from hub.games.rulecraft.bots.client import HubClient, RequestFailed
from hub.games.rulecraft.bots.desk import Desk
from hub.games.rulecraft.bots.news import News
from hub.games.rulecraft.bots.worth import Worth
from hub.games.rulecraft.rules.engine.books import Pad
from hub.games.rulecraft.rules.ruleset import BASE_RULES
from hub.words import speaking

log = logging.getLogger(__name__)

NEWCOMERS = 2
BOSS_CHIPS = 5
FIRST_COMPLAINT_MS = 3 * 60_000
COMPLAINT_GAP_MS = 5 * 60_000


class Errands:
    """Chips move only once the hub has agreed, so a refusal costs nothing."""

    def __init__(self, hub: HubClient, desk: Desk, rng: Random) -> None:
        self._hub = hub
        self._desk = desk
        self._rng = rng
        self._known_classes = set(BASE_RULES.classes)
        self._next_complaint_ms = FIRST_COMPLAINT_MS
        self._worth = Worth(BASE_RULES)

    def square_up(self, free: list[Bot], news: News) -> None:
        for bot in free:
            self._desk.square(bot, news.sheets[bot.character.id], news.ruleset)

    def run(self, free: list[Bot], news: News) -> None:
        """Every empty hand is seen to, and one bot has its turn. Arrivals are added to ``free``."""
        try:
            for bot in free:
                if not bot.stash:
                    self._refill(bot, news)
            if players := [bot for bot in free if not bot.character.boss]:
                bot, *others = self._rng.sample(players, len(players))
                self._complain(bot, news)
                self._trade(bot, others, news)
                self._team_up(bot, others, news)
                self._change_class(bot, news)
            self._welcome(free, news)
            if players and news.ruleset.on("use"):  # Last, since it is the likeliest to be refused.
                self._shop(bot, news)
        except RequestFailed as refusal:
            log.debug("%s", refusal)  # A rule can be repealed while a bot is on its way.

    def _welcome(self, free: list[Bot], news: News) -> None:
        ruleset = news.ruleset
        if ruleset.raid and not any(bot.character.boss for bot in self._desk.bots):
            free.append(self._desk.boss(news))
        # Bots change class only under the rule for it, so a new one needs newcomers.
        for klass in ruleset.classes:
            if klass not in self._known_classes:
                members = sum(it.klass == klass for it in news.contenders)
                for _ in range(NEWCOMERS - members):
                    free.append(self._desk.newcomer(klass, ruleset, self._rng))
        self._known_classes = set(ruleset.classes) | set(BASE_RULES.classes)

    def _refill(self, bot: Bot, news: News) -> None:
        player = f"players/{bot.character.id}"
        if "refill" in news.ruleset.desk:
            sheet = self._hub.post(f"{player}/refill")
        elif bot.character.boss and news.ruleset.raid:
            sheet = self._hub.post(f"{player}/awards", {"chips": BOSS_CHIPS, "note": "A new hoard"})
        else:
            return
        self._desk.square(bot, sheet, news.ruleset)

    def _shop(self, bot: Bot, news: News) -> None:
        """A rule that is used on somebody is used on another bot, and never on a visitor."""
        ruleset, me = news.ruleset, bot.character
        if self._worth.ruleset is not ruleset:
            self._worth = Worth(ruleset)
        others = [it.character.id for it in self._desk.bots if it.character.id in news.sheets]
        if chosen := self._worth.choose_use(Pad(news.books, ruleset), me, others, self._rng):
            use = {"rule": chosen[0].key, "on": chosen[1]}
            self._desk.square(bot, self._hub.post(f"players/{me.id}/use", use), ruleset)

    def _trade(self, bot: Bot, others: list[Bot], news: News) -> None:
        if "trade" not in news.ruleset.desk:
            return
        for other in others:
            if deal := desk_requests.choose_trade(
                news.ruleset,
                bot.character,
                hand_of(bot.stash),
                other.character,
                hand_of(other.stash),
            ):
                given, taken = pick(bot.stash, deal[0]), pick(other.stash, deal[1])
                traders = {"a": bot.character.id, "b": other.character.id}
                self._hub.post("trades", {**traders, "a_gives": len(given), "b_gives": len(taken)})
                bot.stash = without(bot.stash, given) | taken
                other.stash = without(other.stash, taken) | given
                return

    def _team_up(self, bot: Bot, others: list[Bot], news: News) -> None:
        known = {other.character: other for other in others}
        if mates := desk_requests.choose_mates(bot.character, [*known], news.ruleset):
            members = [bot, *(known[mate] for mate in mates)]
            founder = news.sheets[bot.character.id]["name"].split()[0]
            name = f"{founder}'s guild" if news.ruleset.has_guilds else None
            ids = [it.character.id for it in members]
            team = self._hub.post("teams", {"members": ids, "name": name})
            for member in members:
                member.character = replace(member.character, team=team["id"])

    def _change_class(self, bot: Bot, news: News) -> None:
        me = bot.character
        if news.sheets[me.id]["class_changes"] >= news.ruleset.desk.get("class-change", 0):
            return
        if klass := desk_requests.choose_class(me, news.contenders, news.ruleset, self._rng):
            bot.read(self._hub.post(f"players/{me.id}/class", {"class": klass}))

    def _complain(self, bot: Bot, news: News) -> None:
        if news.clock_ms < self._next_complaint_ms:
            return
        chips, ruleset = len(bot.stash), news.ruleset
        with speaking(self._hub.language):
            grievances = desk_requests.grievances(bot.character, chips, news.contenders, ruleset)
            wishes = desk_requests.wishes(chips, ruleset)
        if grievances or wishes:
            self._next_complaint_ms = news.clock_ms + COMPLAINT_GAP_MS
            said = {complaint["text"] for complaint in self._hub.get("complaints")}
            # In turn, so that the room hears both kinds.
            causes = wishes + grievances if len(said) % 2 else grievances + wishes
            if fresh := [text for text in causes if text not in said]:
                self._hub.post("complaints", {"text": fresh[0]})
