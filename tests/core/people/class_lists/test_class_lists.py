"""Rosters as people save them."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hub.core.people.class_lists import Choices, read_roster
from hub.core.spreadsheets.writing import csv_bytes
from hub.errors import Invalid
from tests.support.sheets import delimited, ods, xls, xlsx, zipped

CLASSES = ("fighter", "wizard", "thief")
UID = "04:00:77:1B:2C:3D:80"
ROWS = [["name", "class", "badge"], ["Zoë Núñez", "fighter", UID], ["Park, Kim", "", ""]]
PEOPLE = [("Zoë Núñez", "fighter", UID), ("Park, Kim", "", None)]


def read(file, **options):
    raw = file if isinstance(file, bytes) else file.encode()
    roster = read_roster(raw, CLASSES, Choices(**options))
    if roster.refusal:
        raise roster.refusal
    people = roster.people
    assert [it.fault for it in people if it.fault] == []
    return [(it.name, it.klass, it.badge) for it in people]


def names(file, **options):
    return [name for name, _, _ in read(file, **options)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t|")
def test_text_from_any_program(encoding, delimiter):
    assert read(delimited(ROWS, delimiter=delimiter).encode(encoding)) == PEOPLE


FORMS = {
    "xlsx": xlsx(ROWS),
    "ods": ods(ROWS),
    "xls": xls(ROWS),
    "a web page called xls": "<html><table><tr><td colspan=3>Monday</tr>"
    + "".join("<tr>" + "".join(f"<td><b>{it}</b></td>" for it in row) for row in ROWS),
    "Excel 2003 XML": '<?xml version="1.0"?><Workbook><Worksheet><Table>'
    + "".join(
        "<Row>"
        + "".join(
            f'<Cell ss:Index="{2 * n + 1}"><Data>{it}</Data></Cell>' for n, it in enumerate(row)
        )
        + "</Row>"
        for row in ROWS
    ),
    "behind a cover sheet": xlsx([["Read me first"]], [], ROWS),
    "behind a hidden sheet": xlsx([ROWS[0], ["Old"]], ROWS, hidden=1),
    "sep line": "sep=;\r\n" + delimited(ROWS, delimiter=";"),
    "old Mac": delimited(ROWS, lineterminator="\r"),
    "titles": "Players\nMonday, room 4, period 2\n\n" + delimited(ROWS, delimiter=";") + ";;\n",
    "ruled off": "```csv\n" + delimited([ROWS[0], ["----", "---", "---"], *ROWS[1:]]) + "```",
    "heading twice": delimited([*ROWS[:2], ROWS[0], ROWS[2]]),
    "no headings": delimited(ROWS[1:]),
    "typed": f'NAME , Class, Badge\n Zoë Núñez , Warrior, \'{UID.lower()}\n "Park, Kim", -, n/a',
    "a form": "Time;What is your name?;Badge UID;Class (pick one);Notes\n"
    f'9:00;Zoë Núñez;{UID.replace(":", "")};fighter;"a, b, c, d,\ne, f, g"\n9:01;Park, Kim;;;',
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_people(form):
    assert read(FORMS[form]) == PEOPLE


@pytest.mark.parametrize(
    "text",
    [
        "Last Name,First_Name\nPark,Kim",
        "Student,Surname,Forename\n17,Park,Kim",
        "Name;Vorname\nPark;Kim",
        "Nombre;Apellidos\nKim;Park",
        "Prénom;NOM\nKim;Park",
        "Name,First name\nKim Park,Kim",
        "Full name,First,Last\nKim Park,Kimberly,Park",
    ],
)
def test_halves_of_a_name_are_joined(text):
    assert names(text) == ["Kim Park"]


@pytest.mark.parametrize("heading", ["", "Name\n", "Players\n", "Monday\nName\n"])
def test_a_bare_list_keeps_its_commas(heading):
    assert names(heading + "Ida\nPark, Kim\nStudent\n李雷") == [
        "Ida",
        "Park, Kim",
        "Student",
        "李雷",
    ]


@pytest.mark.parametrize(("code_page", "name"), [("cp1251", "Ольга"), ("cp932", "山田 花子")])
def test_another_code_page_can_be_named(code_page, name):
    assert names(f"name\n{name}".encode(code_page), encoding=code_page) == [name]


def test_another_sheet_can_be_chosen():
    assert names(xlsx(ROWS, [["Ida"], [7]]), sheet=2) == ["Ida", "7"]


def test_our_own_export_reads_back():
    typed = ["=Ida", "'Tis Kim", "007", "2Pac"]
    assert names(csv_bytes(["name"], [[it] for it in typed])) == typed


def test_a_badge_stored_as_a_number_is_never_trusted():
    """1234E004 and 0012340000 both become this."""
    (kim,) = read_roster(xlsx([[], ROWS[0], ["Kim", "thief", 12340000]]), CLASSES).people
    assert kim.row == 3
    assert "turned the badge into a number, '12340000'" in kim.fault


REFUSED = {
    "is empty": b"",
    "has 0 rows": b"name,class\n",
    "has 1001 rows": b"Kim\n" * 1001,
    "over 50,000 lines": b"\n" * 50_001,
    "No column of row 1 .'class,badge'": b"class,badge\nthief,\n",
    "No column of row 1 .'Kim Park,Bo Park'": b"Kim Park,Bo Park\nIda Berg,Al Berg\n",
    "has 5001 rows": b"Kim\n" * 5001,
    "Row 2 opens a quotation": b'name\n"Kim\nIda\n',
    "not xlsx, xls, ods or text": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0",
    "has a password": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    "damaged": xlsx(ROWS)[:-40],
    "not xlsx or ods": zipped("word/document.xml", "<a/>"),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_that_is_no_roster_is_refused_with_the_cause(cause):
    with pytest.raises(Invalid, match=cause):
        read(REFUSED[cause])


PIECES = ["name", "class", "badge", "first", "sep=", "thief", UID, "1E+9", *'",;\t\r\n é²٣\0']
PIECES += ["Total", "1. ", "- ", "To: ", "<a@b.cd>", "9:00", "id", "<table><tr><td>", " and "]


@st.composite
def damaged(draw):
    raw = bytearray(FORMS[draw(st.sampled_from(["xlsx", "xls", "ods"]))])
    raw[draw(st.integers(0, len(raw) - 1))] = draw(st.integers(0, 255))
    return bytes(raw)


@settings(max_examples=200)
@given(st.binary() | st.lists(st.sampled_from(PIECES)).map("".join).map(str.encode))
def test_any_file_is_read_or_refused(raw):
    with suppress(Invalid):
        assert all(it.name or it.fault for it in read_roster(raw, CLASSES).people)


@settings(max_examples=12, deadline=None)
@given(damaged())
def test_a_damaged_workbook_is_read_or_refused(raw):
    with suppress(Invalid):
        assert all(it.name or it.fault for it in read_roster(raw, CLASSES).people)


@given(
    st.lists(st.text("aé李 ,;|\t\"'", min_size=1).map(str.strip).filter(bool), min_size=1),
    st.sampled_from(",;\t"),
)
def test_any_names_survive_saving(listed, delimiter):
    rows = [["name", "class"], *([name, "thief"] for name in listed)]
    assert names(delimited(rows, delimiter=delimiter).encode("utf-8-sig")) == listed
