import re

import pytest

from hub import ports
from hub.core.tables.mqtt.gateway import dispatch
from hub.server import Options, running_hub
from table_node.connection import BrokerAddress
from table_node.messages import topic
from tests.node.configs import load_config
from tests.support.brokers import NODE_PASSWORD, embedded_broker

CHOICE = {"name": "t1", "build": "rc522", "address": "192.168.8.2"}


@pytest.fixture
def context(new_hub):
    context = new_hub.app.extensions["hub"]
    context.node_broker = BrokerAddress("127.0.0.1", 1883, "node", "secret")
    return context


@pytest.fixture
def download(new_hub, context, tmp_path):
    def read_back(**choice):
        reply = new_hub.client.get("/add-table/file", query_string=CHOICE | choice)
        assert reply.headers["Cache-Control"] == "no-store"
        (tmp_path / "node.toml").write_bytes(reply.data)
        return load_config(tmp_path / "node.toml")

    return read_back


def suggested(bench, field, url="/add-table", **options):
    return re.search(f'name="{field}" value="(.*?)"', bench.client.get(url, **options).text)[1]


@pytest.mark.parametrize("password", ["a/b?c#d@e:f", "%41 100%", "\"'\\n\n\t", " dræk🐉 ", "[x]"])
def test_any_password_is_read_back(context, download, password):
    context.node_broker = BrokerAddress("localhost", 8884, "a@b", password, tls=True)
    assert download().broker == BrokerAddress("192.168.8.2", 8884, "a@b", password, tls=True)


def test_the_file_names_the_hubs_room(context, download):
    context.node_broker = BrokerAddress("localhost", room="7b")
    assert download().broker.room == "7b"


@pytest.mark.parametrize(
    ("build", "readers", "leds"),
    [
        ("rc522", ["rc522:0.0", "rc522:0.1"], 2),
        ("pn5180", ["pn5180:0.0", "pn5180:0.1"], 2),
        ("pico", ["serial:auto", "serial:auto"], 0),
    ],
)
def test_each_build(download, build, readers, leds):
    config = download(build=build, name=" Hall-2 ")
    assert config.table == "hall-2"
    assert [str(reader) for reader in config.readers.values()] == readers
    assert len(config.wiring) == leds


@pytest.mark.parametrize(
    ("typed", "host"),
    [
        (" http://192.168.8.2/ ", "192.168.8.2"),
        ("192.168.8.2:1883", "192.168.8.2"),
        ("Hub.local", "hub.local"),
        ("fd00::2", "fd00::2"),
        ("[fd00::2]", "fd00::2"),
    ],
)
def test_an_address_as_people_write_it(download, typed, host):
    assert download(address=typed).broker == BrokerAddress(host, 1883, "node", "secret")


@pytest.mark.parametrize(
    ("field", "typed", "cause"),
    [
        ("name", '"><b>', "cannot name a table"),
        ("name", "virtual", "virtual table"),
        ("build", "abacus", "no such build"),
        ("address", "", "not an address"),
        ("address", "192.168.8", "not an address"),
        ("address", 'hub"\ndata = "x', "not an address"),
        ("address", "hub.local:99", "leave the port out"),
    ],
)
def test_a_bad_choice_is_refused(new_hub, context, field, typed, cause):
    for path in ("/add-table", "/add-table/file"):
        reply = new_hub.client.get(path, query_string=CHOICE | {field: typed})
        assert reply.status_code == 422
        assert cause in reply.text
        assert "<b>" not in reply.text


def test_only_a_moderator_gets_a_file(new_hub):
    for path in ("/add-table", "/add-table/file"):
        reply = new_hub.app.test_client().get(path, query_string=CHOICE)
        assert reply.location.partition("?")[0] == "/sign-in"


def test_the_next_free_name_is_suggested(new_hub):
    for name in ("t1", "t3"):
        dispatch(new_hub.floor, topic(name, "tick"), b"noise")
    assert suggested(new_hub, "name") == "t2"
    assert suggested(new_hub, "name", "/add-table?after=t2") == "t4"
    assert suggested(new_hub, "name", "/add-table?after=hall-08") == "hall-09"
    assert "already has a table t1" in new_hub.client.get("/add-table", query_string=CHOICE).text


@pytest.mark.parametrize(
    ("broker", "browser", "address"),
    [
        ("127.0.0.1", "localhost:8420", "10.0.0.5"),
        ("localhost", "127.0.0.1:8420", "10.0.0.5"),
        ("::1", "192.168.8.2:8420", "192.168.8.2"),
        ("broker.example", "192.168.8.2:8420", "broker.example"),
    ],
)
def test_the_suggested_address(new_hub, context, monkeypatch, broker, browser, address):
    monkeypatch.setattr(ports, "room_addresses", lambda _: ["10.0.0.5", "192.168.8.2"])
    context.node_broker = BrokerAddress(broker)
    assert suggested(new_hub, "address", headers={"Host": browser}) == address


def test_the_hubs_own_browser_is_given_the_address_that_a_phone_used(new_hub, context, monkeypatch):
    monkeypatch.setattr(ports, "room_addresses", lambda _: ["10.0.0.5", "192.168.8.2"])
    phone = {"REMOTE_ADDR": "192.168.8.77"}
    new_hub.app.test_client().get("http://192.168.8.2/play", environ_base=phone)
    assert suggested(new_hub, "address") == "192.168.8.2"
    assert "QR code of http://192.168.8.2" in new_hub.client.get("/projector").text


def test_the_hubs_own_account_goes_out_only_for_want_of_a_node_password(tmp_path, monkeypatch):
    broker = embedded_broker()
    broker.start()
    options = Options(tmp_path, "127.0.0.1", 0, 0, broker.for_hub)
    try:
        for password, account in ((NODE_PASSWORD, broker.for_nodes), ("", broker.for_hub)):
            monkeypatch.setenv("RULECRAFT_NODE_PASSWORD", password)
            with running_hub(options) as hub:
                bearer = {"Authorization": f"Bearer {hub.context.moderator_password}"}
                file, page = (
                    hub.app.test_client().get(path, query_string=CHOICE, headers=bearer).text
                    for path in ("/add-table/file", "/add-table")
                )
            assert f"//{account.username}:{account.password}@" in file
            assert ("own broker account" in page) == (not password)
    finally:
        broker.stop()
