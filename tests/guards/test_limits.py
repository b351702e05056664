"""The limits in docs/reference/security.md that no other file tests."""

import json

import pytest

from hub.core.people.commands import expect
from hub.games.rulecraft.check_in import commands as check_in
from hub.games.rulecraft.feedback.complaints import ComplaintUpvoted
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.poll.events import PollAnswered
from tests.guards.walk import Browser
from tests.support.bench import new_uid
from tests.support.phones import Phone


def test_a_message_may_have_32768_bytes(hub):
    table = hub.table()
    for size, bad in ((32_768, 0), (32_769, 1)):
        reading = json.dumps(table.next_reading("a", passed=[])).encode()
        table.publish("reading", reading.ljust(size))
        assert (table.acked, table.health["bad_messages"]) == (table.seq, bad)
    assert "over the limit of 32768" in table.health["last_fault"]


def test_a_reading_may_have_256_tags(hub):
    table = hub.table()
    for tags, bad in ((256, 0), (257, 1)):
        table.read("a", present=[new_uid() for _ in range(tags)])
        assert (table.acked, table.health["bad_messages"]) == (table.seq, bad)
    assert "at most 256" in table.health["last_fault"]


def test_the_501st_table_is_ignored_and_said_so_once(hub, caplog):
    first, *_ = [hub.table(f"t{n}") for n in range(502)]
    assert len(hub.get("tables")) == 500
    assert caplog.text.count("500 tables and ignores more") == 1
    first.read("a", passed=[])
    assert first.acked == 2


def test_a_stranger_may_send_64_kb_and_a_moderator_2_mb(hub):
    browser = Browser(hub)

    def send(size):
        data = b'{"text": "Too slow"}'.ljust(size)
        headers = {"X-CSRFToken": browser.token}
        return browser.client.post("/api/v1/feedback", data=data, headers=headers)

    assert send(64_000).status_code == 201
    refused = send(64_001)
    assert (refused.status_code, "under 64 kB" in refused.json["error"]) == (413, True)
    browser.sign_in()
    assert send(2_000_000).status_code == 200
    refused = send(2_000_001)
    assert (refused.status_code, "under 2 MB" in refused.json["error"]) == (413, True)


@pytest.mark.parametrize(
    ("route", "body", "most"),
    [
        ("players", lambda text: {"name": text, "class": "thief"}, 60),
        ("feedback", lambda text: {"text": text}, 200),
        ("drafts", lambda text: {"title": text}, 120),
        ("drafts/1/changes", lambda text: {"template": "house-rule", "text": text}, 300),
        ("drafts/1/changes", lambda text: {"template": "new-class", "name": text}, 20),
    ],
)
def test_typed_text_has_a_length(hub, route, body, most):
    hub.post("drafts")
    status, error = hub.refusal(route, body("李" * (most + 1)))
    assert (status, f"1 to {most}" in error) == (422, True)
    hub.post(route, body("李" * most))


def test_phones_stop_joining_at_1000_players_but_for_the_roster_and_the_desk(hub):
    def join(name):
        return Phone(hub).submit("join", name=name, **{"class": "thief"})

    with hub.room.changing("test"):
        for n in range(999):
            hub.room.record(check_in.add_player(hub.room[Game], f"Player {n}", "thief"))
        hub.room.record(expect(hub.room.people, "Kim"))
    assert join("Last").status_code == 303
    assert "1000 players already; ask a moderator" in join("Late").text
    assert join("Kim").status_code == 303
    hub.post("players", {"name": "Late", "class": "thief"})


def test_the_poll_and_a_complaint_take_5000_devices(hub):
    def answer(browser, mood):
        headers = {"X-CSRFToken": browser.token}
        return browser.client.post("/poll", json={"mood": mood}, headers=headers).status_code

    def vote(browser):
        return browser.submit("/api/v1/feedback/1/upvote").status_code

    hub.post("complaints", {"text": "Too slow"})
    hub.post("complaints/1/approve")
    with hub.room.changing("test"):
        for n in range(4999):
            hub.room.record(PollAnswered(str(n), 3))
            hub.room.record(ComplaintUpvoted(1, str(n)))
    last, late = Browser(hub), Browser(hub)
    assert [answer(last, 5), answer(late, 5), answer(last, 4)] == [200, 409, 200]
    assert [vote(last), vote(late), vote(last)] == [200, 409, 200]


def test_50_card_games_may_be_open(hub):
    for _ in range(50):
        hub.post("wiki/games")
    assert hub.refusal("wiki/games") == (409, "50 card games are open; call one off first.")
