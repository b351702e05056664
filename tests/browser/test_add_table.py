import pytest
from playwright.sync_api import expect

from table_node.connection import BrokerAddress, Connection
from tests.node.configs import load_config
from tests.support.programs import wait_for

PHONE = {"width": 360, "height": 740}


@pytest.mark.long
def test_a_moderator_downloads_one_table_after_another(hub, visit):
    page = visit(viewport=PHONE, expected="422")
    page.get_by_role("button", name="More").click()
    page.get_by_role("link", name="Add a table").click()
    expect(page.get_by_label("Name")).to_have_value("t1")
    page.get_by_label("Pico bridge").check()
    page.get_by_label("Address").fill("192.168.8")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("not an address")
    page.get_by_label("Address").fill(hub.url)
    page.keyboard.press("Enter")

    with page.expect_download() as download:
        page.get_by_role("link", name="Download t1.toml").click()
    assert download.value.suggested_filename == "t1.toml"
    config = load_config(download.value.path())
    assert config.broker == BrokerAddress.parse(hub.broker_url)
    assert str(config.readers["a"]) == "serial:auto"
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    page.get_by_role("link", name="Add another").click()
    expect(page.get_by_label("Name")).to_have_value("t2")
    expect(page.get_by_label("Pico bridge")).to_be_checked()


@pytest.mark.long
def test_a_moderator_forgets_a_table_that_has_gone(hub, visit):
    page, public = visit("/console"), visit(moderator=False)
    node = Connection(BrokerAddress.parse(hub.broker_url), ["unused"], print, print)
    node.start()
    try:
        wait_for(lambda: node.is_up)
        node.publish("rulecraft/v1/t1/tick", b"{}")
        wait_for(lambda: hub.get("tables"))
    finally:
        node.stop()
    expect(public.locator(".station")).to_contain_text("Offline")
    expect(public.get_by_role("button")).to_have_count(0)

    page.locator(".station").get_by_role("button", name="Forget").click()
    page.get_by_role("dialog").get_by_role("button", name="Forget").click()
    expect(page.get_by_text("No tables yet")).to_be_visible()
    assert hub.get("tables") == []
