"""At a public address every route and stream needs the join code, unless it is listed here."""

from urllib.parse import urlsplit

import pytest
import segno

from hub.core.plugins import Games, installed
from hub.web import addresses
from hub.web.front import Front
from tests.core.admission.visitors import FRONT, Visitor
from tests.guards.evening import Evening
from tests.guards.walk import open_stream, routes, stream_names, whole_hub
from tests.support.tutorial import VOTE

OPEN = """
    /static/* /bootstrap/static/* /healthz /api/v1/openapi.json
    /join /language /sign-in /sign-in/* /sign-out
"""
TYPED = "Zq9"  # In all that anyone has typed.


@pytest.fixture(scope="module")
def hub(tmp_path_factory):
    """With an installed game too, which knows nothing of join codes."""
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(VOTE)
        import vote
    games = Games([*installed().all, vote.plugin])
    with whole_hub(tmp_path_factory.mktemp("hub"), games=games) as hub:
        evening = Evening(hub, lambda field: f"{field} {TYPED}".lower())
        evening.setup()
        evening.running()
        hub.context.front = FRONT
        yield hub


def is_turned_away(reply):
    if reply.status_code in (302, 303):
        return reply.location.partition("?")[0] in ("/join", "/sign-in")
    return reply.status_code == 401


@pytest.mark.parametrize(
    ("address", "accept"), [("10.0.0.1", "text/html"), ("127.0.0.1", "application/json")]
)
def test_a_stranger_reaches_only_the_listed_routes_and_sees_no_name(hub, address, accept):
    stranger, reached, walked = Visitor(hub, address), set(), set()
    headers = {"X-CSRFToken": stranger.token, "Accept": accept}
    with hub.room.looking():
        before = hub.room.history(1)
    for method, pattern, path in routes(hub):
        reply = stranger.open(path, method=method, headers=headers)
        walked.add(pattern)
        assert TYPED.lower() not in reply.text.lower(), path
        if not is_turned_away(reply) or reply.location == "/sign-in":
            reached.add(pattern)
    assert {"/vote", "/wiki/*/screen", "/play/join"} <= walked
    assert reached == set(OPEN.split())
    with hub.room.looking():
        assert hub.room.history(1) == before


@pytest.mark.parametrize("address", ["10.0.0.1", "127.0.0.1"])
def test_a_stranger_reaches_no_stream(hub, address):
    names = stream_names(hub)
    assert any("vote" in it for it in names)
    for name in [*names, "none-such"]:
        reply = open_stream(hub, name, Visitor(hub).cookies, address)
        assert (reply.status_code, reply.json["code"]) == (401, "join_code_needed"), name


def test_the_code_opens_what_is_public_in_a_room_and_no_more(hub):
    guest = Visitor(hub)
    guest.scan()

    def answers():
        paths = [path for method, _, path in routes(hub) if method == "GET" and path != "/join"]
        by_route = {it: guest.get(it).status_code for it in paths}
        names = (it for it in stream_names(hub) if not it.startswith(("play/", "wiki-phone/")))
        return by_route | {it: open_stream(hub, it, guest.cookies).status_code for it in names}

    with_code = answers()
    assert TYPED.lower() in guest.get("/").text.lower()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(hub.context, "front", Front())
        assert answers() == with_code


def test_every_qr_code_holds_the_public_address_and_lets_a_phone_in(hub, monkeypatch):
    held, make_qr = set(), segno.make_qr
    monkeypatch.setattr(segno, "make_qr", lambda url: held.add(url) or make_qr("quick"))
    monkeypatch.setattr(addresses, "_qr", addresses._qr.__wrapped__)  # Past its cache.
    hub.client.post("/invite")
    for method, pattern, path in routes(hub, numbers=(1, 2)):
        if method == "GET" and "/static/" not in pattern:
            assert b"://localhost" not in hub.client.get(path).data, path
    paths = {urlsplit(it).path for it in held}
    assert {"/play", "/feedback", "/poll", "/wiki/2"} <= paths
    for url in held:
        phone = Visitor(hub)
        is_spare_badge = "That badge has not checked in" in phone.scan(url).text
        assert phone.get("/api/v1/standings").status_code == (401 if is_spare_badge else 200), url
