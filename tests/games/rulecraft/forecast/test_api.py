"""The routes, with real worker processes."""

import psutil
import pytest

from hub.games.rulecraft.balance.events import BalanceHidden
from hub.games.rulecraft.game import Game
from tests.support.processes import HubProcess
from tests.support.programs import wait_for

ROUTE = "drafts/1/forecast"


@pytest.fixture
def draft(hub, ana, bo):
    hub.post("drafts", {"title": "Mercy"})
    hub.post("drafts/1/changes", {"template": "refill"})
    yield
    hub.app.extensions["forecaster"].close()


def finished(hub):
    wait_for(lambda: hub.get(ROUTE)["state"] != "running", "the forecast")
    return hub.get(ROUTE)


def start_long_forecast(hub):
    """Returns its workers. A bench has them as children only in a test marked cold."""
    for _ in range(30):
        hub.post("players", {"name": "Bot", "class": "wizard"})
    hub.post("game/timings", {"timings": {"game": 86_400}})
    hub.post(ROUTE)
    return wait_for(workers_of(getattr(hub, "process", None)), "the workers")


def workers_of(process):
    parent = psutil.Process(process and process.pid)
    return lambda: [it for it in parent.children() if is_worker(it)]


def is_worker(process):
    try:
        return "hub.games.rulecraft.forecast.worker" in process.cmdline()
    except psutil.NoSuchProcess:  # Or a zombie, perhaps of an earlier test.
        return False


def is_gone(worker):
    try:
        return worker.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_forecast_is_kept_and_goes_stale_with_the_draft(hub, draft):
    assert hub.get(ROUTE)["state"] == "none"
    hub.post(ROUTE)
    done = finished(hub)
    assert (done["state"], done["stale"], done["report"]["runs"]) == ("done", False, 100)
    hub.restart()
    assert hub.get(ROUTE) == done
    hub.post("drafts/1/changes", {"template": "teams"})
    assert hub.get(ROUTE) == done | {"stale": True}


def test_another_patch_makes_it_stale(hub, draft):
    hub.post(ROUTE)
    finished(hub)
    hub.patch("max-bid")
    assert hub.get(ROUTE)["stale"]


@pytest.mark.cold
def test_a_new_forecast_replaces_a_running_one_and_cancel_keeps_nothing(hub, draft):
    first = start_long_forecast(hub)
    assert hub.post(ROUTE)["state"] == "running"
    assert all(map(is_gone, first))
    assert hub.post(f"{ROUTE}/cancel")["state"] == "cancelled"
    assert (workers_of(None)(), hub.room[Game].forecasts) == ([], [])


@pytest.mark.cold
def test_a_forecast_of_another_draft_waits_its_turn(hub, draft):
    start_long_forecast(hub)
    hub.post("game/timings", {"timings": {"game": 60}})
    second, third = (f"drafts/{hub.post('drafts')['id']}/forecast" for _ in range(2))
    assert [hub.post(it)["waiting"] for it in (second, third)] == [True, True]
    assert hub.post(f"{third}/cancel")["state"] == "cancelled"
    assert (hub.get(ROUTE)["state"], hub.get(ROUTE)["waiting"]) == ("running", False)
    hub.post(f"{ROUTE}/cancel")
    wait_for(lambda: hub.get(second)["state"] == "done", "the second forecast")


@pytest.mark.cold
def test_a_dead_worker_is_reported(hub, draft):
    start_long_forecast(hub)

    def kill_all():
        for worker in hub.app.extensions["forecaster"].latest(key)[1].workers:
            worker.kill()
        return hub.get(ROUTE)["error"]

    key = hub.room.kit.game_id, 1
    assert wait_for(kill_all) == "The forecast stopped before it finished; start it again."


def test_hidden_balance_hides_forecasts(hub, draft):
    with hub.room.changing("moderator"):
        hub.room.record(BalanceHidden(True))
    assert hub.refusal(ROUTE)[0] == hub.refusal(f"{ROUTE}/cancel")[0] == 409
    assert hub.client.get(f"/api/v1/{ROUTE}").status_code == 409


def test_it_needs_a_draft_players_and_time(hub):
    assert hub.refusal(ROUTE)[0] == 404
    hub.post("drafts", {})
    assert hub.refusal(ROUTE) == (409, "A forecast needs at least two players; add them first.")
    hub.post("game/end")
    assert "has ended" in hub.refusal(ROUTE)[1]


@pytest.mark.parametrize("end", ["stop", "kill"])
def test_workers_end_with_the_hub(tmp_path, end):
    with HubProcess(tmp_path) as hub:
        hub.post("drafts")
        workers = start_long_forecast(hub)
        wait_for(lambda: all(it.nice() > 0 for it in workers), "low priority")
        getattr(hub, end)()
        wait_for(lambda: all(map(is_gone, workers)), "the workers to end")
    assert "Traceback" not in hub.output
