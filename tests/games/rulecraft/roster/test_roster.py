"""Loading a roster into a game: once only, all or nothing, and previewed first."""

import io

import pytest

from hub.core.people.commands import strike_off
from hub.core.people.events import BadgeGiven, BadgeTaken, Renamed
from hub.games.rulecraft.check_in import commands as check_in
from hub.games.rulecraft.check_in import events as people
from hub.games.rulecraft.game import Game

ZOE, KIM = "04:00:77:1B:2C:3D:80", "04:00:77:1B:2C:3D:81"
LIST = f"name,class,badge\nZoë Núñez,fighter,{ZOE}\nKim,,{KIM}\nSam,thief,\nSam,wizard,\nIda,,\n"
NOTHING_NEW = {"added": 0, "updated": 0, "unchanged": 5, "left_out": []}


def upload(hub, text, path="/api/v1/roster", **fields):
    raw = text if isinstance(text, bytes) else text.encode()
    return hub.client.post(path, data={"file": (io.BytesIO(raw), "list"), **fields})


def load(hub, text, **fields):
    reply = upload(hub, text, **fields)
    assert reply.status_code == 200, reply.json
    return reply.json


def refusal(hub, text, status=422, **fields):
    before = hub.room.history(1)
    reply = upload(hub, text, **fields)
    assert reply.status_code == status
    assert hub.room.history(1) == before
    return reply.json["error"]


def record(hub, *happenings):
    with hub.room.changing("test"):
        for event in happenings:
            hub.room.record(event)


def players(hub):
    return [(it["label"], it["class"]) for it in hub.get("players") if it["class"]]


def test_a_row_with_a_class_plays_and_one_without_is_expected(new_hub):
    assert load(new_hub, LIST) == {"added": 5, "updated": 0, "unchanged": 0, "left_out": []}
    assert players(new_hub) == [("Zoë Núñez", "fighter"), ("Sam", "thief"), ("Sam (2)", "wizard")]
    assert new_hub.room.people.expected == {2: "Kim", 5: "Ida"}
    assert new_hub.room.people.badges == {ZOE: 1, KIM: 2}
    assert new_hub.room.kit.numbers == {ZOE: 1, KIM: 2}


def test_loading_again_adds_nobody_after_check_in_renaming_and_a_restart(new_hub):
    load(new_hub, LIST)
    game = new_hub.room[Game]
    record(
        new_hub,
        check_in.admit(game, 2, "wizard"),
        Renamed(1, "Zoë the Red"),
        Renamed(5, "Ida B."),
        Renamed(3, "Ida"),
        BadgeTaken(ZOE),
        BadgeGiven(4, ZOE),
    )
    new_hub.restart()
    before = new_hub.room.history(1)
    assert load(new_hub, LIST) == NOTHING_NEW
    assert new_hub.room.history(1) == before


def test_loading_again_finds_someone_who_came_with_a_spare_badge(new_hub):
    load(new_hub, LIST)
    joined = check_in.arrive_unnamed(new_hub.room[Game], "Badge 3", "thief")
    record(new_hub, joined, BadgeGiven(joined.id, new_hub.tag("badge")))
    new_hub.post(f"players/{joined.id}/rename", {"name": "Kim"})
    assert load(new_hub, LIST) == NOTHING_NEW
    assert load(new_hub, LIST + "Kim,,")["added"] == 1


def test_two_rows_that_were_merged_stay_one_person(new_hub):
    load(new_hub, LIST)
    new_hub.post("players/5/merge", {"into": 3})
    new_hub.post("players/3/merge", {"into": 4})
    assert load(new_hub, LIST) == NOTHING_NEW


def test_a_longer_list_adds_only_what_is_new(new_hub):
    load(new_hub, "Sam\nIda\n")
    longer = f"name,class,badge\nIDA,thief,{KIM}\nSam,,\nSam,,\n"
    assert load(new_hub, longer) == {"added": 1, "updated": 1, "unchanged": 1, "left_out": []}
    assert players(new_hub) == [("Ida", "thief")]
    assert new_hub.room.people.badges == {KIM: 2}


def test_the_same_name_with_another_badge_is_another_person(new_hub):
    load(new_hub, f"name,class,badge\nSam,thief,{ZOE}")
    assert load(new_hub, f"name,class,badge\nSam,thief,{KIM}")["added"] == 1


def test_a_roster_names_someone_who_checked_in_at_a_tray(new_hub):
    joined = people.PlayerJoined(1, "Badge 1", "thief", 5, unnamed=True)
    record(new_hub, joined, BadgeGiven(1, KIM))
    assert load(new_hub, f"name,class,badge\nKim,wizard,{KIM}")["updated"] == 1
    assert players(new_hub) == [("Kim", "thief")]


@pytest.mark.parametrize("cell", ["2", "002", "2.0", '"2,00"', "2E+00", "2.00E+00"])
def test_a_badge_may_be_given_by_its_printed_number(new_hub, cell):
    _, second = new_hub.tag("badge"), new_hub.tag("badge")
    load(new_hub, f"name,badge\nKim,{cell}")
    assert new_hub.room.people.badges == {second: 1}


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Kim,bard,", "no class 'bard'; choose from fighter, wizard, thief"),
        (",thief,", "no name in ',thief,'"),
        ("K" * 61 + ",thief,", f"'{'K' * 61}' has 61 characters"),
        ("#REF!,thief,", "'#REF!' is a formula's error"),
        ("Kim,thief,4.00771E+12", "turned the badge into a number, '4.00771E+12'"),
        ('Kim,thief,"4,00771E+12"', "into a number, '4,00771E+12'"),
        ("Kim,thief,4007712345678", "into a number, '4007712345678'"),
        ("Kim,thief,1E+01", "into a number, '1E+01'"),
        ("Kim,thief,1.20E+01", "no badge number 12"),
        ("Kim,thief,04:ZZ", "'04:ZZ' is not a tag UID"),
        ("Kim,thief,7", "no badge number 7"),
        (f"Kim,thief,{ZOE.lower()}", f"{ZOE} is also on row 2"),
        (f"Park, Kim,thief,{KIM}", "more cells than there are headings"),
    ],
)
def test_a_bad_row_is_named_and_nothing_loads(new_hub, row, cause):
    sentence = refusal(new_hub, f"name,class,badge\nZoë,fighter,{ZOE}\n\n{row}\n")
    assert sentence.startswith("Row 4: ")
    assert cause in sentence


def test_a_badge_that_is_taken_or_is_a_chip_is_refused(hub, ana):
    assert "belongs to Ana" in refusal(hub, f"name,badge\nKim,{ana.badge}")
    assert "as a red chip" in refusal(hub, f"name,badge\nKim,{hub.tag('chip', 'red')}")


def test_a_class_column_with_no_game_class_is_the_schools(new_hub):
    register = "Name,Class\nKim,7B\nIda,7C\n"
    assert "taken for the school" in upload(new_hub, register, "/roster/preview").json["html"]
    assert refusal(new_hub, register, class_column="2").startswith("Row 2, the first of 2 bad rows")
    assert load(new_hub, register)["added"] == 2


def test_a_class_column_can_be_ignored(new_hub):
    assert load(new_hub, "Name,Class\nKim,7B\nIda,thief\n", ignore="class")["added"] == 2
    assert players(new_hub) == []


def test_the_reply_says_what_was_left_out_and_a_row_can_be_put_back(new_hub):
    paid = "Name,Paid\nKim,5\nIda,5\nTotal,10\n"
    why = "It looks like a total, or a line about the columns."
    assert load(new_hub, paid, leave_out="3")["left_out"] == [
        {"row": 3, "text": "Ida, 5", "code": "by_hand", "reason": "You left it out."},
        {"row": 4, "text": "Total, 10", "code": "summary", "reason": why},
    ]
    assert load(new_hub, paid, put_back="4")["left_out"] == []
    assert [*new_hub.room.people.expected.values()] == ["Kim", "Ida", "Total"]


def test_a_list_with_no_clear_names_is_previewed_so_that_they_can_be_chosen(new_hub):
    text = "Rhiant llawn,Enw llawn\nBo Park,Kim Park\nAl Berg,Ida Berg\n"
    assert "choose the column of names" in refusal(new_hub, text)
    assert "B: Enw llawn" in upload(new_hub, text, "/roster/preview").json["html"]
    load(new_hub, text, heading_row="1", name_column="2")
    assert [*new_hub.room.people.expected.values()] == ["Kim Park", "Ida Berg"]


def test_after_the_bell_a_roster_is_sent_to_the_next_game(hub):
    assert 'id="ended" hidden' in hub.client.get("/roster").text
    hub.post("game/end")
    assert "start a new one at Games" in refusal(hub, LIST, status=409)
    assert upload(hub, LIST, "/roster/preview").json["code"] == "game_ended"
    assert 'id="ended" hidden' not in hub.client.get("/roster").text
    hub.post("games")
    assert load(hub, LIST)["added"] == 5


def test_a_wrong_request_is_refused(new_hub):
    assert new_hub.client.post("/api/v1/roster").status_code == 422
    assert "under 2 MB" in refusal(new_hub, b"Kim\n" * 500_001, status=413)
    assert "no encoding 'rot13'" in refusal(new_hub, LIST, encoding="rot13")
    assert "Sheet 2 is empty or missing" in refusal(new_hub, LIST, sheet="2")
    assert "not a number" in refusal(new_hub, LIST, sheet="two")
    assert "cannot be ignored" in refusal(new_hub, LIST, ignore="name")
    assert "Row 9 is empty or missing" in refusal(new_hub, LIST, heading_row="9")
    assert "Column 9 is empty or missing" in refusal(new_hub, LIST, name_column="9")
    assert "put_back is '-1'" in refusal(new_hub, LIST, put_back="-1")


def test_a_preview_changes_nothing_and_shows_names_as_text(new_hub):
    record(new_hub, check_in.add_player(new_hub.room[Game], "Kim", "thief"))
    before = new_hub.room.history(1)
    html = upload(new_hub, "Email,Player\nk@x,Kim\ni@x,<i>Ida", "/roster/preview").json["html"]
    assert "1 new, 1 to update" in html  # Kim gets her address.
    assert "selected>B: Player" in html
    assert "The names are under “<bdi>Player</bdi>”" in html
    assert "participation file: <bdi>Email</bdi>" in html
    assert "&lt;i&gt;Ida" in html
    assert new_hub.room.history(1) == before


def test_loading_again_brings_back_someone_struck_off(new_hub):
    load(new_hub, LIST)
    record(new_hub, strike_off(new_hub.room.people, 2))
    assert load(new_hub, LIST) == {"added": 1, "updated": 0, "unchanged": 4, "left_out": []}
    assert new_hub.room.people.badges == {ZOE: 1, KIM: 6}


def test_a_preview_counts_those_who_still_need_a_badge(new_hub):
    def preview(**fields):
        return upload(new_hub, LIST, "/roster/preview", **fields).json["html"]

    assert "With a class but no badge: 2." in preview()
    assert "but no badge" not in preview(ignore="class")
