"""The kit, out to a spreadsheet and back."""

import pytest

from tests.support.bench import Bench

HEADER = "uid,kind,color,number\n"
RED = "04:A1:B2:C3,chip,red,\n"


def load(hub, content, query=""):
    return hub.client.post(f"/kit/import{query}", data=content)


def tags(hub):
    return {it["uid"]: (it["color"] or it["kind"], it["number"]) for it in hub.get("tags")}


def test_a_kit_moves_to_another_hub_and_loads_once(hub):
    hub.chips(red=2, white=1, blue=1)
    for kind in ("badge", "referee", "badge"):
        hub.tag(kind)
    hub.post("tags", {"tags": [{"uid": "01:12:33:45", "kind": "badge"}]})
    exported = hub.client.get("/kit.csv").data
    assert b'"uid 01:12:33:45"' in exported  # Bare, a spreadsheet takes it for a time.

    other = Bench()
    assert load(other, exported).json == {"enrolled": 8, "known": 0}
    assert load(other, exported).json == {"enrolled": 0, "known": 8}
    assert tags(other) == tags(hub)
    other.client.post("/kit/batches/1/undo")
    assert tags(other) == {}
    other.log.close()


def test_a_file_loads_as_people_save_it(hub):
    text = (
        "Our kit;;;;\r\n\r\nNote;Number;Kind;Colour;UID\r\n"
        "née;;Chip;RED;04a1b2c3\r\n;;badge;;04-00-00-01\r\n;7,0;BADGE;;UID 04:00:00:02\r\n"
    )
    load(hub, text.encode("cp1252"))
    assert tags(hub) == {
        "04:A1:B2:C3": ("red", None),
        "04:00:00:01": ("badge", 8),
        "04:00:00:02": ("badge", 7),
    }


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("04:A1,chip,red,", "'04:A1' is not a tag UID"),
        ("4.12E+13,chip,red,", "looks like a number"),
        ("12345678,chip,red,", "looks like a number"),
        ("04:00:00:09,chip,green,", "'green chip' is no kind"),
        ("04:00:00:09,chip", "'chip' is no kind"),
        ("04:00:00:09,chip,red,4", "only badges"),
        ("04:00:00:09,badge,,1.5", "'1.5' is no badge number"),
        ("04:00:00:09,badge,,1", "numbered 1, as tag 04:00:00:01 is"),
        ("04:00:00:01,badge,,2", "is badge 1 here"),
        ("04:00:00:01,chip,red,", "is a badge here"),
        ("04:A1:B2:C3,chip,blue,", "differently in row 2"),
    ],
)
def test_one_bad_row_refuses_the_file(hub, row, cause):
    load(hub, f"{HEADER}04:00:00:01,badge,,\n")
    reply = load(hub, HEADER + RED + row)
    assert reply.status_code == 422
    assert reply.json["error"].startswith("Row 3: ")
    assert cause in reply.json["error"]
    assert tags(hub) == {"04:00:00:01": ("badge", 1)}


@pytest.mark.parametrize("content", ["", HEADER, "name,class\nAna,thief\n"])
def test_a_file_without_tags_is_refused(hub, content):
    assert load(hub, content).status_code == 422


def test_a_file_may_overrule_the_kit_but_not_take_a_worn_badge(hub, ana):
    load(hub, HEADER + RED)
    load(hub, HEADER + RED.replace("red", "blue"), "?replace")
    assert tags(hub)["04:A1:B2:C3"] == ("blue", None)
    reply = load(hub, f"{HEADER}{ana.badge},chip,red,", "?replace")
    assert "a player's badge" in reply.json["error"]
