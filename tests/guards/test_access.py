"""Every route and stream needs the password, unless it is listed here."""

import pytest

from tests.guards.walk import BEARER, Browser, open_stream, routes, stream_names
from tests.support.bench import PASSWORD
from tests.support.card_phones import CardPhone
from tests.support.phones import Phone, code_of

PUBLIC = {
    "GET": """
        /static/* /bootstrap/static/*
        / /healthz /join /language /sign-in /sign-in/* /invite/* /students/accept/*
        /projector /table /table/* /rules /feedback /feedback/own /feedback/qr.svg /poll
        /play /play/opponents /play/targets /play/way-back
        /play/classes /play/traders /play/trade/* /play/team-mates /play/team/* /play/refill
        /wiki/join /wiki/* /wiki/*/screen /wiki/*/qr.svg /wiki/*/claim/* /wiki/table/*
        /api/v1/standings /api/v1/rules /api/v1/rulesets/* /api/v1/feedback /api/v1/openapi.json
    """,
    "POST": """
        /join /sign-in /sign-out /invite/* /poll /api/v1/feedback /api/v1/feedback/*/upvote
        /students/accept/*
        /play/join /play/code /play/forget /play/name /play/use
        /play/duels /play/duels/*/accept /play/duels/*/refuse /play/duels/*/withdraw
        /play/duels/*/join /play/duels/*/bid /play/duels/*/illusion /play/duels/*/keep
        /play/duels/*/pickpocket /play/duels/*/concede /play/duels/*/pick
        /play/refill /play/class /play/teams/*/leave /play/offers/trade /play/offers/team
        /play/offers/*/accept /play/offers/*/decline /play/offers/*/withdraw /play/settle
        /wiki/try /wiki/*/join /wiki/*/leave /wiki/*/add-bot /wiki/*/remove-bot /wiki/*/start
        /wiki/*/again /wiki/*/claim/* /wiki/*/move /wiki/*/resume
    """,
}
PUBLIC_STREAMS = """
    hub projector table-list table rules feedback poll play
    wiki-lobbies wiki-phone wiki-screen wiki-table
"""
SAFE = ("GET", "HEAD", "OPTIONS")


def is_turned_away(reply):
    if reply.status_code == 302:
        return reply.location.startswith("/sign-in?next=")
    return reply.status_code == 401 and "needs the moderator password" in reply.text


def test_only_the_listed_routes_are_public(evening):
    """To a player, who has every cookie and token that is to be had without the password."""
    hub, player = evening.hub, Browser(evening.hub)
    player.get(f"/play?code={code_of(hub, evening.bo)}")
    reached = {}
    for method, pattern, path in routes(hub):
        if method not in ("HEAD", "OPTIONS"):
            reply = player.open(path, method=method, headers={"X-CSRFToken": player.token})
            if not is_turned_away(reply):
                reached.setdefault(method, set()).add(pattern)
    assert reached == {method: set(listed.split()) for method, listed in PUBLIC.items()}


def test_head_and_options_are_no_way_round(evening):
    stranger, public = evening.hub.app.test_client(), " ".join(PUBLIC.values()).split()
    for method, pattern, path in routes(evening.hub):
        if method in ("HEAD", "OPTIONS") and pattern not in public:
            assert stranger.open(path, method=method).status_code == 401, (method, path)


def test_only_the_listed_streams_are_public(evening):
    hub, reached = evening.hub, set()
    for name in stream_names(hub):
        status = open_stream(hub, name, evening.phone._cookie).status_code
        if status == 200:
            reached.add(name.partition("/")[0])
        else:
            assert status == 401, name
    assert reached == set(PUBLIC_STREAMS.split())


def test_a_moderators_stream_takes_the_cookie_or_the_token(evening):
    for proof in (BEARER, evening.moderator.cookie):
        assert open_stream(evening.hub, "console", proof).status_code == 200


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer wrong", f"Basic {PASSWORD}", "Bearer é"])
def test_no_other_header_will_do(evening, header):
    hub, headers = evening.hub, {"Authorization": header}
    assert hub.app.test_client().get("/api/v1/players", headers=headers).status_code == 401
    assert open_stream(hub, "console", headers).status_code == 401


@pytest.mark.parametrize("sent", ["nothing", "another's token", "a wrong Bearer"])
def test_no_change_is_made_on_a_cookie_alone(evening, sent):
    hub = evening.hub
    headers = {
        "nothing": {},
        "another's token": {"X-CSRFToken": evening.phone.token},
        "a wrong Bearer": {"Authorization": "Bearer wrong"},
    }[sent]
    changes = [(method, path) for method, _, path in routes(hub) if method not in SAFE]
    assert ("POST", "/virtual-table/chip") in changes
    for method, path in changes:
        reply = evening.moderator.open(path, method=method, headers=headers)
        assert (reply.status_code, "CSRF" in reply.text) == (400, True), path


def test_no_get_changes_the_game_or_may_be_cached(evening):
    hub = evening.hub
    with hub.room.looking():
        before = hub.room.history(1)
    for method, pattern, path in routes(hub):
        if method == "GET" and "/static/" not in pattern:
            assert evening.moderator.get(path).headers["Cache-Control"] == "no-store", path
    with hub.room.looking():
        assert hub.room.history(1) == before


def test_cookies_are_kept_from_scripts_and_other_sites(evening):
    hub = evening.hub
    replies = [
        Browser(hub).sign_in(),
        Phone(hub).get(f"/play?code={code_of(hub, evening.cy)}"),
        CardPhone(hub).get("/wiki/1"),
    ]
    cookies = [it for reply in replies for it in reply.headers.getlist("Set-Cookie")]
    names = {it.partition("=")[0] for it in cookies}
    assert names == {"rulecraft", "rulecraft-player", "rulecraft-cards"}
    assert all("; HttpOnly" in it and "; SameSite=Lax" in it for it in cookies)
