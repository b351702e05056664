"""The hub's HTTP API, as any outside program would call it."""

import json
import urllib.error
import urllib.request
from http.client import HTTPException
from typing import Any

from pydantic import TypeAdapter

from hub import locale
from hub.errors import HubError
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.words import ENGLISH

RULESET = TypeAdapter(Ruleset)


class RequestFailed(HubError):
    """The hub refused a request, and this has its ``code``; or it did not answer."""


class GameGone(Exception):
    """A moderator has started a new game, in which the bots' ids and rules mean nothing."""


class HubClient:
    """It follows one game: the first that ``game`` reads."""

    def __init__(self, url: str, password: str) -> None:
        self._url = f"{url}/api/v1"
        self._headers = {
            # A header's text is sent as Latin-1, and the hub compares UTF-8 bytes.
            "Authorization": f"Bearer {password.strip()}".encode().decode("latin-1"),
            "Content-Type": "application/json",
        }
        # The hub is on this machine, and its password must not travel through a proxy.
        self._opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        self._rulesets: dict[int, Ruleset] = {}
        self._game_id: str | None = None
        self.language = ENGLISH  # The room's, when ``game`` last read it.

    def get(self, route: str) -> Any:
        return self._request(route, None)

    def post(self, route: str, body: dict[str, Any] | None = None) -> Any:
        return self._request(route, json.dumps(body or {}).encode())

    def game(self) -> Any:
        game = self.get("game")
        self._game_id = self._game_id or game["id"]
        if game["id"] != self._game_id:
            raise GameGone
        self.language = locale.serving(game["language"])
        return game

    def ruleset(self, number: int) -> Ruleset:
        if number not in self._rulesets:
            self._rulesets[number] = RULESET.validate_python(self.get(f"rulesets/{number}"))
        return self._rulesets[number]

    def _request(self, route: str, body: bytes | None) -> Any:
        request = urllib.request.Request(f"{self._url}/{route}", body, self._headers)
        try:
            with self._opener.open(request, timeout=30) as reply:
                return json.load(reply)
        except urllib.error.HTTPError as refusal:
            with refusal:
                said = json.load(refusal)
            raise RequestFailed(said["code"], said["error"]) from None
        except (OSError, HTTPException) as error:
            raise RequestFailed(
                "hub_unreachable",
                f"The bots cannot reach the hub at {self._url} ({error}); check --host.",
            ) from None
