"""A whole class behind one address, and a proxy through which anyone may come from loopback."""

import asyncio
from contextlib import ExitStack
from unittest.mock import Mock

import pytest

from hub.core.people import codes
from hub.core.tables.mqtt.sign_ins import FREE_GUESSES, SignIns
from hub.web import limits
from hub.web.front import Front
from hub.web.refusals import Refusal
from hub.web.transport.connections import Connections
from hub.web.transport.stream import Site
from tests.core.admission.visitors import CAMPUS, Visitor, join_code
from tests.guards.walk import scope_of
from tests.support.bench import PASSWORD, Bench
from tests.support.phones import code_of

CLASS = 60


def test_a_class_mistypes_joins_and_complains_all_at_once(hub):
    code = join_code(hub)
    for number in range(CLASS):
        phone = Visitor(hub)
        assert [phone.type(it).status_code for it in ("AAA", "CCC", code)] == [401, 401, 303]
        if number % 4 == 0:  # The others play at tables.
            phone.join(f"Student {number}")
        for text in ("Wizards win.", "Thieves lose."):
            assert phone.send("/api/v1/feedback", text=f"{text} {number}").status_code == 201


def test_one_students_guesses_hold_up_nobody_else(hub):
    guesser, program, code = Visitor(hub), hub.app.test_client(use_cookies=False), join_code(hub)
    program.environ_base["REMOTE_ADDR"] = CAMPUS
    assert [guesser.type("AAA").status_code for _ in range(7)] == [401] * 5 + [429] * 2
    assert [program.get("/?join=A").status_code for _ in range(7)] == [401] * 5 + [429] * 2
    waiting = guesser.type(code)
    assert (waiting.status_code, waiting.headers["Retry-After"]) == (429, "60")
    assert Visitor(hub).type(code).status_code == 303
    hub.wait(60)
    assert guesser.type(code).status_code == 303


def test_guessing_with_ever_new_cookies_stops_no_scan_player_or_teacher(hub, ana, monkeypatch):
    monkeypatch.setattr(limits, "PHONES_AT_AN_ADDRESS", 13)
    teacher, player = Visitor(hub), Visitor(hub).join("Bo")
    teacher.sign_in()
    for _ in range(13):
        guesser = Visitor(hub)
        for _ in range(5):
            assert guesser.type("AAA").status_code == 401
            guesser.sign_in("wrong")
    assert Visitor(hub).type(join_code(hub)).status_code == 429
    assert Visitor(hub).sign_in().status_code == 429
    assert Visitor(hub, "10.1.1.1").type(join_code(hub)).status_code == 303
    assert Visitor(hub).join("Cy").is_in
    with hub.app.test_request_context():
        sheet = codes.claim_url(code_of(hub, ana))
    assert Visitor(hub).scan(sheet).status_code == 303
    assert player.is_in
    assert teacher.send("/api/v1/game/start").status_code == 200


def test_an_addresss_complaints_are_not_held_against_a_player(hub, monkeypatch):
    monkeypatch.setattr(limits, "PHONES_AT_AN_ADDRESS", 20)
    player, statuses = Visitor(hub).join("Ana"), []
    for phone in (Visitor(hub) for _ in range(21)):
        phone.scan()
        for _ in range(3):
            statuses.append(phone.send("/api/v1/feedback", text=f"No. {len(statuses)}").status_code)
    assert statuses == [201] * 60 + [429] * 3
    own = [player.send("/api/v1/feedback", text=f"Mine {it}").status_code for it in range(4)]
    assert own == [201, 201, 201, 429]


def test_one_ipv6_network_is_one_address(hub):
    def guess(address):
        program = hub.app.test_client(use_cookies=False)
        return program.get("/?join=A", environ_base={"REMOTE_ADDR": address}).status_code

    assert [guess(f"2001:db8::{it}") for it in range(6)] == [401] * 5 + [429]
    assert guess("2001:db8:0:1::1") == 401


@pytest.mark.parametrize(
    ("front", "status"),
    [(Front(), 302), (Front("https://a.example"), 429), (Front(proxies=("127.0.0.1/32",)), 429)],
)
def test_loopback_waits_for_the_password_like_anyone_behind_a_proxy(front, status):
    browser = Visitor(Bench(front=front), "127.0.0.1")
    for _ in range(10):
        browser.sign_in("wrong")
    assert browser.sign_in(PASSWORD).status_code == status


def test_behind_a_proxy_the_broker_spares_only_the_hub_on_its_own_machine():
    sign_ins = SignIns({"node": "right", "hub": "own"}, lambda: 0, is_proxied=True)
    assert sign_ins.judge("node", "right", "127.0.0.1", True).wait_s == 0
    for _ in range(FREE_GUESSES):
        sign_ins.judge("node", "wrong", "127.0.0.1", True)
    assert sign_ins.judge("node", "right", "127.0.0.1", True).wait_s == 1
    assert sign_ins.judge("hub", "own", "127.0.0.1", True).wait_s == 0


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded", "believed"),
    [
        ((), "127.0.0.1", "10.5.5.5", "127.0.0.1"),
        (("10.1.0.0/16",), "127.0.0.1", "10.5.5.5", "127.0.0.1"),
        (("10.1.0.0/16",), "10.1.2.3", "10.5.5.5", "10.5.5.5"),
        (("10.1.0.0/16",), "10.1.2.3", "127.0.0.1, 10.5.5.5", "10.5.5.5"),
    ],
)
def test_forwarded_addresses_are_believed_only_from_a_trusted_proxy(
    monkeypatch, proxies, peer, forwarded, believed
):
    site, seen = Site(Bench(front=Front(proxies=proxies)).app), []
    monkeypatch.setattr(limits, "programs", lambda: seen.append(limits.address()) or "any")
    headers = {"X-Forwarded-For": forwarded, "Authorization": f"Bearer {PASSWORD}"}

    async def receive():
        return {"type": "http.request", "body": b"", "more_body": False}

    for path in ("/healthz", "/stream/none-such"):
        asyncio.run(site(scope_of(path, headers, peer), receive, asyncio.Queue().put))
    assert seen == [believed] * 3


def test_a_full_hub_takes_a_page_from_whoever_holds_most_and_not_from_the_class():
    connections, lines = Connections(open_files=200), {}  # 75 live pages.

    def watch(caller, member=""):
        client = ("127.0.0.1", len(lines))
        lines[client] = Mock()
        connections.opened(client, lines[client])
        connections.used(client, caller)
        pages.enter_context(connections.streaming(client, False, member))
        return lines[client]

    with ExitStack() as pages:
        players = [watch(CAMPUS, f"player {it}") for it in range(50)]
        hoard = [watch(CAMPUS) for _ in range(25)]
        with pytest.raises(Refusal, match="75 live pages"):
            watch(CAMPUS)
        watch(CAMPUS, "player 50")
        watch("10.1.1.1")
        assert [it for it in players + hoard if it.abort.called] == hoard[:2]
