"""A room in which everything that can be typed has been, through each phase of a game."""

import io

from hub.core.spreadsheets.writing import csv_bytes
from tests.guards.walk import Browser
from tests.support.card_phones import dealt, play_out
from tests.support.phones import Phone, begin
from tests.support.tagged_cards import CardPlayers


class Evening:
    """``typed(field)`` gives the text for a field. Each phase is a method, to call in order."""

    PHASES = ("setup", "running", "frozen", "ended", "next_game")

    def __init__(self, hub, typed=str):
        self.hub, self.typed = hub, typed

    def setup(self):
        hub, typed = self.hub, self.typed
        self.klass = typed("class")
        changes = [
            {"template": "new-class", "name": self.klass, "like": "wizard"},
            {"template": "house-rule", "text": typed("house")},
            {"rule": self._sentence(typed("rule"), {"klass": self.klass})},
            *({"template": it} for it in ("teams", "refill", "trading", "class-change")),
        ]
        hub.post("patches", {"title": typed("patch"), "changes": changes})
        self.ana = hub.player(self.klass, name=typed("name"))
        self.bo = hub.player("fighter", name=typed("name"))
        self.cy, self.di = (hub.player("thief", name=typed(it)) for it in ("cy", "di"))
        roster = csv_bytes(["name"], [[typed("roster")]]).replace(b"\"'", b'"')
        reply = hub.client.post("/api/v1/roster", data={"file": (io.BytesIO(roster), "7b.csv")})
        assert reply.status_code in (200, 201), reply.json
        joined = Phone(hub).submit("join", name=typed("phone"), **{"class": self.klass})
        assert joined.status_code == 303
        self.phone, self.moderator = Phone(hub, self.ana), Browser(hub)
        assert self.moderator.sign_in(name=typed("mod")).status_code == 302

        hub.post("drafts", {"title": typed("draft")})
        hub.post("drafts/1/changes", {"template": "house-rule", "text": typed("idea")})
        hub.post("drafts/1/changes", {"rule": self._sentence(typed("own"), {"player": 1})})
        self.table, self.faulty = hub.table(), hub.table("t2")
        self.faulty.tick(readers={"a": typed("health"), "b": "ok", typed("tray"): "ok"})
        self.faulty.tick(readers={typed("key"): 7})
        self.table.read("a", passed=[typed("uid")])

        cards = dealt(hub, typed("card"), bots=3)
        play_out(hub, cards)
        self.cards = dealt(hub, typed("card"), typed("card"), bots=2)[0]
        self.phone.cookies["rulecraft-cards"] = self.cards.cookies["rulecraft-cards"]
        lobby = CardPlayers(hub, "cards")
        lobby.badges[0] = self.cy.badge
        lobby.start()

    def running(self):
        hub, typed = self.hub, self.typed
        self.moderator.submit("/api/v1/game/start")
        self.table.play(self.ana, self.bo, {"red": 5}, {"red": 1})
        self.table.wait(25)
        hub.beat(self.ana, self.cy, thief=self.di.id)
        hub.beat(self.ana, self.di)
        hub.beat(self.cy, self.bo)
        hub.post("duels/4/void")
        hub.post("players/1/awards", {"chips": 2, "levels": 1, "note": typed("note")})
        hub.post("players/4/rename", {"name": typed("rename")})
        hub.post("teams", {"members": [self.cy.id, self.di.id]})
        for field in ("gripe", "waits", "spam"):
            hub.post("feedback", {"text": typed(field)})
        self.phone._open(
            "/api/v1/feedback",
            method="POST",
            json={"text": typed("mine")},
            headers={"X-CSRFToken": self.phone.token},
        )
        hub.post("complaints/1/answer", {"draft": 1})
        hub.post("complaints/3/reject")
        self.table.wait(30)
        begin(self.phone, Phone(hub, self.bo))
        self.table.tap("a", self.cy)

    def frozen(self):
        self.hub.post("drafts/1/publish")

    def ended(self):
        self.hub.post("game/end")

    def next_game(self):
        self.hub.post("games", {"archive_as": self.typed("game")})

    @staticmethod
    def _sentence(name, who):
        effect = {"effect": "bonus", "points": 1}
        return {"block": "sentence", "name": name, "who": who, "effect": effect}
