"""What a moderator tells the room: where it shows, and for how long."""

import pytest

from hub.games.rulecraft.projector.feed import Reporter
from tests.support.phones import Phone
from tests.support.screens import streamed, words
from tests.support.triggers import publish, trigger


def announce(hub, text):
    return hub.post("announcements", {"text": text})


def projected(hub):
    return words(streamed(hub, "projector")["scene"], "announcements")


def test_it_reaches_every_screen_as_text_with_no_freeze_and_then_goes(hub, ana):
    phone, reporter = Phone(hub, ana), Reporter(hub.room)
    assert announce(hub, " <b>Five</b>\n minutes ") == {"id": 1, "text": "<b>Five</b> minutes"}
    said = "<b>Five</b> minutes"
    assert projected(hub) == phone.sees("announced") == said
    assert words(streamed(hub, "hub")["announced"]) == said
    assert [(it.kind, it.text) for it in reporter.catch_up()] == [("announcement", said)]
    assert [*reporter.catch_up()] == []
    assert hub.get("game")["phase"] == "running"
    assert "announced: “" in hub.client.get("/log").text
    hub.wait(41)
    assert projected(hub) == phone.sees("announced") == ""


def test_it_stays_while_the_clock_stands_until_it_is_taken_down(new_hub):
    hub = new_hub
    announce(hub, "Join the Wi-Fi")
    hub.wait(300)
    assert projected(hub) == "Join the Wi-Fi"
    hub.post("announcements/take-down")
    before = hub.room.history(1)
    hub.post("announcements/take-down")
    assert (projected(hub), hub.room.history(1)) == ("", before)


def test_it_shows_in_every_scene_and_the_bell_takes_it_down(hub):
    announce(hub, "Hush")
    announce(hub, "Hush")
    hub.post("game/pause")
    assert projected(hub) == "Hush"
    hub.patch("max-bid", resume=False)
    assert projected(hub) == "Hush"
    hub.post("game/end")
    assert projected(hub) == ""
    announce(hub, "Chips back, please")
    assert projected(hub) == "Chips back, please"


def test_triggers_share_the_band_and_push_no_moderators_out(hub, ana, bo):
    publish(hub, trigger("Cheer", "win", {"announce": "A win"}))
    announce(hub, "Listen")
    for _ in range(6):
        hub.beat(ana, bo)
    assert projected(hub) == " ".join(["Listen", *["Ana: A win"] * 5])
    phone = Phone(hub, bo)
    assert (phone.sees("announced"), phone.sees("announced-by-rules")[:10]) == (
        "Listen",
        "Ana: A win",
    )


@pytest.mark.parametrize("body", [{}, {"text": " "}, {"text": "x" * 201}, {"text": 7}])
def test_bad_text_is_refused(hub, body):
    assert hub.refusal("announcements", body)[0] == 422
    assert projected(hub) == ""


def test_only_a_moderator_may_and_a_repeat_counts_once(hub):
    route, body = "/api/v1/announcements", {"text": "Hello"}
    assert hub.app.test_client().post(route, json=body).status_code in (400, 401)
    for _ in range(2):
        assert hub.client.post(route, json=body, headers={"Idempotency-Key": "k"}).json["id"] == 1


def test_it_reaches_a_phone_that_is_complaining(hub):
    hub.post("announcements", {"text": "Five minutes"})
    assert "Five minutes" in hub.app.test_client().get("/feedback").text
