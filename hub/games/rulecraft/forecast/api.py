"""Routes for a draft's forecast: start it, follow it, cancel it."""

from typing import Literal

from flask import current_app
from flask.blueprints import BlueprintSetupState

from hub.core.room import Room
from hub.errors import NotNow
from hub.games.rulecraft.forecast.events import ForecastKept, Report
from hub.games.rulecraft.forecast.runner import Forecaster, State
from hub.games.rulecraft.forecast.scenario import capture
from hub.games.rulecraft.forecast.views import ForecastReport, forecast_report
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.patching import commands as patches
from hub.games.rulecraft.play.bell import ms_left
from hub.view import View
from hub.web.api.routes import Api, Created
from hub.web.context import looking
from hub.web.roles import for_students
from hub.words import _

blueprint = Api("forecasts", __name__)


class ForecastStatus(View):
    """`stale` means that the draft or the rules have changed since.

    A running forecast is `waiting` until that of another draft has finished.
    """

    state: Literal["none", State]
    progress: float
    report: ForecastReport | None
    error: str | None
    stale: bool
    waiting: bool


@blueprint.record_once
def _set_up(state: BlueprintSetupState) -> None:
    state.app.extensions["forecaster"] = made = Forecaster()
    state.app.extensions["hub"].closing.callback(made.close)


def forecaster() -> Forecaster:
    kept: Forecaster = current_app.extensions["forecaster"]
    return kept


@blueprint.post("/drafts/<int:draft_id>/forecast")
@for_students
def start(draft_id: int) -> Created[ForecastStatus]:
    """Start a forecast."""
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
    return Created(_status(draft_id))


@blueprint.get("/drafts/<int:draft_id>/forecast")
@for_students
def read(draft_id: int) -> ForecastStatus:
    """Read the latest forecast."""
    return _status(draft_id)


@blueprint.post("/drafts/<int:draft_id>/forecast/cancel")
@for_students
def cancel(draft_id: int) -> ForecastStatus:
    """Cancel a forecast."""
    with looking() as room:
        key = _key(room, draft_id)
    if latest := forecaster().latest(key):
        latest[1].cancel()
    return _status(draft_id)


def _key(room: Room, draft_id: int) -> tuple[str, int]:
    """What names this draft to the forecaster, if its forecast may be seen."""
    if room[Game].balance_is_hidden:
        raise NotNow(
            "balance_hidden",
            _("Forecasts are hidden until the debrief; show the balance view to use them."),
        )
    return room.kit.game_id, patches.draft_numbered(room[Game], draft_id).id


def _status(draft_id: int) -> ForecastStatus:
    """The forecast under way, or else the last one that finished."""
    with looking() as room:
        latest = forecaster().latest(_key(room, draft_id))
        state: Literal["none", State] = latest[1].state if latest else "none"
        draft, patch = room[Game].drafts[draft_id], room[Game].ruleset.number
        revision_now, is_open = draft.revision, draft.is_open
        kept = [it for clock_ms, it in room[Game].forecasts if it.draft == draft_id]
    revision, progress, report = revision_now, 0.0, None
    if latest and state == "running":
        revision, forecast = latest
        progress, report = forecast.runs_done / forecast.runs, forecast.report()
    elif kept:
        revision, progress, report = kept[-1].revision, 1.0, kept[-1].report
        state = "done" if state == "none" else state
    is_overtaken = is_open and report is not None and report.patch != patch
    return ForecastStatus(
        state=state,
        progress=progress,
        report=forecast_report(report) if report else None,
        error=str(latest[1].error) if latest and latest[1].error else None,
        stale=revision != revision_now or is_overtaken,
        waiting=latest is not None and latest[1].waiting,
    )
