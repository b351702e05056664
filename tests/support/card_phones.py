"""Phones at a card game on the bench. They do only what their own page offers."""

import html
import json
import re

from hub.games.wiki.matches import Matches
from hub.games.wiki.phones.dealer import PACE_S
from tests.support.phones import Phone, words


class CardPhone(Phone):
    def __init__(self, hub, number=1, name=None, **more):
        super().__init__(hub, **more)
        self.number = number
        self.get(f"/wiki/{number}")
        if name:
            self.do("join", name=name)

    def send(self, path, **body):
        return self._open(path, method="POST", json=body, headers={"X-CSRFToken": self.token})

    def do(self, route, **body):
        reply = self.send(f"/wiki/{self.number}/{route}", **body)
        assert reply.status_code == 200, reply.json
        return reply.json

    def refusal(self, route, **body):
        """The sentence for a request that must fail, and must change no game."""
        before = changes(self.hub)
        reply = self.send(f"/wiki/{self.number}/{route}", **body)
        assert changes(self.hub) == before
        return reply.json["error"]

    def open_stream(self):
        app = self.hub.app
        with app.test_request_context(headers=self._cookie):
            view = app.extensions["hub"].view_makers["wiki-phone"](str(self.number))

        def parts():
            with app.test_request_context():
                return view.render()

        return view and parts

    @property
    def moves(self):
        """The bodies of its buttons. Passing or ending the turn comes first."""
        parts = self.open_stream()()
        bodies = re.findall(r'/move" data-body="([^"]+)', parts["prompt"] + parts["hand"])
        return [json.loads(html.unescape(it)) for it in bodies]

    @property
    def reads(self):
        return words(" ".join(self.open_stream()().values()))


def changes(hub):
    with hub.room.looking():
        return {number: match.changes for number, match in hub.room[Matches].all.items()}


def match(hub, number=1):
    with hub.room.looking():
        return hub.room[Matches].all[number]


def dealt(hub, *names, bots=0):
    """The phones of a new game, in seat order."""
    number = hub.post("wiki/games")["number"]
    phones = [CardPhone(hub, number, name) for name in names]
    for _ in range(bots):
        phones[0].do("add-bot")
    phones[0].do("start")
    return phones


def step(hub, phones, choose=lambda moves: moves[-1]):
    """One move: a phone's if it is asked, or else a bot's."""
    seat = match(hub, phones[0].number).state.waiting_on
    if seat < len(phones):
        phones[seat].do("move", **choose(phones[seat].moves))
    else:
        hub.wait(PACE_S + 0.01)


def play_out(hub, phones):
    while not match(hub, phones[0].number).is_over:
        step(hub, phones)
