"""Who gets which language: a reader their own, and the room's screens and paper the room's."""

import asyncio
import json
import re

import pytest

from hub import locale, words
from hub.core.languages.stand_ins import named_after
from hub.web.transport.stream import Site
from tests.guards.walk import Browser, open_stream, scope_of
from tests.support.phones import Phone
from tests.words import shown

NOT_FOUND = "There is nothing at this address; check its spelling."
SHARED = [
    *("/projector", "/table/t1", "/print/sheets", "/print/table-card", "/print/standings"),
    *("/print/blank-sheets", "/print/badges", "/print/cards", "/debrief/1/file"),
]


def said(code, english):
    with words.speaking(locale.load(code)):
        translated = words._(english)
    assert translated != english, english
    return translated


def lang(client, path, asked=None):
    reply = client.get(path, headers={"Accept-Language": asked} if asked else {})
    assert reply.status_code == 200, path
    assert re.search(r'<html lang="([\w-]+)"', reply.text)[1] == reply.headers["Content-Language"]
    return reply.headers["Content-Language"]


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        (None, "en"),
        ("*", "en"),
        ("ja", "en"),
        ("../de;q=x,,;", "en"),
        ("es-MX,en;q=0.5", "es"),
        ("en-US,de;q=0.9", "en"),
        ("de;q=0.4, FR-ca;q=0.8", "fr"),
        ("ja, es;q=0, de;q=0.1", "de"),
        *((it, "zh-Hans") for it in ("zh", "zh-CN", "zh-Hans-SG", "zh-TW,en;q=0.8")),
    ],
)
def test_a_page_follows_the_browser(hub, asked, given):
    assert lang(hub.app.test_client(), "/rules", asked) == given
    assert "Accept-Language" in hub.app.test_client().get("/rules").vary


def test_a_choice_outranks_the_browser_and_leads_back(hub):
    phone = hub.app.test_client()
    assert 'href="/language?next=/rules"' in phone.get("/rules").text
    assert phone.get("/language?choose=fr&next=/rules").location == "/rules"
    assert phone.get("/language?choose=fr&next=//elsewhere.test").location == "/"
    assert (lang(phone, "/play", "de"), lang(phone, "/projector", "de")) == ("fr", "en")
    assert phone.get("/api/v1/nothing").json["error"] == said("fr", NOT_FOUND)


def test_screens_and_paper_follow_the_room_which_outlasts_its_game(hub):
    hub.player("thief")
    assert hub.post("game/settings", {"language": "de"})["language"] == "de"
    hub.post("game/end")
    hub.post("games")
    hub.player("thief")
    assert hub.get("game")["language"] == "de"
    assert {lang(hub.client, it, "es") for it in SHARED} == {"de"}
    phone = hub.app.test_client()
    assert [lang(phone, "/play", it) for it in ("es", "ja", None)] == ["es", "de", "en"]
    assert hub.client.get("/api/v1/x", headers={"Accept-Language": "ja"}).json["error"] == NOT_FOUND


@pytest.mark.parametrize("wrong", ["ja", "", "es-<b>", "../es"])
def test_an_unknown_language_changes_nothing(new_hub, wrong):
    hub = new_hub
    before = hub.get("game")
    reply = hub.client.post("/api/v1/game/settings", json={"language": wrong, "chips": "virtual"})
    assert (reply.status_code, reply.json["code"]) == (422, "unknown_language")
    assert hub.get("game") == before


@pytest.mark.parametrize(("set_before", "expected"), [(None, "fr"), ("en", "en")])
def test_the_room_takes_the_language_of_the_first_answer(hub, set_before, expected):
    hub.post("game/settings", {"language": set_before})
    for way, asked in (("phones", "fr-FR"), ("paper", "de")):
        hub.client.post("/room", json={"way": way}, headers={"Accept-Language": asked})
    assert hub.get("game")["language"] == expected


@pytest.mark.parametrize(("is_new", "expected"), [(True, "de"), (False, "en")])
def test_a_new_room_takes_the_language_of_its_first_moderator(hub, is_new, expected):
    hub.room.kit.is_new = is_new
    for asked in ("de", "fr"):
        teacher = Browser(hub)
        teacher.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = asked
        teacher.sign_in()
    assert lang(hub.client, "/projector") == expected


def test_the_log_names_a_player_once_who_checks_in_by_phone(hub):
    Phone(hub).submit("join", name="Ana", **{"class": "thief"})
    lines = " ".join(shown.texts(hub.client.get("/log").text))
    assert "Ana checked in as a thief." in lines
    assert "Ana linked their phone." in lines


def test_a_library_or_the_transport_refuses_in_the_readers_language(hub):
    asked = {"Accept-Language": "de"}
    reply = hub.client.post("/api/v1/players", json={}, headers=asked).json
    assert reply["code"] == "bad_request_body"
    assert f"name: {said('de', 'Field required')}" in reply["error"]
    reply = Browser(hub).client.post("/api/v1/feedback", json={}, headers=asked).json
    assert reply["error"] == said("de", "The CSRF token is missing.")
    reply = open_stream(hub, "console", asked).json
    assert reply["error"] == said("de", "This needs the moderator password; sign in.")


def test_streams_keep_their_own_languages_and_the_rooms_redraw(hub):
    site, heard = Site(hub.app), {}

    async def listen(name, asked):
        events = heard[name, asked] = asyncio.Queue()

        async def send(message):
            body = message.get("body", b"")
            if body.startswith(b"data:") and json.loads(body[5:]):
                events.put_nowait(str(json.loads(body[5:])))

        await site(
            scope_of(f"/stream/{name}", {"Accept-Language": asked}), asyncio.Queue().get, send
        )

    async def watch():
        readers = [
            ("rules", "es"),
            ("rules", "de"),
            ("rules?language=fr", "de"),
            ("projector", "de"),
        ]
        tasks = [asyncio.create_task(listen(*it)) for it in readers]
        await asyncio.sleep(0)
        first = [await heard[it].get() for it in readers]
        await asyncio.to_thread(hub.post, "game/settings", {"language": "es"})
        second = await heard["projector", "de"].get()
        for it in tasks:
            it.cancel()
        return first, second

    (*rules, projector), redrawn = asyncio.run(asyncio.wait_for(watch(), 60))
    for code, text in zip(("es", "de", "fr"), rules, strict=True):
        assert said(code, "A duel") in text
    assert "In play" in projector
    assert said("es", "In play") in redrawn


def test_a_screen_drawn_in_the_last_language_is_told_to_reload(hub):
    hub.post("game/settings", {"language": "es"})
    statuses = []

    async def send(message):
        statuses.append(message.get("status"))

    asyncio.run(Site(hub.app)(scope_of("/stream/projector?room-language=en"), None, send))
    assert statuses[0] == 204


def test_a_stand_in_name_is_the_rooms_whoever_asks(hub):
    badge = hub.player("thief").badge
    with words.speaking(locale.load("de")):
        assert named_after(hub.room.kit, badge) == "Badge 1"


@pytest.mark.parametrize(
    ("code", "names", "numbers"),
    [
        ("en", "Muñoz Munro", "1,234.5 50%"),
        ("es", "Álvaro Munro Muñoz Nuria Ñandú Olga", "1.234,5 50\xa0%"),
        ("de", "Adam Ärmel Arnold Öz Zoe", "1.234,5 50\xa0%"),
        ("fr", "Çelik Cyr Élodie Eve Odile Œuvre Ogier", "1\xa0234,5 50\xa0%"),
        ("zh_Hans", "陈静 李伟 林安 罗成 吕布 王芳 曾明 张安 张三 章安", "1,234.5 50%"),
    ],
)
def test_names_and_numbers_follow_the_language(code, names, numbers):
    with words.speaking(locale.load(code)):
        backwards = names.split()[::-1]
        assert sorted(backwards, key=words.natural_order) == names.split()
        written = words._("%(a)g %(b)s", a=1234.5, b=words.percent(0.5))
    assert written.replace("\u202f", "\xa0") == numbers  # Babel's releases differ in that.
