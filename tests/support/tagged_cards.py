"""People around a card table on the bench, with a box of tagged cards."""

import html
import re

from hub.games.wiki.rules.cards import CAST
from tests.support.bench import new_uid

FOUNDER, ROGUE, VANDAL, OTHER_VANDAL, ADMIN = range(5)


def words(page):
    """A page as it reads."""
    text = re.sub(r"<style.*?</style>|<[^>]+>|[\u2068\u2069]", "", page, flags=re.DOTALL)
    return " ".join(html.unescape(text).split())


class CardPlayers:
    """A tap is a seat's number for its badge, a card's name for a new copy, or a UID."""

    def __init__(self, hub, name="t1", flat=False):
        self.hub, self.name = hub, name
        self.node = hub.table(name, flat)
        self.badges = [hub.tag("badge") for _ in range(8)]
        self.referee = hub.tag("referee")
        hub.post(f"wiki/tables/{name}/assign")

    def card(self, face):
        uid = new_uid()
        self.hub.post("tags", {"tags": [{"uid": uid, "kind": "card", "card": face}]})
        return uid

    def tap(self, *taps):
        """At each tray in turn. Returns the UID of the first."""
        uids = [
            self.badges[it] if isinstance(it, int) else it if ":" in it else self.card(it)
            for it in taps
        ]
        for uid in uids:
            self.node.show("ab"[self.node.seq // 2 % 2], uid)
        return uids[0]

    def seat(self, roles=CAST[:5]):
        for seat, role in enumerate(roles):
            self.tap(seat, role)

    def start(self, roles=CAST[:5]):
        self.seat(roles)
        self.tap(0)
        return self

    def refused(self, tap):
        """Why. It must show on both trays and the screen, and change nothing."""
        before = self.hub.get("wiki/games")
        self.tap(tap)
        assert self.node.cues == ("refused", "refused")
        assert self.hub.get("wiki/games") == before
        assert self.status["refusal"] in self.screen
        return self.status["refusal"]

    def turn_to(self, seat):
        while self.game["turn"] != seat:
            self.tap(self.game["turn"])

    def put_out(self, seat):
        """By wheel wars, of which a turn may have any number."""
        for _ in range(self.points[seat]):
            self.tap("wheel_war", seat, seat)

    def undo(self):
        self.tap(self.referee)

    @property
    def status(self):
        return next(it for it in self.hub.get("wiki/tables") if it["name"] == self.name)

    @property
    def game(self):
        number = self.status["number"]
        return next(it for it in self.hub.get("wiki/games") if it["number"] == number)

    @property
    def points(self):
        return [seat["points"] for seat in self.game["seats"]]

    def in_play(self, seat):
        return self.game["seats"][seat]["in_play"]

    @property
    def screen(self):
        return words(self._page())

    @property
    def orders(self):
        return self.part("orders")

    def part(self, kind):
        """The words of the screen's list or paragraph of this class."""
        found = re.search(rf'<(ol|p) class="[^"]*\b{kind}\b.*?</\1>', self._page(), re.DOTALL)
        return words(found[0].replace("</li>", " ")) if found else ""

    def _page(self):
        return self.hub.app.test_client().get(f"/table/{self.name}", follow_redirects=True).text
