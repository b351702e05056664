"""The demo's front desk: signs bots in and hands out chips, all through the HTTP API."""

import threading
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count, cycle, islice
from random import Random

from hub.core.kit.colors import COLORS, Color
from hub.games.rulecraft.bots.bots import Bot, Chips
from hub.games.rulecraft.bots.client import HubClient, RequestFailed
from hub.games.rulecraft.bots.names import invented_names
from hub.games.rulecraft.bots.news import News, Sheet, character_of
from hub.games.rulecraft.bots.styles import STYLES, Style, favourite_color
from hub.games.rulecraft.rules.ruleset import BASE_RULES, Ruleset
from hub.games.rulecraft.virtual_table.guests import GUESTS
from hub.words import ENGLISH, _, speaking
from table_node.messages import format_uid

CLASSES = list(BASE_RULES.classes)
TAG_KINDS = ("referee", "guest", "bot", *COLORS, "boss", "item")
TAGS_PER_REQUEST = 500


def demo_uid(kind: str, serial: int) -> str:
    """The same in every run, which is how a demo knows its own tags when it carries on."""
    return format_uid(b"\xde\x30\xb0" + bytes([TAG_KINDS.index(kind)]) + serial.to_bytes(3))


REFEREE = demo_uid("referee", 0)
BOSS = demo_uid("boss", 0)
BOSS_NAME = "Grumblemaw the Vast"


class Desk:
    """``bots`` is all who have been dealt in. Chips are ``issued`` by the bank and ``returned``."""

    def __init__(self, hub: HubClient) -> None:
        self._hub = hub
        self._lock = threading.Lock()
        self.bots: list[Bot] = []
        self.issued: Counter[Color] = Counter()
        self.returned: Counter[Color] = Counter()
        self._item_serials = count(1)
        self._guests_speak = ENGLISH

    def bot_ids(self) -> list[int]:
        """The bots that the hub knows, in the order that they joined."""
        owners = self._badge_owners()
        return [owners[uid] for n in range(len(owners)) if (uid := demo_uid("bot", n)) in owners]

    def sign_in(self, bots: int, seed: int) -> None:
        """Add whichever of the bots and the guests the hub does not know yet."""
        self._hub.post("tags", {"tags": [{"uid": REFEREE, "kind": "referee"}]})
        known = self._badge_owners()
        names = self._free_names(Random(seed))
        for n, klass in zip(range(bots), cycle(CLASSES)):
            if (badge := demo_uid("bot", n)) not in known:
                self._hub.post("players", {"name": next(names), "class": klass, "badge": badge})
        for n, klass in enumerate(CLASSES):
            if (badge := demo_uid("guest", n)) not in known:
                guest = {"name": GUESTS[klass], "class": klass, "badge": badge}
                self._hub.post("players", {**guest, "moderator": True})

    def name_guests(self) -> None:
        """In the room's language, which it takes only once the visitor has signed in."""
        if self._hub.language is self._guests_speak:
            return
        with speaking(self._guests_speak):
            english = {said: it for it in GUESTS.values() for said in (it, _(it))}
        self._guests_speak = self._hub.language
        with speaking(self._guests_speak):
            for it in self._hub.get("players"):
                if it["name"] in english and (name := _(english[it["name"]])) != it["name"]:
                    with suppress(RequestFailed):  # The visitor may have just merged them.
                        self._hub.post(f"players/{it['id']}/rename", {"name": name})

    def deal(self, players: int) -> list[Bot]:
        """The bots as the hub has them. It knows a stash's size, so the colours are dealt anew."""
        news, boxes = News.read(self._hub), self._boxes()
        bots = []
        for n, player_id in enumerate(self.bot_ids()[:players]):
            style = STYLES[n // len(CLASSES) % len(STYLES)]  # Every class gets every style.
            bots.append(self._bot(news.sheets[player_id], demo_uid("bot", n), style, news.ruleset))
            bots[-1].box = boxes[player_id]
        self._enrol({uid: color for bot in bots for uid, color in bot.stash.items()})
        return bots

    def newcomer(self, klass: str, ruleset: Ruleset, rng: Random) -> Bot:
        badge, name = demo_uid("bot", len(self.bot_ids())), next(self._free_names(rng))
        sheet = self._hub.post("players", {"name": name, "class": klass, "badge": badge})
        bot = self._bot(sheet, badge, rng.choice(STYLES), ruleset)
        self._enrol(bot.stash)
        return bot

    def boss(self, news: News) -> Bot:
        """The raid boss, who may be known from an earlier run. It bids like a miser."""
        if known := self._badge_owners().get(BOSS):
            sheet = news.sheets[known]
        else:
            boss = {"name": BOSS_NAME, "class": next(iter(news.ruleset.classes)), "badge": BOSS}
            sheet = self._hub.post("players", {**boss, "boss": True})
        bot = self._bot(sheet, BOSS, STYLES[0], news.ruleset)
        self._enrol(bot.stash)
        return bot

    def square(self, bot: Bot, sheet: Sheet, ruleset: Ruleset) -> None:
        """Carry out whatever the hub has ordered beyond the loot: prizes, fees, taxes and items."""
        bot.read(sheet)
        owed, favourite = (
            sheet["stash_estimate"] - len(bot.stash),
            favourite_color(ruleset, bot.character),
        )
        if owed > 0:
            chips = self._take([favourite] * owed)
            self._enrol(chips)
            bot.stash |= chips
        elif owed:
            for uid in sorted(bot.stash, key=lambda it: bot.stash[it] == favourite)[:-owed]:
                with self._lock:
                    self.returned[bot.stash.pop(uid)] += 1
        for item in ruleset.items:
            if sheet["counters"].get(item) and item not in bot.item_tags:
                uid = demo_uid("item", next(self._item_serials))
                self._hub.post("tags", {"tags": [{"uid": uid, "kind": "item", "item": item}]})
                bot.item_tags[item] = uid

    def _bot(self, sheet: Sheet, badge: str, style: Style, ruleset: Ruleset) -> Bot:
        colors = cycle(ruleset.classes[sheet["class"]].starting_chips.colors())
        stash = self._take(islice(colors, sheet["stash_estimate"]))
        self.bots.append(Bot(character_of(sheet), badge, style, stash))
        return self.bots[-1]

    def _free_names(self, rng: Random) -> Iterator[str]:
        taken = {player["name"] for player in self._hub.get("players")}
        return (name for name in invented_names(rng) if name not in taken)

    def _take(self, colors: Iterable[Color]) -> Chips:
        chips = {}
        with self._lock:
            for color in colors:
                self.issued[color] += 1
                chips[demo_uid(color, self.issued[color])] = color
        return chips

    def _enrol(self, chips: Chips) -> None:
        tags = [{"uid": uid, "kind": "chip", "color": color} for uid, color in chips.items()]
        for start in range(0, len(tags), TAGS_PER_REQUEST):
            self._hub.post("tags", {"tags": tags[start : start + TAGS_PER_REQUEST]})

    def _badge_owners(self) -> dict[str, int]:
        return {tag["uid"]: tag["player"] for tag in self._hub.get("tags") if tag["player"]}

    def _boxes(self) -> defaultdict[int, set[int]]:
        boxes: defaultdict[int, set[int]] = defaultdict(set)
        for duel in self._hub.get("duels"):
            if duel["winner"] and not duel["void"]:
                won, lost = "ab" if duel["winner"] == duel["a"] else "ba"
                for member in duel["sides"][won]:
                    boxes[member].add(duel[lost])
                for level_up in duel["level_ups"]:
                    boxes[level_up["player"]].clear()
        return boxes
