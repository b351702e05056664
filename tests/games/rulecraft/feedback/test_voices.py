"""A complaint, a vote and an answer to the poll are a person's, or else a lasting guest's."""

import re

import pytest

from hub.games.rulecraft.game import Game
from tests.support import bench, phones
from tests.support.phones import code_of, words


class Phone(phones.Phone):
    def tell(self, path, **body):
        reply = self._open(path, method="POST", json=body, headers={"X-CSRFToken": self.token})
        assert reply.status_code in (200, 201), reply.json

    def speak(self, mood=5):
        self.tell("/api/v1/feedback", text="Too slow")
        self.tell("/api/v1/feedback/1/upvote")
        self.tell("/poll", mood=mood)

    def reopen(self):
        """Closing a browser loses its session."""
        del self.cookies["rulecraft"]
        self.token = re.search(r'csrf-token" content="([^"]+)', self.get("/feedback").text)[1]

    @property
    def own(self):
        board = self.get("/api/v1/feedback").json
        return [it["id"] for it in board["mine"]], board["voted"]


@pytest.fixture(autouse=True)
def on_the_board(hub):
    hub.post("complaints", {"text": "Too loud"})


def counted(hub):
    return hub.get("complaints")[0]["votes"], sorted(hub.room[Game].poll.counts.elements())


@pytest.mark.parametrize("joined", [False, True])
def test_they_outlast_the_browser_and_a_new_password(hub, ana, joined, monkeypatch):
    phone = Phone(hub, ana if joined else None)
    phone.speak()
    monkeypatch.setattr(bench, "PASSWORD", "another-secret")
    hub.restart()
    phone.reopen()
    assert phone.own == ([2], [1])
    assert 'aria-pressed="true"' in phone.get("/poll").text
    phone.speak(mood=2)
    assert counted(hub) == (1, [2])


def test_two_phones_of_one_person_count_once(hub, ana):
    one, other = Phone(hub, ana), Phone(hub, ana)
    one.speak()
    assert other.own == ([2], [1])
    other.speak(mood=2)
    assert (counted(hub), len(hub.get("complaints"))) == ((1, [2]), 2)


def test_a_guest_who_joins_brings_theirs_along(hub, ana):
    own, guest = Phone(hub, ana), Phone(hub)
    own.tell("/api/v1/feedback/1/upvote")
    guest.speak()
    assert counted(hub) == (2, [5])
    guest.submit("code", code=code_of(hub, ana))
    hub.restart()
    assert (counted(hub), own.own, guest.own) == ((1, [5]), ([2], [1]), ([2], [1]))
    guest.tell("/poll", mood=2)
    assert counted(hub) == (1, [2])


def test_a_merge_leaves_one_vote_and_its_undo_two(hub, ana, bo):
    one, other = Phone(hub, ana), Phone(hub, bo)
    one.speak()
    other.speak(mood=2)
    hub.post("players/2/merge", {"into": 1})
    assert (counted(hub), other.own) == ((1, [2, 5]), ([3, 2], [1]))
    hub.post("players/2/unmerge")
    assert (counted(hub), other.own) == ((2, [2, 5]), ([3], [1]))


def test_the_next_person_on_a_shared_phone_sees_nothing_of_the_last(hub, ana, bo):
    phone = Phone(hub)
    phone.speak()
    phone.submit("code", code=code_of(hub, ana))
    phone.submit("forget")
    assert phone.own == ([], [])
    phone.submit("code", code=code_of(hub, bo))
    assert phone.own == ([], [])
    assert 'aria-pressed="true"' not in phone.get("/poll").text
    phone.tell("/poll", mood=2)
    assert counted(hub)[1] == [2, 5]


def test_a_client_that_keeps_only_the_session_cookie_is_still_one_phone(hub):
    phone = Phone(hub)
    for _ in "12":
        phone.tell("/api/v1/feedback/1/upvote")
        del phone.cookies["rulecraft-cards"]
    assert counted(hub)[0] == 1


def test_the_log_cannot_tie_an_answer_to_a_person(hub, ana, tmp_path):
    phone = Phone(hub, ana)
    phone.speak()
    answer, *others = (it.event for it in hub.room.history(100).values())
    assert vars(answer) == {"device": answer.device, "mood": 5}
    assert answer.device not in str(others)
    secret = phone.cookies["rulecraft-cards"].encode()
    stored = b"".join(it.read_bytes() for it in tmp_path.rglob("*") if it.is_file())
    assert answer.device.encode() in stored
    assert secret not in stored
    # The hub's own keys and the person's id are not enough to find it again.
    hub.restart()
    assert 'aria-pressed="true"' not in Phone(hub, ana).get("/poll").text
    assert 'aria-pressed="true"' in phone.get("/poll").text


def test_nothing_says_who_spoke(hub, ana):
    phone = Phone(hub, ana)
    log = words(hub.client.get("/log").text)
    phone.speak()
    assert words(hub.client.get("/log").text).count("Ana") == log.count("Ana")
    hub.post("complaints/2/approve")
    hub.post("game/end")
    story = hub.get("games/1/export.json")["debrief"]
    shown = str([hub.get("complaints"), story["complaints"], story["poll"]])
    assert not re.search("Ana|person|player|device|[0-9a-f]{32}", shown)
    assert "Ana" not in hub.client.get("/complaints").text
