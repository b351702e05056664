"""A teacher loads the register, and prints for it."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import assert_accessible

ROWS = ["Имя;Класс;Badge", "Ольга;7Б;04:00:77:01", f"{'Ж' * 60};7Б;04:00:77:02", "Итого;2;"]
REGISTER = "\n".join(ROWS).encode("cp1251")
SPILLS = "pages => pages.filter(it => it.scrollHeight > it.clientHeight + 1).length"


def sides(page, paper):
    return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))


@pytest.mark.long
def test_from_a_school_register_to_paper(hub, visit):
    page = visit("/roster")
    file = {"name": "7b.csv", "mimeType": "text/csv", "buffer": REGISTER}
    page.get_by_label("Choose a roster file").set_input_files(file)
    expect(page.get_by_text("No column of row 1")).to_be_visible()
    page.get_by_label("Names garbled?").select_option(label="Cyrillic")
    expect(page.get_by_role("heading", name="2 new, 1 row left out")).to_be_visible()
    page.get_by_role("button", name="Put back row 4").click()
    expect(page.get_by_role("cell", name="Итого")).to_be_visible()
    page.locator("#class_column").select_option(label="B: Класс")
    expect(page.get_by_text("There is no class '7Б'").first).to_be_visible()
    page.locator("#class_column").select_option(label="None")
    expect(page.get_by_role("cell", name="Итого")).to_be_visible()
    page.get_by_role("button", name="Leave out row 4").click()
    expect(page.get_by_role("heading", name="2 new, 1 row left out")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Load 2 players").click()
    expect(page.get_by_text("Roster loaded: 2 new")).to_be_visible()

    page.get_by_text("Or paste a list").click()
    page.get_by_label("Names, one to a line").fill("Ольга")
    expect(page.get_by_text("Everyone on this list is already here")).to_be_visible()

    every_rule = [{"template": it["id"], "text": "Bow."} for it in hub.get("patch-templates")]
    hub.post("patches", {"title": "Everything", "changes": every_rule})
    for path, expected in {"sheets": 4, "badges": 1, "table-card?copies=2": 2}.items():
        page.goto(f"/print/{path}")
        assert page.locator(".page").evaluate_all(SPILLS) == 0
        assert (sides(page, "A4"), sides(page, "Letter")) == (expected, expected)
    assert_accessible(page)


def test_a_page_left_open_past_the_bell_leads_to_the_next_game(hub, visit):
    page = visit("/roster", expected="409", viewport={"width": 320, "height": 600})
    hub.post("game/start")
    hub.post("game/end")
    file = {"name": "7b.txt", "mimeType": "text/plain", "buffer": b"Ida"}
    page.get_by_label("Choose a roster file").set_input_files(file)
    expect(page.get_by_role("link", name="Go to Games")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Choose a roster file")).to_be_hidden()
    assert_accessible(page)
