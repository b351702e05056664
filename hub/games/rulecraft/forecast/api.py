"""Routes for a draft's forecast: start it, follow it, cancel it."""

from typing import Any

from flask import Blueprint
from flask.typing import ResponseReturnValue

from hub.core.room import Room
from hub.errors import NotNow
from hub.games.rulecraft.events import ForecastKept
from hub.games.rulecraft.forecast.report import Report
from hub.games.rulecraft.forecast.scenario import capture
from hub.games.rulecraft.patching import commands as patches
from hub.web.context import hub, looking

blueprint = Blueprint("forecasts", __name__)


def _key(room: Room, draft_id: int) -> tuple[str, int]:
    """What names this draft to the forecaster, if its forecast may be seen."""
    if room.game.balance_is_hidden:
        raise NotNow("Forecasts are hidden until the debrief; show the balance view to use them.")
    return room.kit.game_id, patches.draft_numbered(room.game, draft_id).id


@blueprint.post("/drafts/<int:draft_id>/forecast")
def start(draft_id: int) -> ResponseReturnValue:
    with looking() as room:
        key, now = _key(room, draft_id), room.clock.ms
        draft = patches.open_draft_numbered(room.game, draft_id)
        drafted, revision = patches.preview(room.game, draft.changes, now), draft.revision
        scenario = capture(room.game, drafted, now, room.ms_left)

    def keep(report: Report) -> None:
        with room.changing("forecast"):
            if room.kit.game_id == key[0]:
                room.record(ForecastKept(draft_id, revision, report))

    hub().forecaster.start(key, revision, scenario, keep)
    return _status(draft_id), 201


@blueprint.get("/drafts/<int:draft_id>/forecast")
def read(draft_id: int) -> ResponseReturnValue:
    return _status(draft_id)


@blueprint.post("/drafts/<int:draft_id>/forecast/cancel")
def cancel(draft_id: int) -> ResponseReturnValue:
    with looking() as room:
        key = _key(room, draft_id)
    if latest := hub().forecaster.latest(key):
        latest[1].cancel()
    return _status(draft_id)


def _status(draft_id: int) -> dict[str, Any]:
    """The forecast under way, or else the last one that finished."""
    with looking() as room:
        latest = hub().forecaster.latest(_key(room, draft_id))
        state = latest[1].state if latest else "none"
        draft, patch = room.game.drafts[draft_id], room.game.ruleset.number
        revision_now, is_open = draft.revision, draft.is_open
        kept = [it for _, it in room.game.forecasts if it.draft == draft_id]
    status: dict[str, Any] = {"state": state, "progress": 0, "report": None, "error": None}
    revision = revision_now
    if latest and state == "running":
        revision, forecast = latest
        status |= {"progress": forecast.runs_done / forecast.runs, "report": forecast.report()}
    elif kept:
        revision = kept[-1].revision
        status |= {"progress": 1, "report": kept[-1].report}
        status["state"] = "done" if state == "none" else state
    if latest:
        status["error"] = latest[1].error
    overtaken = bool(is_open and status["report"] and status["report"]["patch"] != patch)
    return status | {"stale": revision != revision_now or overtaken}
