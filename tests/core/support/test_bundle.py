import io
import json
import logging
import zipfile

import pytest

from hub.core.log import run_log
from hub.errors import NotNow
from table_node.connection import BrokerAddress
from tests.support.bench import PASSWORD
from tests.support.card_phones import dealt, match
from tests.support.phones import code_of

log = logging.getLogger("hub.test")
FORGERY = "x\n2030-01-01 ERROR forged\r\x1b[2J\x9b\u2028\u202e"


@pytest.fixture
def log_file(hub, data):
    hub.app.extensions["hub"].run_log_file = data.run_log_file
    with run_log.to_file(data.run_log_file):
        yield data.run_log_file


def bundle(hub):
    with zipfile.ZipFile(io.BytesIO(hub.client.get("/console/support.zip").data)) as zipped:
        return {name: zipped.read(name).decode() for name in zipped.namelist()}


def test_the_console_offers_moderators_a_bundle(hub, log_file):
    hub.table().tick(readers={"a": "ok", "b": "no answer"})
    hub.wait(3)
    log.warning("The MQTT broker is back.")
    assert 'href="/console/support.zip"' in hub.client.get("/console").text
    assert hub.app.test_client().get("/console/support.zip").status_code == 302
    files = bundle(hub)
    assert "WARNING The MQTT broker is back." in files.pop("hub.log")
    reports = {name.removesuffix(".json"): json.loads(it) for name, it in files.items()}
    (table,) = reports["tables"]
    assert (table["name"], table["readers"]["b"], table["silent_s"]) == ("t1", "no answer", 3)
    assert "reader" in [it["check"] for it in reports["readiness"]["problems"]]
    assert reports["settings"]["game"]["timings"] == hub.get("game")["timings"]
    assert {"flask", "paho-mqtt"} <= reports["versions"]["packages"].keys()
    assert reports["storage"]["free_bytes"] > 0


def test_nothing_that_is_planted_comes_out(hub, log_file):
    context = hub.app.extensions["hub"]
    hub.app.config["CODE_KEY"] = "planted-cookie-key"
    context.passwords = ("planted-node-password", "planted-broker-password")
    context.other_broker = BrokerAddress("127.0.0.1", 1883, "hub", "planted-broker-password")
    context.sign_in_tokens.add("planted-token")
    one, other = hub.player("thief", name="Quillon Zarathy"), hub.player("thief", name="李小龍")
    hub.post(f"players/{one.id}/rename", {"name": "Ysolde Renamed"})
    hub.post("players", {"name": "Without Badge", "class": "thief"})  # Readiness lists them.
    dealt(hub, "Hollis Fenn", bots=3)
    planted = [PASSWORD, "planted-cookie-key", *context.passwords, "planted-token"]
    planted += [code_of(hub, one), "Quillon Zarathy", "李小龍", "Ysolde Renamed", "Without Badge"]
    planted += ["Hollis Fenn"]
    table = hub.table()
    table.seat(one, other)
    for secret in planted:
        log.warning("A careless line quotes %s.", secret)
    table.tick(readers={"a": "Hollis Fenn"})
    table.read("a", passed=[PASSWORD])

    bid = table.drop("a", red=3)
    table.drop("b", blue=1)
    before = bundle(hub)["tables.json"]
    table.drop("a", white=2)
    assert bundle(hub)["tables.json"] == before
    state = match(hub).state
    planted += [*bid, one.badge, state.seed, '"hand"', "hand="]
    try:
        raise KeyError(state, bid)
    except KeyError:
        log.exception("A live view could not be drawn.")
    text = "".join(bundle(hub).values())
    assert text.count("A careless line quotes [hidden].") == 11
    assert "KeyError" in text
    assert [it for it in planted if it in text or json.dumps(it)[1:-1] in text] == []


def test_the_file_takes_no_text_from_a_request_an_error_or_a_library(hub, log_file, monkeypatch):
    def broken(token):
        raise ValueError(token)

    monkeypatch.setitem(hub.app.view_functions, "auth.sign_in_once", broken)
    assert hub.client.get("/sign-in/Quillon").status_code == 500
    log.error("%s", NotNow("left", "Quillon has left already."))
    logging.getLogger("asyncio").error("Task of Quillon failed")
    text = log_file.read_text()
    assert ("in broken\n    ValueError" in text, "Quillon" in text) == (True, False)


def test_text_stays_text_in_the_file_and_on_the_terminal(tmp_path, monkeypatch, capsys):
    log_file = tmp_path / "hub.log"
    with monkeypatch.context() as patch:
        patch.setattr(logging.getLogger(), "handlers", [])
        run_log.to_terminal()
        with run_log.to_file(log_file):
            log.error("Table %s", FORGERY, exc_info=ValueError(FORGERY))
    for text in (log_file.read_text(), capsys.readouterr().err):
        first, *details = text.splitlines()
        assert first.endswith(r"Table x\n2030-01-01 ERROR forged\r\x1b[2J\x9b\u2028\u202e")
        assert all(line.startswith("    ") and line.isprintable() for line in details)


def test_the_file_stays_small_and_private(log_file):
    for number in range(600):
        log.info("%d %s", number, "x" * 5000)
    files = [*log_file.parent.glob("hub.log*")]
    assert [it.stat().st_mode & 0o777 for it in files] == [0o600] * 3
    assert all(it.stat().st_size <= run_log.MAX_BYTES for it in files)
    numbers = [int(line.split()[4]) for line in run_log.read(log_file).splitlines()]
    assert numbers == [*range(numbers[0], 600)]
