"""The participation export, from the shapes in which gradebooks save their lists."""

import csv
import io
import re

import pytest

from tests.games.rulecraft.roster.test_roster import load, refusal, upload
from tests.support.bench import Bench, Player
from tests.support.phones import Phone

ROUTE = "/api/v1/games/1/participation.csv"
FIGURES = ["rulecraft_present", "rulecraft_duels", "rulecraft_wins", "rulecraft_level"]
ABSENT, CAME = ["0", "0", "0", "0"], ["1", "0", "0", "1"]
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Number theory (77),Current Score
    Points Possible,,,,,10.00,(read only)
"Oake, Marit",812,000417,mo@example.edu,Play 2,9,90
"Quay, Idris",813,000418,iq@example.edu,Play 2,7,70
"Venn, Orla",814,1E5,ov@example.edu,Play 2,7,70
"""


def sheet(hub, query=""):
    reply = hub.client.get(ROUTE + query)
    assert reply.status_code == 200, reply.text
    return [*csv.reader(io.StringIO(reply.data.decode("utf-8-sig")))]


def admit(hub, *ids):
    return [Player(hub.post(f"players/{it}/admit", {"class": "thief"})["id"], None) for it in ids]


def test_canvas_gets_its_own_five_columns_back_with_absentees(hub):
    load(hub, CANVAS)
    hub.beat(*admit(hub, 1, 2))
    hub.post("players/1/rename", {"name": "Mo"})
    assert hub.client.get(ROUTE).data.startswith(b'\xef\xbb\xbfStudent,"ID"')
    assert sheet(hub) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *FIGURES],
        ["Oake, Marit", "812", "000417", "mo@example.edu", "Play 2", "1", "1", "1", "1"],
        ["Quay, Idris", "813", "000418", "iq@example.edu", "Play 2", "1", "1", "0", "1"],
        ["Venn, Orla", "814", "1E5", "ov@example.edu", "Play 2", *ABSENT],
    ]


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (
            "First name,Last name,ID number,Institution,Email address,Quiz: Email (Real)\n"
            "Al,Bo,007,U,a@x.org,1\nCy,Do,008,U,c@x.org,2",
            {"First name": "Al", "Last name": "Bo", "ID number": "007", "Email address": "a@x.org"},
        ),
        (
            "Student,ID,SIS User ID,SIS Login ID,Integration ID,Root Account,Section\n"
            "Al Bo,40,,al,,x.org,A\nCy Do,41,,cy,,x.org,A",
            {"Student": "Al Bo", "ID": "40", "SIS User ID": "", "SIS Login ID": "al"}
            | {"Integration ID": "", "Root Account": "x.org", "Section": "A"},
        ),
        (
            'OrgDefinedId,Name,Phone number\n="0012",Al Bo,555\n="0013",Cy Do,556',
            {"OrgDefinedId": "0012", "Name": "Al Bo"},
        ),
        ("Al Bo <a@x.org>; Cy Do <c@x.org>", {"name": "Al Bo", "email": "a@x.org"}),
        ("Nom;Prénom;Classe\nBo;Al;3B\nDo;Cy;3B", {"Nom": "Bo", "Prénom": "Al"}),
        ("1. Al Bo\n2. Cy Do", {"name": "Al Bo"}),
    ],
)
def test_a_list_keeps_its_names_and_ids_and_nothing_else(hub, text, kept):
    load(hub, text)
    assert sheet(hub)[:2] == [[*kept, *FIGURES], [*kept.values(), *ABSENT]]


def test_the_moderator_may_choose_the_columns(hub):
    text = "Name,Email,Seat\nAl,a@x.org,09\nCy,c@x.org,10"
    assert "Not read: <bdi>Seat" in upload(hub, text, "/roster/preview").json["html"]
    assert "Column 9" in refusal(hub, text, id_column=9)
    load(hub, text, id_column=[0, 3])
    assert [it[:2] for it in sheet(hub)] == [["Name", "Seat"], ["Al", "09"], ["Cy", "10"]]


def test_no_cell_or_heading_runs_as_a_formula(hub):
    load(hub, "Name,=id\n=1+1,@SUM(A1)\nMay 5,-12")
    assert [it[:2] for it in sheet(hub)] == [
        ["Name", "'=id"],
        ["'=1+1", "'@SUM(A1)"],
        ["'May 5", "-12"],
    ]


def test_a_walk_in_is_named_on_the_page_and_takes_a_row_by_a_merge(hub):
    load(hub, CANVAS)
    walk_in = hub.player("wizard", name="Ozzy")
    hub.post("game/end")
    assert "left out: <bdi>Ozzy" in hub.client.get("/debrief").text
    assert len(sheet(hub)) == 4
    assert sheet(hub, "?unlisted=added")[-1] == ["Ozzy", "", "", "", "", *CAME]
    hub.post(f"players/{walk_in.id}/merge", {"into": 3})
    hub.post("game/reopen")
    assert load(hub, CANVAS)["unchanged"] == 3
    assert [it[5:] for it in sheet(hub, "?unlisted=added")[1:]] == [ABSENT, ABSENT, CAME]
    hub.post(f"players/{walk_in.id}/unmerge", {"into": 3})
    assert sheet(hub)[3][5:] == ABSENT


def test_whoever_types_their_name_as_it_is_spoken_gets_their_row(hub):
    hub.player("thief", name="marit oake")
    assert load(hub, CANVAS)["added"] == 2
    hub.player("thief", name="Orla Venn")
    assert [it[5:] for it in sheet(hub, "?unlisted=added")[1:]] == [CAME, ABSENT, CAME]


def test_reloading_follows_ids_through_new_names_and_namesakes(hub):
    load(hub, "Name,ID\nSam Lee,41\nSam Lee,42\nJo Ray,43\nVi Ng,4")
    admit(hub, 2, 3)
    totals = load(hub, "Name,ID\nSam Lee,042\nSam Lee,041\nJo King,043\nVi Ng,044")
    assert (totals["added"], totals["updated"]) == (0, 4)
    assert [it[:3] for it in sheet(hub)[1:]] == [
        ["Sam Lee", "041", "0"],
        ["Sam Lee", "042", "1"],
        ["Jo King", "043", "1"],
        ["Vi Ng", "044", "0"],
    ]
    assert load(hub, "Name,ID\nVi Ng,77\nAl Bo,78")["added"] == 2  # Another section's.


def test_numbers_that_count_the_rows_are_nobodys_own(hub):
    load(hub, "Number,Name\n1,Al\n2,Cy")
    assert load(hub, "Number,Name\n1,Di\n2,Ed")["added"] == 2


def test_a_later_list_takes_no_ids_away_and_an_earlier_one_no_place(hub):
    names = 'Name\n"Oake, Marit"\n"Quay, Idris"'
    for text in (names, CANVAS, names):
        load(hub, text)
    assert [it[:2] for it in sheet(hub)[:2]] == [["Student", "ID"], ["Oake, Marit", "812"]]


def test_the_struck_off_are_absent_once_unless_the_whole_list_was(hub):
    load(hub, "Name,ID\nWrong One,20\nWrong Two,21")
    hub.client.post("/people/strike", json={"players": [1, 2]})
    load(hub, CANVAS)
    hub.client.post("/people/strike", json={"players": [5]})
    before = sheet(hub)
    assert [it[1] for it in before[1:]] == ["812", "813", "814"]
    assert load(hub, CANVAS)["added"] == 1
    assert sheet(hub) == before


def test_a_class_on_the_roster_does_not_make_anyone_present(hub):
    load(hub, "Name,Class,ID\nAl,thief,20\nCy,thief,21")
    Phone(hub, Player(2, None))
    assert [it[2:] for it in sheet(hub)[1:]] == [ABSENT, CAME]


def test_with_no_list_everyone_goes_by_name(hub, ana):
    assert sheet(hub) == [["name", *FIGURES], ["Ana", *CAME]]
    assert hub.client.get(f"{ROUTE}?names=hidden").status_code == 422


def test_ids_are_on_no_other_page_and_go_with_the_game(tmp_path):
    hub = Bench(tmp_path / "rulecraft.db")
    load(hub, CANVAS)
    hub.post("game/start")
    hub.beat(*admit(hub, 1, 2))
    hub.post("game/end")
    pages = "/ /projector /play /people /log /debrief /debrief/1/file /api/v1/players"
    for path in (*pages.split(), "/api/v1/games/1/export.json"):
        reply = hub.client.get(path)
        assert reply.status_code == 200, path
        assert not re.search("000417|example.edu", reply.text), path
    assert hub.app.test_client().get(ROUTE).status_code == 401
    hub.post("games", {})
    hub.restart()
    assert sheet(hub)[1][2] == "000417"
    hub.post("games/1/delete")
    assert hub.client.get(ROUTE).status_code == 404
    hub.log.close()
    assert not [it for it in tmp_path.rglob("*") if it.is_file() and b"000417" in it.read_bytes()]
