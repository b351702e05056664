"""Giving the student moderator's role, and taking it away."""

import io
import re
import sqlite3
import zipfile
from contextlib import closing

import pytest

from hub.core.admission import gate
from hub.core.log.backups import COPIED_AT
from hub.core.students import codes
from hub.core.students.state import MAX_STUDENTS
from hub.errors import NotFound, NotNow
from hub.web import roles
from hub.web.context import changing
from tests.core.admission.visitors import FRONT, Visitor
from tests.support.bench import Bench
from tests.support.phones import words
from tests.support.students import StudentPhone, appoint, invite, shown_code


def moderates(student):
    return student.get("/complaints").status_code == 200


def test_a_code_is_used_by_a_tap_and_only_once(hub):
    code, ana, onlooker = invite(hub, "Ana"), StudentPhone(hub), StudentPhone(hub)
    assert "Are you Ana?" in words(ana.get(code).text)
    assert not moderates(ana)
    assert ana.post(code).location == "/complaints"
    assert ana.post(code).location == "/complaints"
    assert onlooker.post(code).json["code"] == "no_such_invitation"
    assert (moderates(ana), moderates(onlooker), shown_code(hub)) == (True, False, None)


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda hub: hub.client.post("/students/1/dismiss"),
        lambda hub: hub.client.post("/students/1/code"),
        lambda hub: hub.wait(codes.VALID_S + 1),
        lambda hub: (hub.post("game/end"), hub.post("games"), invite(hub, "Bo")),
    ],
    ids=["withdrawn", "replaced", "too old", "of the last game"],
)
def test_a_code_that_has_lapsed_admits_nobody(hub, meanwhile):
    code, ana = invite(hub, "Ana"), StudentPhone(hub)
    meanwhile(hub)
    assert ana.post(code).status_code == 404
    assert not moderates(ana)


def test_the_teacher_may_go_on_to_the_next_student_before_the_last_has_tapped(hub):
    first, second = invite(hub, "Ana"), invite(hub, "Bo")
    assert [StudentPhone(hub).post(it).status_code for it in (first, second)] == [303, 303]


def test_the_teacher_who_opens_the_code_does_not_use_it_up(hub):
    code = invite(hub, "Ana")
    assert hub.client.post(code).json["code"] == "already_moderator"
    assert StudentPhone(hub).post(code).status_code == 303


def test_the_role_is_taken_from_one_student_for_good_through_restarts(tmp_path):
    hub = Bench(tmp_path / "log.db")
    code, ana, bo = invite(hub, "Ana"), StudentPhone(hub), appoint(hub, "Bo")
    ana.post(code)
    hub.client.post("/students/2/publishing", json={"allowed": True})
    hub.restart()
    assert moderates(ana)
    kept = dict(ana.phone.cookies)
    hub.client.post("/students/1/dismiss")
    assert "You are no longer a student moderator." in ana.get("/patches").text
    assert ana.get("/patches").location.startswith("/sign-in")
    hub.restart()
    invite(hub, "Ana")
    ana.phone.cookies = kept
    assert ana.post(code).status_code == 404
    assert (moderates(ana), moderates(bo)) == (False, True)
    assert "Load a saved file" in bo.get("/patches").text
    hub.log.close()
    assert bo.phone.cookies[roles.COOKIE].encode() not in (tmp_path / "log.db").read_bytes()


def test_a_backup_that_is_put_back_brings_no_role_back(tmp_path):
    hub = Bench(tmp_path / "log.db")
    ana = appoint(hub, "Ana")
    with closing(sqlite3.connect(hub.path)) as db, db:
        db.execute("INSERT INTO counters VALUES (?, 1700000000)", (COPIED_AT,))
    hub.restart()
    assert not moderates(ana)
    hub.log.close()


def test_a_change_of_password_signs_students_out_too(tmp_path, monkeypatch):
    hub = Bench(tmp_path / "log.db")
    ana = appoint(hub, "Ana")
    monkeypatch.setattr("tests.support.bench.PASSWORD", "another-secret")
    hub.restart()
    assert not moderates(ana)
    hub.log.close()


def test_a_new_game_has_no_student_moderators(hub):
    ana = appoint(hub, "Ana")
    hub.post("game/end")
    hub.post("games")
    appoint(hub, "Bo")
    assert not moderates(ana)


@pytest.mark.parametrize("step", ["dismiss", "publishing"])
def test_an_open_page_is_sent_nothing_more_once_the_role_has_changed(hub, step):
    ana, bo = (appoint(hub, name).watch("complaints") for name in ("Ana", "Bo"))
    assert ana() == bo()
    hub.client.post(f"/students/1/{step}", json={"allowed": True})
    hub.post("complaints", {"text": "Said afterwards"})
    assert "Said afterwards" in bo()["approved"]
    with pytest.raises(NotFound):
        ana()


def test_a_request_that_was_waiting_its_turn_is_refused_too(hub):
    ana = appoint(hub, "Ana")
    with hub.app.test_request_context(headers=ana.phone._cookie):
        assert roles.recognise()
        with hub.room.changing("moderator"):
            hub.room.record(roles.StudentDismissed(1))
        with pytest.raises(NotNow, match="changed your role"), changing():
            pass


def test_a_student_who_signs_out_leaves_the_list_and_stays_a_player(hub):
    ana = appoint(hub, "Ana", hub.player("thief", name="Ana Quill"))
    assert "Ana Quill" in ana.get("/play").text
    ana.post("/sign-out")
    assert not moderates(ana)
    assert not hub.room.students.present
    assert "Ana Quill" in ana.get("/play").text


def test_a_bad_name_is_refused_and_any_other_stays_text(hub):
    def refusal(name):
        return hub.client.post("/students", json={"name": name}).json.get("code")

    assert [refusal(it) for it in (" ", "x" * 61, "<i>Ana", "<I>ana")] == [
        *("wrong_text_length", "wrong_text_length", None, "student_listed")
    ]
    pages = hub.client.get("/students"), hub.client.get("/log")
    for page in (*pages, StudentPhone(hub).get(shown_code(hub))):
        assert "&lt;i&gt;Ana" in page.text
        assert "<i>Ana" not in page.text
    assert [refusal(str(it)) for it in range(MAX_STUDENTS)][-2:] == [None, "too_many_students"]


def test_the_support_bundle_names_no_student(hub):
    appoint(hub, "Zephyrine").post("/api/v1/drafts")
    with hub.room.changing("hub"):
        hub.room.alert("Zephyrine was here")
    bundle = zipfile.ZipFile(io.BytesIO(hub.client.get("/console/support.zip").data))
    assert not any(b"Zephyrine" in bundle.read(it) for it in bundle.namelist())


def test_at_a_public_address_the_code_is_enough_and_the_role_outlasts_the_join_code():
    hub = Bench(front=FRONT)
    invite(hub, "Ana")
    ana = Visitor(hub)
    link = re.search(r'href="([^"]+/students/accept/[^"]+)"', hub.client.get("/students").text)[1]
    assert ana.scan(link).status_code == 200
    assert ana.submit(shown_code(hub)).status_code == 303
    assert ana.client.get_cookie(roles.COOKIE).secure
    ana.client.delete_cookie(gate.COOKIE)
    assert ana.get("/api/v1/complaints").status_code == 200
    hub.client.post("/students/1/dismiss")
    assert ana.get("/api/v1/standings").status_code == 401
