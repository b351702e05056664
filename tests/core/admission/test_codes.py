"""Coming in by the join code or one's own, and what becomes of a code."""

import asyncio
import io
import re

import pytest

from hub.core.admission import join_code as derived
from hub.core.people import codes
from hub.web.transport import stream
from tests.core.admission.visitors import PUBLIC_URL, Visitor, join_code
from tests.guards.walk import scope_of
from tests.support.bench import PASSWORD, Bench
from tests.support.phones import code_of, words

PAGE = {"Accept": "text/html"}


def test_a_hub_in_a_room_has_no_code():
    hub = Bench()
    assert re.fullmatch(r"http://[^?]+/play", hub.get("game")["join_url"])
    assert Visitor(hub).is_in
    assert Visitor(hub).get("/join").location == "/play"
    assert hub.refusal("join-code/change")[0] == 409
    assert "Secure" not in hub.app.test_client().get("/play").headers["Set-Cookie"]


def test_the_qr_code_lets_a_phone_in_to_join(hub):
    assert hub.get("game")["join_url"].startswith(f"{PUBLIC_URL}/play?join={join_code(hub)}")
    assert not Visitor(hub).is_in
    assert Visitor(hub).join("Ana").is_in
    assert [it["name"] for it in hub.get("players")] == ["Ana"]


def test_the_form_leads_back_to_the_page_that_was_asked_for(hub):
    phone = Visitor(hub)
    form = phone.get("/wiki/join", headers=PAGE).location
    assert phone.submit(form, code=join_code(hub)).location == "/wiki/join"
    assert phone.submit(form, code=join_code(hub)).location == "/wiki/join"  # Tapped twice.
    assert phone.get("/join?next=//elsewhere.example").location == "/play"


@pytest.mark.parametrize(
    "typed",
    ["012-58V6", " oiz sbug ", "QLZ58VG", "０１２－５８Ｖ６", "о12.5вv6"],  # noqa: RUF001
)
def test_case_spacing_and_look_alikes_are_forgiven(hub, monkeypatch, typed):
    monkeypatch.setattr(derived, "current", lambda room: "012-58V6")
    assert Visitor(hub).type(typed).status_code == 303


def test_every_letter_of_a_code_stands_for_itself():
    assert derived.LETTERS.translate(derived.LOOK_ALIKES) == derived.LETTERS
    assert set(map(chr, derived.LOOK_ALIKES.values())) <= set(derived.LETTERS)


@pytest.mark.parametrize("typed", ["", "~", "é~é", "ABC-DEFH", "<b>x</b>", "x" * 5000])
def test_a_wrong_code_is_named_and_kept_for_mending(hub, typed):
    phone = Visitor(hub)
    reply = phone.type(typed)
    assert (reply.status_code, phone.is_in) == (401, False)
    assert "not this game's code" in words(reply.text)
    assert "<b>x" not in reply.text


def test_a_program_gives_the_code_in_the_address(hub):
    program, code = hub.app.test_client(use_cookies=False), join_code(hub)
    assert program.get("/api/v1/standings").json["code"] == "join_code_needed"
    assert program.get("/api/v1/standings?join=no").json["code"] == "wrong_join_code"
    assert program.get(f"/api/v1/standings?join={code}").status_code == 200


def test_the_projector_shows_the_code(hub):
    assert f"game.example.edu/play Code {join_code(hub)}" in words(
        hub.client.get("/projector").text
    )


def test_paper_holds_the_public_address_and_no_join_code(hub, ana):
    for path in ("/print/sheets", "/print/badges"):
        reply = hub.client.get(path)
        assert (reply.status_code, join_code(hub) in reply.text) == (200, False)
    assert f"{PUBLIC_URL}/play" in hub.client.get("/print/sheets").text


def test_a_players_own_code_needs_no_other(hub, ana):
    scanning, typing, code = Visitor(hub), Visitor(hub), code_of(hub, ana)
    assert scanning.get(f"/play?code={code}").status_code == 303
    assert typing.get(typing.type(code.lower()).location).status_code == 303
    assert all(code in it.get("/play").text for it in (scanning, typing))


def test_a_wrong_own_code_does_not_show_the_roster(hub):
    hub.client.post("/api/v1/roster", data={"file": (io.BytesIO(b"name\nZoe\n"), "7b.csv")})
    assert "Zoe" in Visitor(hub).scan().text
    reply = Visitor(hub).get("/play?code=ABCD-EFGH", headers=PAGE)
    assert (reply.status_code, "Zoe" in reply.text) == (401, False)


def test_a_badge_that_has_not_checked_in_lets_nobody_in(hub):
    uid, phone = hub.tag("badge"), Visitor(hub)
    with hub.app.app_context():
        code = codes.badge_code(uid)
    assert "has not checked in" in phone.type(code).text
    assert not phone.is_in


def test_a_changed_code_shuts_out_all_but_those_who_have_joined(hub):
    player, onlooker, old = Visitor(hub).join("Ana"), Visitor(hub), hub.get("join-code")
    onlooker.scan()
    new = hub.post("join-code/change")
    hub.restart()
    assert hub.get("join-code") == new != old
    for it in (player, onlooker):
        it.client.application = hub.app
    assert (player.is_in, onlooker.is_in) == (True, False)
    assert "out of date" in onlooker.scan(old["join_url"]).text
    assert onlooker.type(old["join_code"]).status_code == 401
    assert onlooker.type(new["join_code"]).status_code == 303
    assert "changed the join code" in hub.client.get("/log").text


def test_a_new_game_has_a_new_code_and_keeps_only_a_card_game_going(hub):
    player, guest, old = Visitor(hub).join("Ana"), Visitor(hub), join_code(hub)
    number = 1
    hub.post("wiki/games")
    guest.scan()
    assert guest.send(f"/wiki/{number}/join", name="Bo").status_code == 200
    hub.post("games", {"archive_as": "Last"})
    assert join_code(hub) != old
    assert (player.is_in, guest.is_in) == (False, True)
    hub.post(f"wiki/games/{number}/call-off")
    assert not guest.is_in


def test_every_cookie_is_secure(hub):
    phone = Visitor(hub)
    replies = [
        phone.scan(),
        phone.submit("/play/join", name="Ana", **{"class": "thief"}),
        phone.sign_in(),
    ]
    cookies = [it for reply in replies for it in reply.headers.getlist("Set-Cookie")]
    assert len({it.partition("=")[0] for it in cookies}) == 4
    assert all("; Secure" in it and "; HttpOnly" in it for it in cookies)


def test_a_browser_that_goes_round_the_proxy_is_sent_to_it(hub):
    browser = Visitor(hub)
    assert f'href="{PUBLIC_URL}/sign-in"' in browser.get("/sign-in").text
    assert PUBLIC_URL not in browser.get("/sign-in", headers={"X-Forwarded-For": "10.0.0.1"}).text


def test_a_page_at_the_public_address_may_act_whatever_the_proxy_calls_the_hub(hub):
    form = {"csrf_token": "lapsed", "password": PASSWORD}
    for origin, status in ((PUBLIC_URL, 302), ("https://elsewhere.example", 400)):
        reply = Visitor(hub).open("/sign-in", method="POST", data=form, headers={"Origin": origin})
        assert reply.status_code == status


def ends_after(hub, visitor, path, act):
    """Waits for an open stream to end, and gives the status with which it is then answered."""

    async def call(meanwhile=None):
        sent = asyncio.Queue()
        site = stream.Site(hub.app)
        task = asyncio.create_task(site(scope_of(path, visitor.cookies), asyncio.Future, sent.put))
        status = (await sent.get())["status"]
        if meanwhile:
            assert status == 200
            await asyncio.to_thread(meanwhile)
            await asyncio.wait_for(task, 30)
        return status

    asyncio.run(call(act))
    return asyncio.run(call())


@pytest.fixture
def quick_beats(monkeypatch):
    monkeypatch.setattr(stream, "HEARTBEAT_S", 0.01)


@pytest.mark.usefixtures("quick_beats")
def test_an_open_stream_lasts_only_as_long_as_its_admission(hub):
    onlooker, player, teacher = Visitor(hub), Visitor(hub).join("Ana"), Visitor(hub)
    onlooker.scan()
    teacher.sign_in()

    def change():
        hub.post("join-code/change")

    assert ends_after(hub, onlooker, "/stream/hub", change) == 401
    assert ends_after(hub, player, "/stream/hub", change) == 200
    assert (
        ends_after(hub, player, "/stream/hub", lambda: hub.client.post("/people/1/unlink")) == 401
    )
    edition = re.search(r'id="join-edition" value="(.+?)"', teacher.get("/projector").text)[1]
    assert ends_after(hub, teacher, f"/stream/projector?edition={edition}", change) == 204
    assert ends_after(hub, teacher, "/stream/hub", lambda: teacher.submit("/sign-out")) == 401
