"""Routes for a draft's forecast: start it, follow it, cancel it."""

from typing import Any

from flask import Blueprint, current_app
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from hub.core.room import Room
from hub.errors import NotNow
from hub.games.rulecraft.forecast.events import ForecastKept
from hub.games.rulecraft.forecast.report import Report
from hub.games.rulecraft.forecast.runner import Forecaster
from hub.games.rulecraft.forecast.scenario import capture
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.patching import commands as patches
from hub.games.rulecraft.play.bell import ms_left
from hub.web.context import looking

blueprint = Blueprint("forecasts", __name__)


@blueprint.record_once
def _set_up(state: BlueprintSetupState) -> None:
    state.app.extensions["forecaster"] = made = Forecaster()
    state.app.extensions["hub"].closing.callback(made.close)


def forecaster() -> Forecaster:
    kept: Forecaster = current_app.extensions["forecaster"]
    return kept


def _key(room: Room, draft_id: int) -> tuple[str, int]:
    """What names this draft to the forecaster, if its forecast may be seen."""
    if room[Game].balance_is_hidden:
        raise NotNow("Forecasts are hidden until the debrief; show the balance view to use them.")
    return room.kit.game_id, patches.draft_numbered(room[Game], draft_id).id


@blueprint.post("/drafts/<int:draft_id>/forecast")
def start(draft_id: int) -> ResponseReturnValue:
    with looking() as room:
        key, now = _key(room, draft_id), room.clock.ms
        draft = patches.open_draft_numbered(room[Game], draft_id)
        drafted, revision = patches.preview(room[Game], draft.changes, now), draft.revision
        scenario = capture(room[Game], drafted, now, ms_left(room))

    def keep(report: Report) -> None:
        with room.changing("forecast"):
            if room.kit.game_id == key[0]:
                room.record(ForecastKept(draft_id, revision, report))

    forecaster().start(key, revision, scenario, keep)
    return _status(draft_id), 201


@blueprint.get("/drafts/<int:draft_id>/forecast")
def read(draft_id: int) -> ResponseReturnValue:
    return _status(draft_id)


@blueprint.post("/drafts/<int:draft_id>/forecast/cancel")
def cancel(draft_id: int) -> ResponseReturnValue:
    with looking() as room:
        key = _key(room, draft_id)
    if latest := forecaster().latest(key):
        latest[1].cancel()
    return _status(draft_id)


def _status(draft_id: int) -> dict[str, Any]:
    """The forecast under way, or else the last one that finished."""
    with looking() as room:
        latest = forecaster().latest(_key(room, draft_id))
        state = latest[1].state if latest else "none"
        draft, patch = room[Game].drafts[draft_id], room[Game].ruleset.number
        revision_now, is_open = draft.revision, draft.is_open
        kept = [it for _, it in room[Game].forecasts if it.draft == draft_id]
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
