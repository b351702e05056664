"""The demo's moderator, who answers the bots' complaints until a visitor takes the job."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from hub import locale
from hub.games.rulecraft.bots import desk_requests
from hub.games.rulecraft.bots.client import HubClient, RequestFailed
from hub.words import N_, _, speaking

log = logging.getLogger(__name__)

# Each complaint's patch: its title and its template.
ANSWERS = {
    desk_requests.BROKE: (N_("Pocket money"), "basic-income"),
    desk_requests.NOTHING_TO_BUY: (N_("The potion shop"), "shop-potion"),
    desk_requests.PREDICTABLE: (N_("Critical hits"), "critical-hit"),
    desk_requests.LONELY: (N_("Guilds"), "guilds"),
}
VISITORS_TURN_MS = 2 * 60_000
FREEZE_S = 10
BOT_TABLES = "bots-"


def _answers() -> dict[str, tuple[str, str]]:
    """The first bots may complain before the room has its language."""
    return ANSWERS | {_(text): answer for text, answer in ANSWERS.items()}


class Moderator:
    """Call ``glance`` often, from one thread, with the game as the API gives it."""

    def __init__(
        self, hub: HubClient, speed: float, monotonic: Callable[[], float] = time.monotonic
    ) -> None:
        self._hub, self._speed, self._monotonic = hub, speed, monotonic
        self._patch = 0  # The latest, for as long as all are its own.
        self._resume_at: float | None = None
        self._has_retired = False

    def glance(self, game: dict[str, Any]) -> None:
        with speaking(locale.serving(game["language"])):
            self._glance(game)

    def _glance(self, game: dict[str, Any]) -> None:
        try:
            if self._resume_at is not None:
                if self._monotonic() >= self._resume_at:
                    self.end_freeze()
            elif not self._has_retired and game["phase"] == "running":
                self._has_retired = game["patch"] != self._patch or bool(self._hub.get("drafts"))
                if not self._has_retired and (complaint := self._overdue(game["clock_ms"])):
                    self._answer(complaint)
        except RequestFailed as refusal:  # A visitor got there first.
            log.debug("%s", refusal)
            self._has_retired = True

    def end_freeze(self) -> None:
        """Its own, and never a visitor's patch or pause."""
        if self._resume_at is not None:
            self._resume_at = None
            with suppress(RequestFailed):
                game = self._hub.get("game")
                if game["patch"] == self._patch and not game["paused"]:
                    self._hub.post("game/resume", {"patch": self._patch})

    def _overdue(self, clock_ms: int) -> dict[str, Any] | None:
        waiting = [
            it
            for it in self._hub.get("complaints")
            if it["text"] in _answers() and it["status"] == "approved"
            if it["patch"] is None and it["clock_ms"] + VISITORS_TURN_MS <= clock_ms
        ]
        return waiting[0] if waiting and not self._visitor_is_seated() else None

    def _visitor_is_seated(self) -> bool:
        tables = (it for it in self._hub.get("tables") if not it["name"].startswith(BOT_TABLES))
        return any(it["stage"] != "idle" or any(it["seats"].values()) for it in tables)

    def _answer(self, complaint: dict[str, Any]) -> None:
        """By way of a draft, since publishing one is refused if another patch came meanwhile."""
        hub, (title, template) = self._hub, _answers()[complaint["text"]]
        draft = hub.post("drafts", {"title": _(title)})["id"]
        try:
            hub.post(f"drafts/{draft}/changes", {"template": template})
            link = {"draft": draft, "version": complaint["version"]}
            hub.post(f"complaints/{complaint['id']}/link", link)
            self._patch = hub.post(f"drafts/{draft}/publish", {"patch": self._patch})["patch"]
        except RequestFailed:
            hub.post(f"drafts/{draft}/discard")
            raise
        self._resume_at = self._monotonic() + FREEZE_S / self._speed
