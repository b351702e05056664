"""Browsers at a bench that has a public address."""

from hub.web.front import Front
from tests.guards.walk import Browser, open_stream

PUBLIC_URL = "https://game.example.edu"
FRONT = Front(PUBLIC_URL, ("127.0.0.1/32",))
CAMPUS = "10.9.9.9"


class Visitor(Browser):
    def __init__(self, hub, address=CAMPUS):
        super().__init__(hub, address)
        self.hub, self.address = hub, address

    def scan(self, url=None):
        """What the projector's QR code holds, unless given another."""
        url = url or self.hub.get("game")["join_url"]
        assert url.startswith(f"{PUBLIC_URL}/")
        return self.get(url.removeprefix(PUBLIC_URL), headers={"Accept": "text/html"})

    def type(self, code):
        return self.submit("/join", code=code)

    def join(self, name):
        assert self.scan().status_code == 200
        assert self.submit("/play/join", name=name, **{"class": "thief"}).status_code == 303
        return self

    def send(self, path, **body):
        return self.client.post(path, json=body, headers={"X-CSRFToken": self.token})

    @property
    def cookies(self):
        names = ("rulecraft", "rulecraft-admitted", "rulecraft-player", "rulecraft-cards")
        kept = filter(None, map(self.client.get_cookie, names))
        return {"Cookie": "; ".join(f"{it.key}={it.value}" for it in kept)}

    @property
    def is_in(self):
        by_route = self.get("/api/v1/standings").status_code
        assert open_stream(self.hub, "hub", self.cookies, self.address).status_code == by_route
        return {200: True, 401: False}[by_route]


def join_code(hub):
    return hub.get("join-code")["join_code"]
