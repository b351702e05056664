import io
import re

import pytest
import segno

from hub import ports
from hub.games.rulecraft.feedback.api import COMPLAINTS, VOTES
from hub.games.rulecraft.feedback.commands import MAX_WAITING
from hub.games.rulecraft.game import Game


class Phone:
    """A browser with no account, which has opened the feedback page."""

    def __init__(self, hub, address="10.0.0.1"):
        self.client = hub.app.test_client()
        self.client.environ_base["REMOTE_ADDR"] = address
        page = self.client.get("/feedback").text
        self.headers = {"X-CSRFToken": re.search(r'csrf-token" content="([^"]+)', page)[1]}

    def send(self, text):
        return self.client.post("/api/v1/feedback", json={"text": text}, headers=self.headers)

    def upvote(self, number):
        return self.client.post(f"/api/v1/feedback/{number}/upvote", headers=self.headers)

    @property
    def sees(self):
        return self.client.get("/api/v1/feedback").json


def streamed(hub, public):
    views = [it for it in hub.app.extensions["hub"].live_views.values() if it.public == public]
    with hub.app.test_request_context():
        return str([view.render() for view in views])


def all_that_shows(hub, phone):
    paths = ("/", "/feedback", "/feedback/own", "/api/v1/feedback", "/api/v1/rules")
    return streamed(hub, public=True) + "".join(phone.client.get(it).text for it in paths)


def test_only_an_approved_complaint_reaches_the_room(hub):
    sender, other = Phone(hub), Phone(hub)
    assert sender.send(" Thieves\n stink ").json["status"] == "waiting"
    hub.patch("refill")
    hub.post("complaints/1/link", {"patch": 1})
    assert "Thieves stink" not in all_that_shows(hub, other)
    for verdict, status in (("approve", "approved"), ("reject", "rejected"), ("reopen", "waiting")):
        hub.post(f"complaints/1/{verdict}")
        assert ("Thieves stink" in all_that_shows(hub, other)) == (status == "approved")
        assert [it["status"] for it in sender.sees["mine"]] == [status]
    assert (other.upvote(1).status_code, other.upvote(1).json) == (404, other.upvote(2).json)


def test_no_view_shows_a_device_and_text_stays_text(hub):
    phone = Phone(hub)
    replies = phone.send("<b>Unfair</b>").text + str(hub.post("complaints/1/approve"))
    replies += phone.upvote(1).text + str(hub.get("complaints")) + streamed(hub, public=False)
    assert hub.room[Game].complaints[1].sender.key not in replies + all_that_shows(hub, phone)
    for page in (phone.client.get("/feedback").text, hub.client.get("/complaints").text):
        assert "&lt;b&gt;Unfair" in page
        assert "<b>Unfair" not in page


def test_a_phone_votes_once_and_votes_order_the_board(hub):
    for text in ("First", "Second"):
        hub.post("complaints", {"text": text})
    one, other = Phone(hub), Phone(hub)
    assert [it.upvote(2).json["votes"] for it in (one, one, other)] == [1, 1, 2]
    assert one.sees["voted"] == [2]
    hub.restart()
    board = Phone(hub).sees["approved"]
    assert [(it["text"], it["votes"]) for it in board] == [("Second", 2), ("First", 0)]


def test_a_phone_is_told_how_long_to_wait(hub):
    phone = Phone(hub)
    for text in ("", "x" * 201, "a\x00"):
        assert phone.send(text).status_code == 422
    assert [phone.send(text).status_code for text in "aabc"] == [201, 200, 201, 201]
    hub.wait(100)
    refused = phone.send("d")
    assert refused.status_code == 429
    assert "from this phone already; try again in 20 seconds" in refused.json["error"]
    hub.wait(20)
    assert phone.send("d").json["id"] == 4


def test_a_class_shares_an_address_but_new_cookies_run_out(hub):
    assert {Phone(hub).send("Hi").status_code for _ in range(COMPLAINTS.per_address)} == {201}
    refused = Phone(hub).send("Hi")
    assert (refused.status_code, "this network" in refused.json["error"]) == (429, True)
    assert Phone(hub, "10.0.0.2").send("Hi").status_code == 201


def test_votes_are_limited_too(hub):
    phone = Phone(hub)
    ids = [hub.post("complaints", {"text": "No"})["id"] for _ in range(VOTES.per_device + 1)]
    assert [phone.upvote(it).status_code for it in ids] == [200] * VOTES.per_device + [429]


def test_the_queue_is_capped_until_a_moderator_clears_it(hub):
    phone = Phone(hub)
    for number in range(MAX_WAITING):
        hub.now += COMPLAINTS.seconds
        phone.send(f"Number {number}")
    assert "200 complaints are waiting" in phone.send("More").json["error"]
    assert hub.refusal("complaints/reject", {"ids": [1, 999]})[0] == 404
    assert Phone(hub).send("More").status_code == 429
    hub.post("complaints/reject", {"ids": [1, 2]})
    assert phone.send("More").status_code == 201


def test_answering_leads_from_complaint_to_patch(hub):
    phone = Phone(hub)
    phone.send("Thieves are weak")
    hub.post("complaints", {"text": "Blues are useless"})
    for _double_tap in range(2):
        assert hub.client.post("/complaints/1/answer").location == "/drafts/1"
    assert hub.client.post("/complaints/2/answer", data={"draft": 1}).location == "/drafts/1"
    hub.post("drafts/1/changes", {"template": "thief-blues"})
    assert [it["id"] for it in hub.post("drafts/1/publish")["answers"]] == [1, 2]
    assert "Answered by patch 1" in phone.client.get("/feedback/own").text
    assert hub.post("complaints/1/link", {})["patch"] is None
    assert hub.post("complaints/1/link", {"draft": 1})["patch"] == 1


def test_a_discarded_draft_answers_nothing(hub):
    hub.post("complaints", {"text": "Too slow"})
    hub.post("complaints/1/answer")
    hub.post("drafts/1/discard")
    assert hub.get("complaints")[0]["draft"] is None
    assert hub.refusal("complaints/1/link", {"draft": 1})[0] == 409
    assert hub.post("complaints/1/answer")["draft"] == 2


@pytest.mark.parametrize(
    ("link", "status"),
    [
        ({"draft": 9}, 404),
        ({"patch": 9}, 404),
        ({"patch": 0}, 422),
        ({"draft": 1, "patch": 1}, 422),
        ({"pacth": 1}, 422),
    ],
)
def test_a_bad_link_is_refused(hub, link, status):
    hub.post("complaints", {"text": "Too slow"})
    assert hub.refusal("complaints/1/link", link)[0] == status


@pytest.mark.parametrize(("used", "shown"), [("localhost", "10.0.0.5"), ("10.1.0.5", "10.1.0.5")])
def test_the_qr_code_holds_an_address_that_phones_can_reach(hub, monkeypatch, used, shown):
    monkeypatch.setattr(ports, "room_addresses", lambda _: ["10.0.0.5", "10.1.0.5"])
    address, wanted = f"http://{shown}:8000/feedback", io.BytesIO()
    segno.make_qr(address).save(wanted, kind="svg", light="white", omitsize=True)
    assert address in hub.client.get(f"http://{used}:8000/complaints").text
    assert hub.client.get(f"http://{used}:8000/feedback/qr.svg").data == wanted.getvalue()


@pytest.mark.parametrize(
    ("first", "route", "body", "told"),
    [
        ("approve", "1/reject", {"version": 0}, "approved “Unfair”"),
        ("approve", "reject", {"ids": [1], "versions": {"1": 0}}, "approved “Unfair”"),
        ("reject", "1/approve", {"version": 0}, "rejected “Unfair”"),
        ("reject", "1/answer", {"version": 0}, "rejected “Unfair”"),
        ("answer", "1/link", {"version": 1}, "answered “Unfair”"),
        ("answer", "1/reopen", {"version": 1}, "answered “Unfair”"),
    ],
)
def test_the_later_of_two_moderators_is_told(hub, first, route, body, told):
    Phone(hub).send("Unfair")
    judged = hub.post(f"complaints/1/{first}", {"version": 0})
    status, sentence = hub.refusal(f"complaints/{route}", body)
    assert (status, told in sentence, hub.get("complaints")) == (409, True, [judged])
    assert hub.post(f"complaints/1/{first}", {"version": 0})["status"] == judged["status"]


def test_every_verdict_on_the_page_names_its_version(hub):
    for number in range(7):
        Phone(hub).send(f"Number {number}")
    hub.patch("refill")
    for route in ("1/approve", "2/reject", "3/answer"):
        hub.post(f"complaints/{route}")
    page = hub.client.get("/complaints").text
    buttons = re.findall(r'<button[^>]*="(?:/api/v1)?/complaints/[^>]*>', page)
    assert len(buttons) > 20
    assert [it for it in buttons if "version" not in it] == []
