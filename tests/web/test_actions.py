"""A repeat counts once, and a page of the last game changes nothing, on any route."""

import asyncio
import threading

import pytest

from hub.core.log import log
from hub.web.transport.stream import Site
from tests.guards.walk import BEARER, Browser, routes, scope_of, whole_hub
from tests.support import bench
from tests.support.bench import PASSWORD
from tests.support.phones import Phone

OUR_PAGE = {"Origin": "http://localhost", "X-CSRFToken": "from before"}


def add(hub, key, name="Ana"):
    body = {"name": name, "class": "thief"}
    return hub.client.post("/api/v1/players", json=body, headers={"Idempotency-Key": key})


def test_a_repeat_gets_the_first_reply_and_records_nothing_even_after_a_crash(hub):
    first = add(hub, "one")
    again = add(hub, "one")
    hub.restart()
    for reply in (again, add(hub, "one")):
        assert (reply.status_code, reply.json) == (201, first.json)
    assert len(hub.get("players")) == 1
    assert add(hub, "two").json["id"] == 2


def test_repeats_sent_at_once_count_once(hub):
    senders = [threading.Thread(target=add, args=(hub, "one")) for _ in range(8)]
    for sender in senders:
        sender.start()
    for sender in senders:
        sender.join()
    assert len(hub.get("players")) == 1


def test_a_crash_between_a_change_and_its_reply_still_counts_it_once(hub, monkeypatch):
    monkeypatch.setattr(hub.room, "keep_receipt", lambda key, reply: None)
    add(hub, "one")
    hub.restart()
    assert add(hub, "one").json["code"] == "already_done"
    assert len(hub.get("players")) == 1


def test_a_refused_action_does_not_use_up_its_key(hub):
    assert add(hub, "one", name=" ").status_code == 422
    assert add(hub, "one").status_code == 201


def test_a_key_used_for_something_else_is_refused(hub):
    add(hub, "one")
    assert add(hub, "one", name="Bo").json["code"] == "key_reused"
    assert add(hub, "x" * 256).json["code"] == "key_too_long"
    assert len(hub.get("players")) == 1


def test_only_the_latest_keys_are_kept(hub, monkeypatch):
    monkeypatch.setattr(log, "RECEIPTS_KEPT", 4)
    for key in "abc":
        add(hub, key)
    assert [add(hub, key).json["id"] for key in "cba"] == [3, 2, 4]


def test_a_key_in_the_body_counts_a_trade_or_a_refill_once(hub, ana, bo):
    hub.patch("trading")
    hub.patch("refill")
    for _ in range(2):
        hub.post("trades", {"a": ana.id, "b": bo.id, "a_gives": 5, "key": "k"})
    for _ in range(2):
        hub.post(f"players/{ana.id}/refill", {"key": "k"})
    assert [hub.sheet(it)["stash_estimate"] for it in (ana, bo)] == [3, 10]


def test_a_phone_that_joins_twice_is_one_player_though_the_first_reply_is_lost(hub):
    phone = Browser(hub)
    cookie = phone.cookie
    form = {"csrf_token": phone.token, "name": "Ana", "class": "thief", "another": "yes"}
    stranger = hub.app.test_client(use_cookies=False)
    replies = [stranger.post("/play/join?key=k", data=form, headers=cookie) for _ in range(2)]
    assert len(hub.get("players")) == 1
    assert "rulecraft-player=1." in "".join(replies[1].headers.getlist("Set-Cookie"))
    assert b"rulecraft-player" not in b"".join(
        it.read_bytes() for it in hub.path.parent.glob("*db*")
    )


def test_a_repeat_counts_once_though_the_session_has_ended_meanwhile(hub, ana, bo):
    """As it does when the hub's clock jumps, or its password changes."""
    phone, _opponent = Phone(hub, ana), Phone(hub, bo)
    headers = OUR_PAGE | {"X-CSRFToken": phone.token, "Idempotency-Key": "k"}

    def challenge():
        reply = phone._open("/play/duels", method="POST", json={"opponent": bo.id}, headers=headers)
        return reply.status_code, reply.json

    assert challenge() == (201, {"id": 1})
    del phone.cookies["rulecraft"]
    assert challenge() == (201, {"id": 1})


def test_another_phone_cannot_fetch_a_reply_with_the_same_key(hub):
    for name in ("Ana", "Bo"):
        Browser(hub).submit("/play/join?key=k", name=name, **{"class": "thief"})
    assert [it["name"] for it in hub.get("players")] == ["Ana", "Bo"]


def test_deleting_a_game_erases_its_replies(hub):
    add(hub, "one", name="Quillon")
    hub.post("game/end")
    hub.post("games")
    hub.post("games/1/delete")
    files = [it for it in hub.path.parent.rglob("*") if it.is_file()]
    assert not [it for it in files if b"Quillon" in it.read_bytes()]


def test_a_new_game_asked_for_twice_is_no_stale_action(hub, ana):
    hub.post("game/end")
    headers = {"X-Game": hub.get("game")["id"], "Idempotency-Key": "k"}
    assert [hub.client.post("/api/v1/games", headers=headers).status_code for _ in "12"] == [
        201
    ] * 2
    assert len(hub.get("games")) == 2


def test_no_route_takes_an_action_from_a_page_of_the_last_game(tmp_path):
    with whole_hub(tmp_path) as hub:
        posts = [
            path for method, _, path in routes(hub) if method == "POST" and "/sign-" not in path
        ]
        assert len(posts) > 100
        for path in posts:
            reply = hub.client.post(path, headers={"X-Game": "the last"})
            assert (reply.status_code, reply.json["code"]) == (409, "stale_game"), path


def watch(hub, name, headers, then, query=b""):
    """What a stream sends after ``then``, which must end it."""
    scope, sent = scope_of(f"/stream/{name}", headers) | {"query_string": query}, []

    async def send(message):
        sent.append(message)
        if len(sent) == 3:  # The status, the retry time, and the first parts.
            then()

    async def connect():
        await asyncio.wait_for(Site(hub.app)(scope, asyncio.Queue().get, send), 30)

    asyncio.run(connect())
    return b"".join(it["body"] for it in sent[3:])


@pytest.mark.parametrize("tied", [True, False])
def test_a_page_of_the_last_game_stops_following_without_an_error(hub, ana, bo, caplog, tied):
    hub.beat(ana, bo)
    hub.post("game/end")
    query = f"game={hub.get('game')['id']}".encode() * tied
    assert watch(hub, "dispute/1", BEARER, lambda: hub.post("games"), query) == b""
    assert not caplog.records


def test_signing_out_ends_that_browsers_streams_and_no_other(hub):
    leaving, staying = Browser(hub), Browser(hub)
    leaving.sign_in()
    staying.sign_in()
    cookie = leaving.cookie

    def sign_out():
        leaving.submit("/sign-out")
        hub.player("thief", name="Quillon")

    assert watch(hub, "console", cookie, sign_out) == b""
    copy = hub.app.test_client(use_cookies=False).get("/api/v1/game", headers=cookie)
    assert (copy.status_code, staying.is_moderator) == (401, True)


def test_signing_in_leads_to_the_page_that_was_asked_for(hub):
    browser = Browser(hub)
    form = browser.get("/duels?show=held").location
    assert browser.submit(form, password=PASSWORD).location == "/duels?show=held"


@pytest.mark.parametrize(
    "path", ["//example.org", "/\\example.org", "http://example.org", "/\t/a.b"]
)
def test_signing_in_leads_nowhere_else(hub, path):
    browser = Browser(hub)
    form = {"csrf_token": browser.token, "password": PASSWORD}
    assert (
        browser.client.post("/sign-in", query_string={"next": path}, data=form).location
        == "/console"
    )


def test_a_phone_acts_on_after_its_session_is_lost(hub, ana, bo):
    phone = Phone(hub, ana)
    Phone(hub, bo)
    client = hub.app.test_client()
    client.set_cookie("rulecraft-player", phone.cookies["rulecraft-player"])
    for headers in (OUR_PAGE | {"Origin": "http://example.org"}, {"Origin": "http://localhost"}):
        assert (
            client.post("/play/duels", json={"opponent": bo.id}, headers=headers).status_code == 400
        )
    assert client.post("/play/duels", json={"opponent": bo.id}, headers=OUR_PAGE).status_code < 300


def test_after_a_password_change_an_open_page_is_sent_to_sign_in(hub, monkeypatch):
    browser = Browser(hub)
    form = {"csrf_token": browser.token, "password": PASSWORD}
    assert browser.client.post("/sign-in", data=form).status_code == 302
    monkeypatch.setattr(bench, "PASSWORD", "another-secret")
    hub.restart()
    client = hub.app.test_client()
    name = hub.app.config["SESSION_COOKIE_NAME"]
    client.set_cookie(name, browser.client.get_cookie(name).value)
    reply = client.post("/api/v1/game/pause", headers=OUR_PAGE | {"X-CSRFToken": browser.token})
    assert (reply.status_code, reply.json["code"]) == (401, "not_moderator")
