"""A player's phone on the bench: a browser with its own cookies, and no account."""

import html
import re
from functools import lru_cache

from hub.core.people import codes
from hub.games.rulecraft.game import Game


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())


def code_of(hub, player):
    with hub.app.app_context():
        return codes.player_code(hub.room.kit.game_id, hub.room.people.person(player.id))


@lru_cache(2)
def _client(app):
    """It keeps nothing between requests, so phones share one. Werkzeug makes a class for each."""
    return app.test_client(use_cookies=False)


class Phone:
    """Given a ``player``, it has scanned their code. It keeps its cookies over a hub's restart."""

    def __init__(self, hub, player=None, address="10.0.0.1"):
        self.hub, self.address, self.cookies = hub, address, {}
        self.token = re.search(r'csrf_token" value="([^"]+)', self.get("/play").text)[1]
        if player:
            self.id = player.id
            assert self.get(f"/play?code={code_of(hub, player)}").status_code == 303

    @property
    def _cookie(self):
        return {"Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items())}

    def _open(self, path, **more):
        headers = self._cookie | more.pop("headers", {})
        reply = _client(self.hub.app).open(
            path, headers=headers, environ_base={"REMOTE_ADDR": self.address}, **more
        )
        for line in reply.headers.getlist("Set-Cookie"):
            name, value = line.split(";")[0].split("=", 1)
            self.cookies[name] = value
        return reply

    def get(self, path):
        return self._open(path)

    def submit(self, route, **fields):
        return self._open(
            f"/play/{route}", method="POST", data={"csrf_token": self.token, **fields}
        )

    def post(self, route, **body):
        headers = {"X-CSRFToken": self.token}
        return self._open(f"/play/{route}", method="POST", json=body, headers=headers)

    def open_stream(self, player_id=None):
        """A function that gives the stream's parts as they now stand, or None if it is refused."""
        app = self.hub.app
        with app.test_request_context(headers=self._cookie):
            view = app.extensions["hub"].view_makers["play"](str(player_id or self.id))

        def parts():
            with app.test_request_context():
                return view.render()

        return view and parts

    def sees(self, part):
        return words(self.open_stream()()[part])

    def challenge(self, other):
        reply = self.post("duels", opponent=other.id)
        assert reply.status_code == 201, reply.json

    def asks(self, route, **body):
        """For what the desk would do. It must be granted, and gives an offer's id."""
        reply = self.post(route, **body)
        assert reply.status_code in (200, 201), reply.json
        return reply.json and reply.json.get("id")

    def accepts(self, offer):
        self.asks(f"offers/{offer}/accept")

    def is_denied(self, route, **body):
        """The code for a request that must fail, and must log nothing."""
        before = self.hub.room.history(1)
        reply = self.post(route, **body)
        assert self.hub.room.history(1) == before
        return reply.json["code"]

    def _move(self, move, duel=None, **body):
        challenges = self.hub.room[Game].challenges
        number = duel or challenges.made
        current = challenges.open[number].round if number in challenges.open else 1
        return self.post(f"duels/{number}/{move}", **{"round": current, **body})

    def do(self, move, **body):
        """A move in the latest duel, unless ``duel`` names another."""
        reply = self._move(move, **body)
        assert reply.status_code == 200, reply.json

    def refusal(self, move, **body):
        """The sentence for a move that must fail, and must log nothing."""
        before = self.hub.room.history(1)
        reply = self.post("duels", **body) if move == "challenge" else self._move(move, **body)
        assert self.hub.room.history(1) == before
        return reply.json["error"]


def begin(challenger, opponent):
    challenger.challenge(opponent)
    opponent.do("accept")
