"""Tags that stand for a game's items."""

import pytest

from tests.support.bench import Bench, new_uid
from tests.support.items import brew, item_tag
from tests.support.tagged_cards import CardPlayers


def job(hub, name):
    assert hub.client.post("/kit/tables/t1/start", json={"job": name}).status_code == 200


def test_the_page_offers_those_in_force_and_those_in_the_kit(hub, table):
    assert "item:" not in hub.client.get("/kit").text
    brew(hub)
    item_tag(hub, "Wand")
    page = hub.client.get("/kit").text
    assert page.index('value="item:potion"') < page.index('value="item:wand"')


def test_they_are_enrolled_counted_and_labelled(hub, table):
    uids = [new_uid() for _ in range(3)]
    job(hub, "item:potion")
    table.put("a", *uids)
    hub.restart()
    assert "Enrolling potion tags at t1" in hub.client.get("/kit").text
    assert hub.client.get("/kit/item-labels").text.count("<bdi>potion</bdi>") == 3
    table.take_back("a", *uids)
    job(hub, "count")
    table.put("a", *uids[1:])
    kit = hub.get("kit")
    assert (kit["items"], kit["missing_items"], kit["cards"]) == ({"potion": 3}, {"potion": 1}, {})


@pytest.mark.parametrize(
    "tag",
    [
        {"kind": "item"},
        {"kind": "item", "item": " "},
        {"kind": "item", "item": "x" * 25},
        {"kind": "item", "item": "potion", "color": "red"},
        {"kind": "badge", "item": "potion"},
    ],
)
def test_a_muddled_tag_is_refused(hub, tag):
    assert hub.refusal("tags", {"tags": [{"uid": new_uid(), **tag}]})[0] == 422


def test_the_file_has_a_column_for_them_only_if_it_needs_one(hub):
    hub.chips(red=1)
    assert b"item" not in hub.client.get("/kit.csv").data
    for name in ("red", "+1 sword", "007", "a.b: c"):
        item_tag(hub, name)
    other = Bench()
    assert other.client.post("/kit/import", data=hub.client.get("/kit.csv").data).status_code == 200
    assert other.get("kit") == hub.get("kit")


def test_only_an_item_is_read_from_that_column(hub):
    rows = "uid,kind,item\n04:00:AA:01,badge,Lanyard 7\n"
    assert hub.client.post("/kit/import", data=rows).status_code == 200
    reply = hub.client.post("/kit/import", data=f"{rows}04:00:AA:02,item,")
    assert reply.json["error"].startswith("Row 3: '' is no item")


def test_the_card_game_ignores_them(hub):
    potion, cards = item_tag(hub), CardPlayers(hub, "t2").start()
    cards.node.wait(3)
    before = hub.get("wiki/tables"), cards.node.lights
    cards.node.put("a", potion)
    assert (hub.get("wiki/tables"), cards.node.lights) == before
