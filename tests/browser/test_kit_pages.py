import pytest
from playwright.sync_api import expect

from table_node.connection import BrokerAddress
from table_node.simulated import SimulatedTable
from tests.support.accessibility import assert_accessible
from tests.support.bench import new_uid
from tests.support.pages import press
from tests.support.programs import wait_for

pytestmark = pytest.mark.long

PHONE = {"width": 360, "height": 740}
TUNING = ["from hub.core.tables import floor", "floor.BLINK_S = 3600"]


@pytest.fixture
def table(hub, tmp_path):
    node = SimulatedTable("t1", BrokerAddress.parse(hub.broker_url), tmp_path / "outbox")
    node.start()
    wait_for(lambda: node.lights)
    yield node
    node.stop()


def test_from_a_box_of_chips_to_the_start(hub, visit, table, tmp_path):
    page = visit("/kit", viewport=PHONE)
    page.get_by_role("radio", name="White chips").check()
    press(page, "Start rolling")
    expect(page.locator(".running")).to_have_text("0")
    chips = [new_uid() for _ in range(12)]
    table.feed("a", chips)
    expect(page.locator(".running")).to_have_text("12")

    press(page, "Red")
    expect(page.locator(".running")).to_have_text("0")
    table.feed("b", chips[:2])
    expect(page.locator(".clash")).to_contain_text("2 white chips")
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    page.get_by_role("button", name="Change to 2 red chips").click()
    expect(page.locator("[data-pile=red] b")).to_have_text("2")

    (tmp_path / "kit.csv").write_text(f"uid,kind\n{new_uid()},badge\n")
    page.get_by_label("Kit file").set_input_files(tmp_path / "kit.csv")
    page.get_by_role("button", name="Import").click()
    expect(page.locator("output")).to_contain_text("1 new")

    page.goto("/ready")
    assert_accessible(page)
    page.locator("[data-check=lent]").get_by_role("button", name="Finish").click()
    expect(page.get_by_text("1 table ready.")).to_be_visible()
    page.get_by_role("button", name="Blink t1").click()
    wait_for(lambda: table.cue("a") == "here")
    page.get_by_role("button", name="Start the game").click()
    page.wait_for_url("**/console")
    assert hub.get("game")["phase"] == "running"
