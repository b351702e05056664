"""All that is open to a student moderator. Whatever is not listed here must refuse them."""

import re

import pytest

from hub.web import auth
from tests.guards.walk import VARIABLE, open_stream, stream_names, whole_hub
from tests.support.bench import PASSWORD
from tests.support.phones import code_of
from tests.support.students import StudentPhone, appoint, invite

# Before adding one, be sure that it deletes nothing, and shows no password, code, bid or hand.
STUDENTS = """
    feedback.answer feedback.moderator_page feedback_api.answer feedback_api.approve
    feedback_api.link feedback_api.list_complaints feedback_api.note feedback_api.reject
    feedback_api.reject_many feedback_api.reopen

    patch_pages.draft_page patch_pages.hand_in patch_pages.patches_page patch_pages.take_back
    patches_api.add_change patches_api.drop_changes patches_api.list_drafts
    patches_api.list_patches patches_api.open_draft patches_api.preview_change
    patches_api.read_draft patches_api.retitle_draft patches_api.save_ruleset patches_api.templates
    builder.draw builder.put builder.try_out
    forecasts_api.cancel forecasts_api.read forecasts_api.start

    rulings_page.page rulings_api.list_live_duels rulings_api.make_ruling
    rulings_api.withdraw_rulings disputes.duel_page disputes.list_page duel_entry.amend_page
    duel_entry.preview duels_api.list_duels duels_api.list_held_duels corrections_api.amend_duel
    corrections_api.release_duel corrections_api.restore_duel corrections_api.revert_duel
    corrections_api.review_duel corrections_api.void_duel
"""
PUBLISHERS = """
    patches_api.load_ruleset patches_api.publish_draft patches_api.publish_patch
    patches_api.roll_back play_api.resume
"""
STREAMS = {"complaints", "patches", "draft", "rulings", "duels", "dispute", "pulse"}
PAGES = "/complaints /patches /drafts/1 /rulings /duels /duels/1 /duels/1/amend / /rules /play"


@pytest.fixture
def hub(tmp_path):
    with whole_hub(tmp_path) as hub:
        hub.post("game/start")
        yield hub


@pytest.fixture
def student(hub):
    """In a game that has one of everything."""
    hub.beat(hub.player("fighter", name="Bo"), hub.player("thief", name="Cy"))
    hub.post("complaints", {"text": "Thieves lose"})
    hub.post("drafts")
    hub.post("drafts/1/changes", {"template": "max-bid", "value": 4})
    hub.post("drafts")
    hub.post("drafts/2/discard")
    hub.patch("refill", resume=False)
    return appoint(hub, "Ana")


def guarded_routes(app):
    for rule in app.url_map.iter_rules():
        is_static = rule.endpoint.rpartition(".")[2] == "static"
        if not (is_static or auth.is_public(app.view_functions[rule.endpoint])):
            for method in rule.methods - {"HEAD", "OPTIONS"}:
                path = VARIABLE.sub(lambda it: (it[2] or "1").split(", ")[0], rule.rule)
                yield rule.endpoint, method, path


def let_through(hub, student):
    """The endpoints that do not refuse them for their role. A refusal must change nothing."""
    found = set()
    for endpoint, method, path in guarded_routes(hub.app):
        changes = hub.room.changes
        if method == "GET":
            reply = student.phone.get(path)
        else:  # With a body that says little, and on a draft that starts no forecast.
            reply = student.post(path.replace("1/forecast", "9/forecast"), amending=1)
        is_refused = reply.status_code in (401, 403) or "/sign-in" in (reply.location or "")
        assert not is_refused or hub.room.changes == changes
        found |= set() if is_refused else {endpoint}
    return found


def streams_let_through(hub, student):
    stranger = StudentPhone(hub)
    return {
        name.partition("/")[0]
        for name in stream_names(hub)
        if student.may_watch(name) and not stranger.may_watch(name)
    }


def test_a_student_gets_through_only_what_is_listed(hub, student):
    assert streams_let_through(hub, student) == STREAMS
    assert let_through(hub, student) == set(STUDENTS.split())


def test_leave_to_publish_opens_only_publishing(hub, student):
    hub.client.post("/students/1/publishing", json={"allowed": True})
    assert streams_let_through(hub, student) == STREAMS
    assert let_through(hub, student) == {*STUDENTS.split(), *PUBLISHERS.split()}


def test_nothing_is_open_once_the_role_is_taken_away(hub, student):
    hub.client.post("/students/1/dismiss")
    cookies = dict(student.phone.cookies)
    assert streams_let_through(hub, student) == set()
    for _endpoint, method, path in guarded_routes(hub.app):
        student.phone.cookies = dict(cookies)  # As a phone that will not forget.
        reply = student.phone.get(path) if method == "GET" else student.post(path)
        assert reply.status_code == 401, path


def test_a_route_or_stream_that_is_added_later_is_shut(hub, student):
    hub.app.view_functions["feedback.moderator_page"] = lambda: "secret"
    hub.context.view_makers["novelty"] = lambda rest: hub.context.live_views["patches"]
    assert student.phone.get("/complaints").json["code"] == "teacher_only"
    assert open_stream(hub, "novelty/1", student.phone._cookie).json["code"] == "teacher_only"


@pytest.mark.parametrize("may_publish", [False, True])
def test_their_pages_hold_no_secret_and_lead_to_no_refusal(hub, student, may_publish):
    hub.client.post("/students/1/publishing", json={"allowed": may_publish})
    secrets = [
        PASSWORD,
        invite(hub, "Di"),
        *(code_of(hub, it) for it in hub.room.people.here.values()),
    ]
    allowed = STUDENTS.split() + (PUBLISHERS.split() if may_publish else [])
    shown = [student.get(path) for path in PAGES.split()]
    assert {it.status_code for it in shown} == {200}
    drawn = [student.watch(it)().values() for it in ("patches", "draft/1", "dispute/1")]
    markup = "".join([*(it.text for it in shown), *(part for it in drawn for part in it)])
    assert [it for it in secrets if it in markup] == []
    assert ("data-publish" in markup) == may_publish
    routes = hub.app.url_map.bind("")
    for kind, path in set(re.findall(r'(<a [^>]*href|data-post|formaction)="(/[^"?#]*)', markup)):
        endpoint, _values = routes.match(path, "GET" if kind.startswith("<a") else "POST")
        assert endpoint in allowed or auth.is_public(hub.app.view_functions[endpoint]), path
