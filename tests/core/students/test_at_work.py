"""A student moderator at work."""

from functools import partial

import pytest

from tests.support.phones import Phone, begin, words
from tests.support.students import appoint

RED = {"a": {"red": 1}, "b": {"red": 5}}


@pytest.fixture
def ana(hub):
    return appoint(hub, "Ana")


def draft(student):
    student.post("/api/v1/drafts", title="Smaller bids")
    student.post("/api/v1/drafts/1/changes", template="max-bid", value=4)


def allow(hub, allowed=True):
    hub.client.post("/students/1/publishing", json={"allowed": allowed})


def test_a_finished_draft_waits_on_the_console_until_it_is_published(hub, ana):
    draft(ana)
    hub.post("drafts", {"title": "Newer"})
    assert ana.post("/api/v1/drafts/1/publish").json["code"] == "may_not_publish"
    assert "handed in" not in hub.client.get("/console").text
    assert ana.post("/drafts/1/hand-in", revision=1).status_code == 200
    assert "Ana has handed in a draft: Smaller bids" in words(hub.client.get("/console").text)
    listed = words(hub.client.get("/patches").text)
    assert listed.index("Handed in by Ana") < listed.index("Newer")
    hub.post("drafts/1/publish")
    assert "handed in" not in hub.client.get("/console").text


@pytest.mark.parametrize("path", ["/drafts/1/take-back", "/api/v1/drafts/1/changes"])
def test_a_draft_that_is_edited_or_taken_back_is_no_longer_finished(hub, ana, path):
    draft(ana)
    ana.post("/drafts/1/hand-in", revision=1)
    assert ana.post(path, template="refill").status_code == 200
    assert "handed in" not in hub.client.get("/console").text


def test_a_draft_that_is_empty_or_unread_cannot_be_handed_in(hub, ana):
    draft(ana)
    ana.post("/api/v1/drafts")
    assert "just changed" in ana.post("/drafts/1/hand-in", revision=0).json["error"]
    assert ana.post("/drafts/2/hand-in", revision=0).json["code"] == "empty_patch"


def test_one_who_may_publish_resumes_after_a_patch_but_not_after_the_teachers_pause(hub, ana):
    draft(ana)
    allow(hub)
    assert ana.post("/api/v1/drafts/1/publish").status_code == 201
    assert ana.post("/api/v1/game/resume").json["phase"] == "running"
    hub.post("game/pause")
    assert ana.post("/api/v1/rulesets/0/restore").status_code == 201
    assert ana.post("/api/v1/game/resume").json["code"] == "teacher_only"
    assert "Resume play" not in ana.get("/patches").text
    allow(hub, False)
    assert ana.post("/api/v1/rulesets/1/restore").json["code"] == "may_not_publish"


@pytest.mark.parametrize("known_by", ["name", "phone"])
def test_a_student_rules_on_every_duel_but_their_own(hub, known_by):
    own, bo, cy = (hub.player("fighter", name=it) for it in ("Ana", "Bo", "Cy"))
    ana = appoint(hub, "ana") if known_by == "name" else appoint(hub, "Ms Quill", own)
    hub.beat(bo, own)
    hub.beat(bo, cy)
    assert ana.post("/api/v1/duels/1/void").json["code"] == "own_duel"
    into = ana.post("/api/v1/duels/2/amend", a=bo.id, b=own.id, rounds=[RED])
    assert into.json["code"] == "own_duel"
    assert ana.post("/api/v1/duels/2/amend", a=bo.id, b=cy.id, rounds=[RED]).status_code == 200
    assert ana.post("/enter-duel/preview").json["code"] == "teacher_only"

    hub.table("t1").seat(own, bo)
    ruling = {"table": "t1", "number": hub.get("duels/live")[0]["number"], "round": 1, "a": 3}
    assert ana.post("/api/v1/rulings", **ruling).json["code"] == "own_duel"
    assert appoint(hub, "Di").post("/api/v1/rulings", **ruling).status_code == 200


@pytest.mark.parametrize("chips", ["real", "virtual"])
def test_nothing_that_a_student_can_read_changes_with_a_hidden_bid(new_hub, chips):
    """Real chips at a table, and virtual ones by phone."""
    hub = new_hub
    hub.post("game/settings", {"chips": chips})
    hub.post("game/start")
    own, bo, cy = (hub.player("fighter", name=it) for it in ("Ana", "Bo", "Cy"))
    ana, sides = appoint(hub, "Ana", own), {"a": [bo.id], "b": [cy.id]}
    hub.post("duels", {"a": bo.id, "b": cy.id, "rounds": [{"a": {"red": 2}, "b": {"red": 1}}]})
    draft(ana)
    if chips == "real":
        table = hub.table()
        table.seat(own, bo)
        bid = partial(table.put, "b", *hub.chips(red=3))
    else:
        begin(ana.phone, opponent := Phone(hub, bo))
        bid = partial(opponent.do, "bid", red=3)

    def seen():
        routes = ("/api/v1/duels/live", "/api/v1/duels", "/api/v1/duels/held", "/drafts/1/tryout")
        streams = ("rulings", "duels/all/0/0", "dispute/1", "patches", "draft/1", "complaints")
        rounds = [{"a": {"red": 3}, "b": {"red": 1}}]
        preview = ana.post("/enter-duel/preview", amending=1, sides=sides, rounds=rounds)
        read = [ana.phone.get(it).text for it in routes]
        return [preview.json["parts"], *read, *(ana.watch(it)() for it in streams)]

    before = seen()
    bid()
    assert len(hub.get("duels/live")) == 1
    assert seen() == before


def test_the_log_names_who_did_what(hub, ana):
    hub.post("complaints", {"text": "Thieves lose"})
    ana.post("/api/v1/complaints/1/reject")
    draft(ana)
    ana.post("/drafts/1/hand-in", revision=1)
    allow(hub)
    hub.client.post("/students/1/dismiss")
    log = words(hub.client.get("/log?by=moderators").text)
    log = log.replace("\u2068", "").replace("\u2069", "")
    for said in (
        "A moderator invited Ana to be a student moderator.",
        "Student moderator Ana marked complaint 1 as rejected.",
        "Student moderator Ana handed in draft 1.",
        "A moderator allowed Ana to publish.",
        "A moderator ended the role of student moderator Ana.",
    ):
        assert said in log
