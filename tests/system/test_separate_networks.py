"""A hub with three addresses: a VPN's that leads nowhere, the phones' and the tables'."""

import json
import re
from contextlib import ExitStack
from types import SimpleNamespace
from urllib.error import URLError
from urllib.parse import urlencode
from urllib.request import Request

import pytest

from tests.node.configs import load_config
from tests.support.machines import first_machine
from tests.support.processes import PASSWORD, UNHURRIED, HubProcess, NodeProcess
from tests.support.programs import wait_for
from tests.system.test_end_to_end import chips, join

pytestmark = pytest.mark.slow

VPN, PHONES, TABLES = "198.51.100", "192.0.2", "203.0.113"
MODERATOR = {"Authorization": f"Bearer {PASSWORD}"}


@pytest.fixture
def venue(tmp_path):
    with ExitStack() as stack:
        laptop = stack.enter_context(first_machine())
        vpn, phones, tables = (stack.enter_context(laptop.another()) for _ in range(3))
        laptop.cable("vpn", vpn, VPN)
        laptop.cable("phones", phones, PHONES)
        laptop.cable("tables", tables, TABLES)
        program = laptop.program(tmp_path, "rulecraft")
        hub = HubProcess(tmp_path, "--host", "0.0.0.0", program=program)
        hub.opener = laptop.browser()
        stack.enter_context(hub)
        yield SimpleNamespace(hub=hub, laptop=laptop, phones=phones, tables=tables, stack=stack)
    assert "Traceback" not in hub.output


def read(browser, url, headers=MODERATOR, data=None):
    with browser.open(Request(url, data, headers)) as reply:
        return reply.read().decode()


def given_out(venue, machine, host):
    """The address in the projector's QR code, and the one that Add a table suggests."""
    browser, site = machine.browser(), f"http://{host}:{venue.hub.port}"
    code = re.search(r"QR code of http://([\d.]+)", read(browser, f"{site}/projector"))
    form = re.search(r'name="address" value="(.*?)"', read(browser, f"{site}/add-table"))
    return code[1], form[1]


class Phone:
    def __init__(self, venue, name):
        self.browser, self.url = venue.phones.browser(), f"http://{PHONES}.1:{venue.hub.port}/play"
        page = read(self.browser, self.url, {})
        self.token = re.search(r'csrf_token" value="([^"]+)', page)[1]
        form = {"csrf_token": self.token, "name": name, "class": "fighter"}
        read(self.browser, f"{self.url}/join", {}, urlencode(form).encode())
        (self.id,) = (it["id"] for it in venue.hub.get("players") if it["name"] == name)

    def post(self, route, **body):
        headers = {"X-CSRFToken": self.token, "Content-Type": "application/json"}
        return read(self.browser, f"{self.url}/{route}", headers, json.dumps(body).encode())


def test_each_network_is_given_the_address_that_it_can_reach(venue):
    with pytest.raises(URLError, match="unreachable"):
        given_out(venue, venue.phones, f"{VPN}.1")
    assert given_out(venue, venue.tables, f"{TABLES}.1") == (f"{TABLES}.1",) * 2
    assert given_out(venue, venue.phones, f"{PHONES}.1") == (f"{PHONES}.1",) * 2
    # The projector hangs on the hub's own laptop, and the VPN is its first address.
    assert given_out(venue, venue.laptop, "127.0.0.1") == (f"{PHONES}.1",) * 2

    venue.laptop.ip("address flush dev phones")
    assert f"{PHONES}.1" not in given_out(venue, venue.laptop, "127.0.0.1")


def test_links_that_are_cut_in_mid_duel_lose_nothing(venue, tmp_path):
    hub = venue.hub
    _, address = given_out(venue, venue.tables, f"{TABLES}.1")
    file = tmp_path / "t1.toml"
    file.write_text(
        read(hub.opener, f"{hub.url}/add-table/file?name=t1&build=rc522&address={address}")
    )
    broker = load_config(file).broker
    program = venue.tables.program(tmp_path, "rulecraft-node")
    node = NodeProcess(tmp_path, f"mqtt://node:{broker.password}@{broker}", program=program)
    venue.stack.callback(node.stop)
    hub.set_timings(**UNHURRIED | {"result": 0.1}, reveal=0.1)
    hub.post("game/start")
    (_, ana_badge), (bo, bo_badge) = join(hub, "fighter"), join(hub, "thief")
    reds, blues = chips(hub, "red", 1), chips(hub, "blue", 3)
    cy, di = Phone(venue, "Cy"), Phone(venue, "Di")

    node.pins_at("idle", "idle")
    node.feed("a", ana_badge, *reds)
    node.feed("b", bo_badge)
    node.pins_at("bidding", "bidding")
    cy.post("duels", opponent=di.id)
    di.post("duels/1/accept", round=1)
    cy.post("duels/1/bid", round=1, red=2)

    # The far end goes down, so the hub gets no word of it: its packets just vanish.
    venue.tables.ip("link set tables down")
    venue.phones.ip("link set phones down")
    node.feed("b", *blues)
    with pytest.raises(URLError, match="unreachable"):
        di.post("duels/1/bid", round=1, red=1)
    node.pins_at("offline", "offline")
    wait_for(lambda: not hub.get("tables")[0]["online"], "the hub to miss the table")
    assert (hub.request("/healthz")[0], hub.get("duels")) == (200, [])

    venue.phones.ip("link set phones up")
    di.post("duels/1/bid", round=1, red=1)
    wait_for(lambda: hub.get("duels"), "the phones' duel")
    venue.tables.ip("link set tables up")
    wait_for(lambda: len(hub.get("duels")) > 1, "the table's duel")
    node.pins_at("idle", "idle")
    by_phone, at_table = hub.get("duels")
    assert (by_phone["winner"], at_table["winner"], at_table["table"]) == (cy.id, bo, "t1")
    assert at_table["rounds"][0]["score"] == {"a": 3, "b": 4}
