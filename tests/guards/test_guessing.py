"""Guessing the moderator password is slow, and never keeps a moderator out."""

import html
import re
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest

from hub.web import limits
from hub.web.guesses import WRONG_PASSWORDS
from tests.guards.walk import BEARER, Browser, open_stream
from tests.support.bench import PASSWORD

ROUTER = "10.0.0.1"


def call(hub, token, path="/api/v1/players", address=ROUTER):
    headers = {"Authorization": f"Bearer {token}"}
    if path.startswith("/stream/"):
        return open_stream(hub, path.removeprefix("/stream/"), headers, address)
    headers["Accept"] = "text/html"
    return hub.app.test_client().get(path, headers=headers, environ_base={"REMOTE_ADDR": address})


def use_up(hub, address=ROUTER):
    """As a class does, or one student who keeps clearing cookies."""
    for _ in range(6):
        browser = Browser(hub, address)
        assert {browser.sign_in("guess").status_code for _ in range(10)} == {401}
    assert Browser(hub, address).sign_in("guess").status_code == 429


def invitation(moderator):
    link = re.search(r'href="(http[^"]+/invite/[^"]+)', moderator.submit("/invite").text)[1]
    return urlsplit(html.unescape(link)).path


def test_a_guesser_waits_and_their_neighbour_does_not(hub):
    guesser = Browser(hub)
    assert {guesser.sign_in(f"guess {n}").status_code for n in range(10)} == {401}
    hub.wait(15)
    refused = guesser.sign_in("one more")
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "45")
    assert "10 wrong passwords from this device already; try again in 45 seconds." in refused.text
    assert Browser(hub).sign_in().status_code == 302

    right = guesser.sign_in()
    assert (right.status_code, right.headers["Retry-After"]) == (429, "45")
    assert not guesser.is_moderator
    hub.wait(45)  # Trying during the wait has not lengthened it.
    guesser.sign_in()
    assert guesser.is_moderator


@pytest.mark.parametrize(
    "path", ["/api/v1/players", "/console", "/", "/nowhere", "/stream/console", "/stream/hub"]
)
def test_a_token_is_a_guess_wherever_it_is_sent(hub, path):
    assert 429 not in {call(hub, f"guess-{n}", path).status_code for n in range(10)}
    for token in ("one-more", PASSWORD):
        refused = call(hub, token, path)
        assert (refused.status_code, refused.headers["Retry-After"]) == (429, "60")
    assert "try again in 60 seconds" in call(hub, PASSWORD).json["error"]
    assert Browser(hub).sign_in().status_code == 302


def test_the_page_that_says_wait_is_the_same_for_the_right_token(hub):
    use_up(hub)
    assert call(hub, PASSWORD, "/").text == call(hub, "guess", "/").text


def test_guesses_sent_at_once_are_all_counted(hub):
    with ThreadPoolExecutor(8) as pool:
        statuses = list(pool.map(lambda n: call(hub, f"guess-{n}").status_code, range(40)))
    assert statuses.count(401) == 10


def test_a_program_with_an_old_password_holds_nobody_up(hub):
    assert {call(hub, "last-weeks").status_code for _ in range(30)} == {401}
    assert call(hub, PASSWORD).status_code == 200


def test_moderators_carry_on_while_an_address_waits(hub):
    early = Browser(hub)
    early.sign_in()
    use_up(hub)
    assert early.get("/console", headers=BEARER).status_code == 200
    assert open_stream(hub, "console", early.cookie, ROUTER).status_code == 200
    assert Browser(hub, "10.0.0.2").sign_in().status_code == 302

    late = Browser(hub)
    assert "Sign in a phone" in late.sign_in().text
    assert not late.is_moderator
    late.submit(invitation(early))
    assert late.is_moderator


def test_the_hubs_own_machine_always_takes_the_right_password(hub):
    use_up(hub, "127.0.0.1")
    assert Browser(hub, "127.0.0.1").sign_in().status_code == 302
    assert call(hub, PASSWORD, address="127.0.0.1").status_code == 200


def test_an_invitation_works_once_and_not_for_long(hub):
    moderator, guest, copycat = (Browser(hub) for _ in range(3))
    moderator.sign_in()
    assert copycat.submit("/invite/anything").status_code == 404
    replaced, link = invitation(moderator), invitation(moderator)
    assert copycat.submit(replaced).status_code == 404
    assert guest.get(link).status_code == 200
    assert not guest.is_moderator
    guest.submit(link)
    assert copycat.submit(link).status_code == 404
    old = invitation(moderator)
    hub.wait(121)
    assert copycat.submit(old).status_code == 404
    assert (guest.is_moderator, copycat.is_moderator) == (True, False)


def test_a_crowd_of_addresses_takes_bounded_memory():
    window = limits.Window(WRONG_PASSWORDS)
    for n in range(limits.MAX_ACTS + 1000):
        window.spend(f"device {n}", f"address {n}", now=0)
    assert len(window._counts) <= 2 * limits.MAX_ACTS
    for _ in range(10):
        window.spend("device", "address", now=0)
    with pytest.raises(limits.TooOften):
        window.check("device", "address", now=0)
