"""The tutorial's game is installed, played at a real node and on its page, and uninstalled."""

import os
import shutil

import pytest
from playwright.sync_api import expect

from tests.support import processes
from tests.support.bench import new_uid
from tests.support.processes import HubProcess, NodeProcess
from tests.support.programs import wait_for
from tests.support.tutorial import install_vote

GONE = "ERR_"  # The page's stream, while its hub is down.


@pytest.fixture
def hub(browser, tmp_path, monkeypatch):
    paths = [str(install_vote(tmp_path / "site")), os.getenv("PYTHONPATH", "")]
    monkeypatch.setitem(processes.ENVIRONMENT, "PYTHONPATH", os.pathsep.join(filter(None, paths)))
    with HubProcess(tmp_path) as process:
        yield process
    assert "Traceback" not in process.output


@pytest.fixture
def node(hub, tmp_path):
    process = NodeProcess(tmp_path, hub.broker_url)
    try:
        wait_for(lambda: [it for it in hub.get("tables") if it["online"]], "the table")
        yield process
    finally:
        process.stop()


@pytest.mark.long
def test_a_vote_outlasts_a_crash_and_a_start_without_its_game(hub, node, visit, tmp_path):
    badges, red, blue = [new_uid() for _ in range(3)], new_uid(), new_uid()
    for name, badge in zip(("Ana", "Bo", "Cy"), badges, strict=True):
        hub.post("players", {"name": name, "class": "thief", "badge": badge})
    chips = [{"uid": red, "color": "red"}, {"uid": blue, "color": "blue"}]
    hub.post("tags", {"tags": [it | {"kind": "chip"} for it in chips]})

    page = visit("/console", expected=GONE)
    page.get_by_role("button", name="More").click()
    page.get_by_role("link", name="Vote").click()
    page.get_by_label("Question").fill("Nerf <b>wizards</b>?")
    page.get_by_role("button", name="Ask").click()
    expect(page.get_by_role("heading")).to_have_text("Nerf <b>wizards</b>?")
    node.feed("a", badges[0], red)
    expect(page.locator("#ballot")).to_contain_text("Votes so far: 1")
    node.feed("b", badges[1])
    node.pins_at("idle", "seated")

    hub.kill()
    hub.start()
    node.feed("b", blue)
    expect(page.locator("#ballot")).to_contain_text("Votes so far: 2")
    assert page.locator("#ballot .chip").count() == 0
    node.feed("a", badges[2])
    node.pins_at("seated", "idle")

    page.close()
    hub.stop()
    shutil.move(tmp_path / "site", tmp_path / "uninstalled")
    hub.start()
    assert hub.request("/vote")[0] == 404
    assert [(it["name"], it["job"]) for it in hub.get("tables")] == [("t1", None)]
    assert len(hub.get("players")) == 3
    node.pins_at("idle", "idle")

    hub.stop()
    shutil.move(tmp_path / "uninstalled", tmp_path / "site")
    hub.start()
    page = visit("/vote")
    node.pins_at("seated", "idle")
    node.feed("a", red)
    expect(page.locator("#ballot")).to_contain_text("Votes so far: 3")
    page.get_by_role("button", name="Count the votes").click()
    expect(page.locator("#ballot p")).to_have_text(["R 2", "B 1"])
    assert hub.get("tables")[0]["job"] is None
