"""The Log page: who did what."""

import re
from dataclasses import dataclass

from hub.core.log.log import Entry
from hub.games.rulecraft.activity.sentences import sentence
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.phones.events import ChallengeBid, ChallengeMade
from hub.games.rulecraft.rules.chips import Hand
from tests.games.rulecraft.desk.test_desk_pages import words
from tests.support import phones
from tests.support.bench import PASSWORD


def log(hub, query=""):
    lines = re.findall(r"</time>(.*?)</li>", hub.client.get(f"/log{query}").text)
    return [words(it) for it in lines]


def signed_in(hub, name):
    browser = hub.app.test_client()
    token = re.search(r'name="csrf_token" value="(.*?)"', browser.get("/sign-in").text)[1]
    reply = browser.post("/sign-in", data={"password": PASSWORD, "name": name, "csrf_token": token})
    assert reply.location == "/console"
    browser.environ_base["HTTP_X_CSRFTOKEN"] = token
    return browser


def test_the_log_says_who_did_what_newest_first(hub, ana, bo):
    hub.table().play(ana, bo, {"red": 2}, {"blue": 1})
    kim = signed_in(hub, "Kim")
    kim.post("/api/v1/duels/1/void")
    kim.post("/api/v1/players/2/awards", json={"chips": -1, "levels": 2, "note": "<b>Song"})
    hub.post("players/2/hand-over", {"stickers": 2})
    assert log(hub)[:4] == [
        "A moderator handed 2 stickers to Bo.",
        "Moderator Kim awarded Bo minus 1 chip and 2 levels: “<b>Song”.",
        "Moderator Kim voided duel 1.",
        "Table t1 recorded duel 1: Ana beat Bo, 5 to 2.",
    ]
    assert log(hub, "?by=moderators") == [it for it in log(hub) if "oderator" in it]


def test_the_logs_pages_join_up(hub, ana, bo):
    for _ in range(60):
        hub.beat(ana, bo)
    older = re.search(r'href="/log(\?before=\d+)"', hub.client.get("/log").text)[1]
    lines = log(hub) + log(hub, older)
    assert re.findall(r"duel (\d+)", " ".join(lines)) == [str(n) for n in range(60, 0, -1)]
    assert lines[-1] == "The hub opened the game, on the base rules."
    assert log(hub, f"?before={10**30}") == log(hub)


def test_an_event_with_no_sentence_shows_only_its_kind(hub):
    @dataclass
    class SecretBidPlaced:
        reds: int

    said = sentence(hub.room[Game], Entry("game", SecretBidPlaced(7), 0, "player"), {})
    assert words(said) == "A player: secret bid placed."


def test_the_log_names_a_phones_player_but_not_their_bid(hub, ana, bo):
    with hub.room.changing(f"player {ana.id}"):
        hub.room.record(ChallengeMade(1, ana.id, bo.id))
        hub.room.record(ChallengeBid(1, "a", Hand(red=7)))
    assert log(hub)[:2] == ["Ana bid in challenge 1.", "Ana made challenge 1, to Bo."]


def test_the_log_does_not_say_that_a_player_entered_their_own_duel(hub, ana, bo):
    a, b = phones.Phone(hub, ana), phones.Phone(hub, bo)
    phones.begin(a, b)
    a.do("bid", red=2)
    b.do("bid", blue=1)
    told = phones.words(hub.client.get("/log").text)
    assert "Bo made the last move of duel 1, by phone: Ana beat Bo, 5 to 2." in told
