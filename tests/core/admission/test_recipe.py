"""The server recipe's own files, with real Caddy and Mosquitto."""

import re
import subprocess
import tomllib
import urllib.error
import urllib.request

import psutil
import pytest

from tests.support.processes import PASSWORD, HubProcess, NodeProcess
from tests.support.programs import PATIENCE_S, system_program, wait_for
from tests.support.proxied import HOST, RECIPE, ProxiedHub

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def hub(tmp_path_factory):
    with ProxiedHub(tmp_path_factory.mktemp("server")) as hub:
        yield hub
    assert "Traceback" not in hub.output


def fetch(hub, url, **headers):
    try:
        return hub.opener.open(urllib.request.Request(url, headers=headers), timeout=PATIENCE_S)
    except urllib.error.HTTPError as refusal:
        return refusal


def table_file(hub, name):
    form = fetch(hub, f"{hub.url}/add-table", Authorization=f"Bearer {PASSWORD}").read().decode()
    address = re.search(r'name="address" value="(.+?)"', form)[1]
    url = f"{hub.url}/add-table/file?name={name}&build=rc522&address={address}"
    return fetch(hub, url, Authorization=f"Bearer {PASSWORD}").read().decode()


def test_a_stranger_gets_only_the_health_check_and_the_qr_code_gets_in(hub):
    for url in (hub.url, hub.direct_url):
        assert fetch(hub, f"{url}/healthz").status == 200
        assert fetch(hub, f"{url}/api/v1/standings").status == 401
        assert fetch(hub, f"{url}/stream/hub").status == 401
    join_url = hub.get("game")["join_url"]
    assert join_url.startswith(f"{hub.url}/play?join=")
    assert hub.url in hub.output
    reply = fetch(hub, join_url)
    assert reply.status == 200
    assert all("; Secure" in it for it in reply.headers.get_all("Set-Cookie"))


def test_sixty_streams_from_one_address_hear_each_change_as_it_comes(hub):
    code = hub.get("join-code")["join_code"]
    url = f"{hub.url}/stream/hub?join={code}"
    streams = [fetch(hub, url, **{"Accept-Encoding": "gzip"}) for _ in range(60)]
    for name in ("Quillon", "Xanthe"):  # A proxy that held events back would leave this waiting.
        hub.post("players", {"name": name, "class": "thief"})
        for stream in streams:
            assert any(name.encode() in line for line in stream)
    for stream in streams:
        stream.close()


def test_a_caller_cannot_choose_their_address_through_caddy(hub):
    def guess(url, number):
        forged = {"X-Forwarded-For": f"10.7.7.{number}"}
        return fetch(hub, f"{url}/api/v1/standings?join=A", **forged).status

    assert [guess(hub.direct_url, it) for it in range(6)] == [401] * 6  # As the proxy would call.
    assert [guess(hub.url, it) for it in range(10, 16)] == [401] * 5 + [429]


def test_a_table_plays_over_tls_with_the_file_from_add_a_table(hub, tmp_path):
    text = table_file(hub, "t1")
    settings = tomllib.loads(text)
    assert re.fullmatch(rf"mqtts://node:\w+@{HOST}:{hub.mqtts_port}", settings["broker"])
    assert settings["ca"] == (hub.settings / "ca.crt").read_text()
    badge = "04:11:22:33:44:55:66"
    hub.post("players", {"name": "Ana", "class": "fighter", "badge": badge})
    node = NodeProcess(tmp_path, config=text)
    try:
        wait_for(lambda: node.cues == ("idle", "idle"), "the table's lights")
        node.feed("a", badge)
        wait_for(lambda: node.cues[0] == "seated", "the badge to be seated")
    finally:
        node.stop()


def test_a_table_without_the_authority_says_what_is_wrong(hub, tmp_path):
    text, said = re.sub(r'(?s)ca = """.*"""', "", table_file(hub, "t2")), tmp_path / "said"
    with said.open("w") as stderr:
        node = NodeProcess(tmp_path, config=text, stderr=stderr)
    try:
        wait_for(lambda: "is not trusted" in said.read_text(), "the node's complaint")
    finally:
        node.stop()
    assert "t2" not in [it["name"] for it in hub.get("tables")]


def test_a_hub_trusts_the_authority_too_and_gives_tables_no_key_from_its_file(hub, tmp_path):
    both = tmp_path / "both.pem"
    both.write_text("".join((hub.settings / it).read_text() for it in ("broker.key", "ca.crt")))
    broker = hub.environment["RULECRAFT_BROKER"].replace("mqtt:", "mqtts:").partition("@")[0]
    options = ["--broker", f"{broker}@{HOST}:{hub.mqtts_port}", "--broker-ca", both, "--room", "b"]
    with HubProcess(tmp_path, *options) as other:
        assert other.request("/healthz")[0] == 200
        settings = tomllib.loads(table_file(other, "t1"))
    assert settings["ca"] == (hub.settings / "ca.crt").read_text()


def test_the_test_itself_keeps_to_loopback(hub):
    ours = [it for it in psutil.Process().children() if it.name() in ("caddy", "mosquitto")]
    sockets = [it for process in ours for it in process.net_connections() if not it.raddr]
    ports = (hub.https_port, hub.mqtt_port, hub.mqtts_port)
    assert {tuple(it.laddr) for it in sockets} >= {("127.0.0.1", it) for it in ports}
    assert {it.laddr.ip for it in sockets} == {"127.0.0.1"}


def test_the_script_is_sound_and_keeps_the_secrets_that_it_made(hub):
    script, before = RECIPE / "make-secrets.sh", (hub.settings / "hub.env").read_text()
    subprocess.run([system_program("shellcheck"), script], check=True)
    again = subprocess.run([script, HOST, hub.settings], capture_output=True, text=True)
    assert (again.returncode, (hub.settings / "hub.env").read_text()) == (1, before)
    private = [hub.settings / it for it in ("hub.env", "broker.key", "mosquitto.passwd")]
    assert {it.stat().st_mode & 0o777 for it in private} == {0o600}
    assert not (hub.settings / "ca.key").exists()
